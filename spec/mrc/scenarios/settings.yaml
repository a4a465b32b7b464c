scenarios:
  - id: settings/udp-port-of-requests
    summary: Requests go to the UDP port that is set, and replies are taken there.
    role: requester
    needs: [$encapsulation]
    matrix: {port: [1, 4791, 4971, 65535], encapsulation: [ipv6, ipv4]}
    steps:
      - configure: {udp_port: $port}
        shows: [7.5.5.2/udp-port]
      - connect: {encapsulation: $encapsulation}
      - post: {length: 8}
      - expect_completions: {}
        shows: [7.5.5.2/udp-port]

  - id: settings/udp-port-of-replies
    summary: A responder takes writes on the UDP port that is set and on no other, and replies to that port.
    role: responder
    matrix:
      udp:
        - {name: roce, set: 4791, other: 4971}
        - {name: prose, set: 4971, other: 4791}
        - {name: private, set: 50000, other: 4971}
    steps:
      - configure: {udp_port: $udp.set}
        shows: [7.5.5.2/udp-port]
      - connect: {}
      - prepare: {length: 8}
      - send_unacceptable: {packets: [0], fields: {udp.dport: $udp.other}}
      - expect_untouched: {packets: [0]}
        shows: [7.5.5.2/udp-port]
      - finish: {}
        shows: [7.5.5.2/udp-port]
      - send_probe: {}
      - wait: {}

  - id: settings/control-class
    summary: Every kind of reply follows the code point that is set for the control class.
    role: responder
    needs: [$encapsulation]
    matrix: {dscp: [0, 63], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - configure: {dscp_control: $dscp}
      - connect: {encapsulation: $encapsulation}
      - prepare: {batch: [{length: 8}, {length: 8, key: no_remote_write}]}
      - send: {packets: [0]}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]
      - send_probe: {}
      - send: {}
      - wait: {}

  - id: settings/data-class
    summary: Data that is not trimmable follows the code point that is set for it.
    role: requester
    steps:
      - configure: {dscp_no_trim: 33}
      - connect: {settings: {peer_trim_nack: false}}
      - post: {packets: 2}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: settings/trimmable-class
    summary: Towards a peer that sends trim NACKs, new data has the code point that is set for trimmable data.
    role: requester
    needs: [trimmable, $encapsulation]
    matrix: {encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - configure: {dscp_trimmable: 33}
      - connect: {encapsulation: $encapsulation}
      - post: {packets: 2}
      - expect_completions: {}
      - expect_class: {dscp: 33}
        shows: [7.5.5.1/trimmable-class]

  - id: settings/retransmission-class
    summary: Resent data, and no other, has the code point that is set for it, with or without trimming.
    role: requester
    needs: [retransmission_class, $encapsulation]
    matrix: {peer_trim_nack: [true, false], encapsulation: [ipv6, ipv4, srv6]}
    steps:
      - configure: {dscp_trimmable_retx: 63}
      - connect: {encapsulation: $encapsulation, settings: {peer_trim_nack: $peer_trim_nack}}
      - refuse: {packets: [0], reason: no_resource}
      - post: {packets: 2}
      - expect_completions: {}
      - expect_class: {dscp: 63, resent: true}
        shows: [7.5.5.1/retransmission-class]

  - id: settings/cc-profile-life-cycle
    summary: A QP can use a CC profile only while it is online, and keeps it from going offline.
    role: requester
    needs: [nscc]
    steps:
      - nscc: {}
        shows: [10.2.2/cc-profile]
      - call: {op: control, call: modify_cc_profile, arguments: {profile: 1, state: offline}}
        shows: [10.2.2/cc-profile]
      - expect_connect_refused: {settings: {cc_profile: 1}}
        shows: [10.2.2/cc-profile]
      - nscc: {window: 3}
        shows: [10.2.2/cc-profile]
      - connect: {settings: {cc_profile: 1}}
        shows: [10.2.2/cc-profile]
      - expect_refusal: {op: control, call: modify_cc_profile, arguments: {profile: 1, state: offline}}
        shows: [10.2.2/cc-profile]
      - post: {packets: 8}
      - expect_completions: {}
      - expect_within_window: {}
        shows: [10.2.2/cc-profile]
      - call: {op: destroy_qp, qp: qp}
      - call: {op: control, call: modify_cc_profile, arguments: {profile: 1, state: offline}}
        shows: [10.2.2/cc-profile]

  - id: settings/partition-of-requests
    summary: Writes carry the P_Key of their QP.
    role: requester
    steps:
      - connect: {settings: {pkey: 0x8042}}
      - post: {packets: 2}
      - expect_completions: {}
        shows: [6.2.1/completion]

  - id: settings/partition-of-replies
    summary: A responder takes writes of its own partition, and drops those of the default one.
    role: responder
    steps:
      - connect: {settings: {pkey: 0x8042}}
      - prepare: {length: 8}
      - send_unacceptable: {packets: [0], fields: {bth.p_key: 0xFFFF}}
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/validation]
      - send: {}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]

  - id: settings/limited-members
    summary: A limited member of a partition takes writes of a full member, and drops those of another limited one.
    role: responder
    steps:
      - connect: {settings: {pkey: 0x0042}}
      - prepare: {length: 8}
      - send_unacceptable: {packets: [0]}
      - expect_untouched: {packets: [0]}
        shows: [6.3.1/validation]
      - send: {fields: {bth.p_key: 0x8042}}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]

  - id: settings/full-member
    summary: A full member of a partition takes writes of a limited one.
    role: responder
    steps:
      - connect: {settings: {pkey: 0x8042}}
      - prepare: {length: 8}
      - send: {fields: {bth.p_key: 0x0042}}
      - expect_ack: {}
        shows: [6.3.1/transport-ack]

  - id: settings/endpoint-responses
    summary: Endpoint responses follow the UDP port and the control class that are set.
    role: responder
    matrix: {operation: [ev_probe, port_status_update]}
    steps:
      - configure: {udp_port: 50000, dscp_control: 63}
      - expect_endpoint_responses: {operation: $operation, ids: [1]}
        shows: [7.5.5.2/udp-port]

  - id: settings/trim-nacks
    summary: A NACK follows the UDP port and the control class that are set.
    role: responder
    needs: [trim_nack]
    steps:
      - configure: {udp_port: 50000, dscp_control: 63}
      - connect: {settings: {trim_nack: true}}
      - prepare: {packets: 1}
      - send_trimmed: {packets: [0]}
      - expect_nack: {packets: [0]}
        shows: [7.5.3/trim-nack]

  - id: settings/endpoint-requests
    summary: A port status update follows the UDP port and the control class that are set.
    role: requester
    needs: [port_status]
    steps:
      - configure: {udp_port: 50000, dscp_control: 63}
      - expect_port_status: {probe_id: 0xFFFF}
        shows: [7.4.8/port-status-sent]
      - expect_reported: {answer: [0xFFFF], reported: [0xFFFF]}
        shows: [7.4.8/port-status-sent]

  - id: settings/reported-capability
    summary: Each capability of Table 10-1 that the device reports can be turned on for a QP.
    role: responder
    needs: [$capability.name]
    matrix:
      capability:
        - {name: dynamic_mpr, shows: 7.5.4/agreed-per-connection}
        - {name: trim_nack, shows: 7.5.3/agreed-per-connection}
        - {name: service_time, shows: 7.5.5.8/both-roles}
    steps:
      - expect_connect_accepted:
          settings:
            dynamic_mpr: $capability.name == 'dynamic_mpr'
            trim_nack: $capability.name == 'trim_nack'
            service_time: $capability.name == 'service_time'
        shows: [$capability.shows]
      - finish: {}
        shows: [6.3.1/transport-ack]
