scenarios:
  - id: responder/probe/answered
    summary: A reliability probe is answered promptly with its id, before any data has come.
    role: responder
    needs: [$encapsulation]
    matrix: {probe_id: [0, 1, 0x7FFF, 0x8000, 0xFFFF], encapsulation: [ipv6, ipv4, srv6, srv6_srh, srv6_ipv4]}
    steps:
      - connect: {encapsulation: $encapsulation, settings: {rq_psn: 0x4000}}
      - send_probe: {probe_id: $probe_id}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]
      - expect_probe_answer: {promptly: true}
        shows: [7.4.6/probe-in-fast-path]
        go_on: true
      - expect_probe_answer: {fields: {cc_state.ooo_count: 0}}
        shows: [7.5/initial-highest-psn]

  - id: responder/probe/reports-the-state
    summary: >-
      The answer to a probe reports gaps, counts and bytes like any SACK, and a second probe finds them unchanged.
    role: responder
    matrix:
      gaps:
        - {name: none, skip: [], ahead: 0}
        - {name: first, skip: [0], ahead: 9}
        - {name: scattered, skip: [2, 5, 6], ahead: 5}
    steps:
      - connect: {}
      - prepare: {length: 100, count: 10}
      - send: {skip: $gaps.skip, ack_request: none}
      - send_probe: {probe_id: 3}
      - expect_probe_answer: {fields: {cc_state.ooo_count: $gaps.ahead}}
        shows: [7.4.6/probe-follows-sack-rules]
      - send_probe: {probe_id: 4}
      - expect_probe_answer: {fields: {cc_state.ooo_count: $gaps.ahead}}
        shows: [7.4.6/probe-follows-sack-rules]
      - finish: {}
        shows: [6.5.1/probe-takes-no-psn]

  - id: responder/probe/psn-is-reserved
    summary: Whatever a probe's PSN, it is answered, and that PSN is neither consumed nor reflected.
    role: responder
    matrix: {psn: [0x2000, 0x2001, 0x2080, 0x1FF0, 0x802000]}
    steps:
      - connect: {settings: {rq_psn: 0x2000}}
      - send_probe: {psn: $psn}
      - expect_probe_answer: {psn_is_not: $psn}
        shows: [7.4.6/probe-psn-reserved]
      - prepare: {length: 8, count: 3}
      - finish: {}
        shows: [6.5.1/probe-takes-no-psn, 7.4.6/probe-psn-reserved]

  - id: responder/probe/reflected
    summary: >-
      The answer reflects the probe's mark, timestamp and entropy, in either class, and not those of the last write.
    role: responder
    matrix: {stamp: [none, standard, private], marked: [false, true], control_class: [false, true]}
    steps:
      - connect: {}
      - prepare: {length: 8}
      - send: {stamp: standard, marked: not $marked, rtx: true}
      - send_probe: {stamp: $stamp, marked: $marked, control_class: $control_class}
      - expect_probe_answer: {fields: {bth.rtx: 0}}
        shows: [7.4.6/probe-follows-sack-rules]

  - id: responder/probe/same-id-twice
    summary: A probe is answered again when its id repeats.
    role: responder
    steps:
      - connect: {}
      - send_probe: {probe_id: 7}
      - expect_probe_answer: {}
      - send_probe: {probe_id: 7}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]

  - id: responder/probe/unused-bits
    summary: The unused bits of a probe's BTH and the vendor's byte are ignored.
    role: responder
    matrix:
      change:
        - {name: flags, fields: {bth.se: 1, bth.m: 1}}
        - {name: pad, fields: {bth.pad: 3}}
        - {name: reserved, fields: {bth.variant_reserved: 0xFF, bth.invariant_reserved: 15}}
        - {name: vendor, fields: {peth.vendor_info: 0xA5}}
    steps:
      - connect: {}
      - send_probe: {fields: $change.fields}
      - expect_probe_answer: {}
        shows: [7.5.5.3/unused-bits-ignored]

  - id: responder/probe/reserved-fields
    summary: The reserved fields of a PETH or ERTH are ignored.
    role: responder
    steps:
      - connect: {}
      - send_probe: {stamp: standard, fields: {peth.reserved: 0xFFFFFF, peth.reserved2: 0xFFFF, peth.reserved3: 0x7FF}}
      - expect_probe_answer: {}
        shows: [7.5.5/reserved-fields]
      - expect_endpoint_responses:
          operation: ev_probe
          ids: [1]
          fields: {erth.reserved: 0x3FFF, erth.reserved2: 0xFF, erth.reserved3: 0xFFFFFFFF, erth.reserved4: 0x7FF}
        shows: [7.5.5/reserved-fields]

  - id: responder/probe/on-each-plane
    summary: A probe is answered on whichever port it comes.
    role: responder
    needs: [multi_plane]
    when: $ports >= 2
    matrix: {port: [0, 1]}
    steps:
      - connect: {ports: 2}
      - send_probe: {port: $port}
      - expect_probe_answer: {}
        shows: [7.4.6/probe-answered]

  - id: responder/planes/reply-avoids-a-dead-port
    summary: With one of two ports down, requests on the other are answered there.
    role: responder
    needs: [multi_plane]
    when: $ports >= 2
    matrix: {down: [0, 1]}
    steps:
      - connect: {ports: 2}
      - call: {op: set_port, port: $down, up: false}
      - wait: {}
      - prepare: {length: 8, count: 6}
      - expect_sack_each: {port: 1 - $down}
        shows: [7.5.2.1/reply-on-valid-path]

  - id: responder/endpoint/ev-probe
    summary: An EV probe is answered with its id by a node that has no QP.
    role: responder
    needs: [$encapsulation]
    matrix: {stamp: [none, standard, private], encapsulation: [ipv6, ipv4, srv6, srv6_srh]}
    steps:
      - expect_endpoint_responses:
          {operation: ev_probe, ids: [0, 0x8001, 0xFFFF], stamp: $stamp, encapsulation: $encapsulation}
        shows: [7.4.7/id-echoed, 7.3/connectionless]

  - id: responder/endpoint/ev-probe-in-any-class
    summary: An EV probe is answered in whichever class it comes.
    role: responder
    matrix: {dscp: [dscp_no_trim, dscp_trimmable, dscp_trimmable_retx]}
    steps:
      - expect_endpoint_responses: {operation: ev_probe, ids: [5], dscp: $dscp}
        shows: [7.4.7/id-echoed]

  - id: responder/endpoint/port-status
    summary: A port status update is answered with its id and its operation, in the control class.
    role: responder
    needs: [$encapsulation]
    matrix: {stamp: [none, standard], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - expect_endpoint_responses:
          {operation: port_status_update, ids: [0xBEEF], stamp: $stamp, encapsulation: $encapsulation}
        shows: [7.4.8/port-status-answered]

  - id: responder/endpoint/no-order-among-ids
    summary: Endpoint requests are answered although their ids fall, jump or repeat.
    role: responder
    matrix:
      case:
        - {name: ev_probe, shows: 7.4.7/id-echoed}
        - {name: port_status_update, shows: 7.4.8/port-status-answered}
    steps:
      - expect_endpoint_responses: {operation: $case.name, ids: [9, 3, 0x9000, 3]}
        shows: [$case.shows]

  - id: responder/endpoint/leaves-connections-alone
    summary: Endpoint requests whose ids look like a QP's next PSNs consume none of them.
    role: responder
    steps:
      - connect: {}
      - prepare: {length: 8, count: 3}
      - send: {packets: [2]}
      - expect_endpoint_responses: {operation: ev_probe, ids: [0]}
      - expect_endpoint_responses: {operation: port_status_update, ids: [1]}
      - finish: {}
        shows: [7.3/connectionless]

  - id: responder/endpoint/service-time
    summary: An endpoint response accounts for the time that it was held back.
    role: responder
    needs: [service_time, test_hooks]
    matrix: {stamp: [none, standard, private], operation: [ev_probe, port_status_update]}
    steps:
      - configure: {reply_delay_ns: 100000}
      - expect_endpoint_responses: {operation: $operation, ids: [77], stamp: $stamp}
        shows: [7.3/connectionless]

  - id: responder/endpoint/on-each-plane
    summary: An EV probe on another port is answered to the address that it came from.
    role: responder
    when: $ports >= 2
    steps:
      - expect_endpoint_responses: {operation: ev_probe, ids: [1], port: 1}
        shows: [7.4.7/id-echoed]

  - id: responder/endpoint/port-status-amid-traffic
    summary: A port status update is answered by a node that is sending to its source, and has a failed QP too.
    role: both
    when: $max_qps >= 2
    steps:
      - connect: {qp: other}
      - set_state: {qp: other, state: error}
      - connect: {}
      - hold: {}
      - post: {packets: 2}
      - expect_sent: {packets: 1}
      - expect_endpoint_responses: {operation: port_status_update, ids: [1]}
        shows: [7.4.8/port-status-answered]
      - heal: {}
      - expect_completions: {}
        shows: [7.3/connectionless]
