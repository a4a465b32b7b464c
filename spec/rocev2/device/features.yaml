features:
  - {name: ipv4, level: must, summary: RoCEv2 over IPv4.}
  - {name: ipv6, level: must, summary: RoCEv2 over IPv6.}
  - {name: atomics, level: may, summary: "Fetch-and-add and compare-and-swap, in the roles that the device has."}
  - {name: rnr_nak, level: may, summary: Answers with a receiver-not-ready (RNR) NAK when no receive is posted.}
  - {name: cnp, level: may, summary: Answers a congestion mark with a congestion notification packet (CNP).}
