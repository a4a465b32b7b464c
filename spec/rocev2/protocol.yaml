protocol:
  name: rocev2
  title: RoCEv2
  version: RC
  source: Public notes on the IBTA's specification, and open implementations; each requirement names its own.
  on_request: true
  caveat: >-
    this is no IBTA compliance test. The IBTA's text was not read, and each requirement rests on the second-hand sources
    that it names
  headers_from:
    ib: {bth: framing, reth: framing, immdt: framing, aeth: ack}
