parameters:
  # Limits
  - {name: max_tags, section: "10.6", summary: "The number of tags that one QP can have, including tag 0.", default: 1, min: 1, max: 256}
  - {name: max_tx_flows, section: "7.3", summary: The number of transmit flows that one QP can have., default: 1, min: 1, max: 4096}
  - {name: max_rx_flows, section: "7.3", summary: The number of receive flows that one QP can have., default: 1, min: 1, max: 4096}
  - name: rx_window
    section: 4.4.2
    summary: >-
      How many flow sequence numbers (FSNs) beyond the Cumulative FSN a receive flow can track. A packet that is further
      ahead is out of window.
    default: 64
    min: 1
    max: 32767
  - name: rnr_window
    section: "8.5"
    summary: How many FSNs beyond the Cumulative FSN a receive flow can mark as refused in the RNR bit vector.
    default: 8
    min: 1
    max: 32767
  - name: tx_window
    section: 4.4.1
    summary: >-
      How many packets a transmit flow can track, from the oldest unacknowledged one (snd.una) to the next new one
      (snd.nxt).
    default: 256
    min: 1
    max: 32767
  - name: msn_window
    section: "5.5"
    summary: How many messages beyond the last delivered one (the CDMSN) a tag can track as a responder.
    default: 16
    min: 1
    max: 32767
  - name: responder_resources
    section: "5.5"
    summary: The number of reads and atomics that one QP can serve at once. Each counts until its response is acknowledged.
    default: 1
    min: 1
  - {name: max_rd_atomic_limit, section: "5.5", summary: The largest value that the setting max_rd_atomic accepts., default: 1, min: 1}
  - {name: max_initial_csn, section: "10.3", summary: The largest value that the device accepts as an initial CSN., default: 255, choices: [255, 65535]}
  - {name: max_fast_start_burst, section: 6.1.3, summary: The largest value that the setting fast_start_burst accepts., default: 16, min: 1}
  - {name: shortest_rto_min_ns, section: 4.5.2, summary: The smallest value that the setting rto_min_ns accepts., default: 5000000, min: 1}
  - {name: longest_rto_min_ns, section: 4.5.2, summary: The largest value that the setting rto_min_ns accepts., default: 5000000, min: 1}
  - {name: shortest_rto_max_ns, section: 4.5.2, summary: The smallest value that the setting rto_max_ns accepts., default: 100000000, min: 1}
  - {name: longest_rto_max_ns, section: 4.5.2, summary: The largest value that the setting rto_max_ns accepts., default: 100000000, min: 1}
  - {name: min_qp_timeout, section: "10.4", summary: "The smallest qp_timeout that the device follows. It raises a smaller value, other than 0, to this.", default: 1, min: 1, max: 20}
  - {name: qp_capacity_gbps, section: 6.3.1, summary: The rate at which one QP can receive. Give 0 if only the links limit it., default: 0, min: 0}
  - {name: cc_scratch_bytes, section: 6.2.3, summary: The bytes of storage that each QP offers to a programmable congestion control algorithm., default: 0, min: 0}
  - {name: cc_counters, section: 6.2.3, summary: The number of telemetry counters that such an algorithm can set., default: 0, min: 0}

  # Fixed choices
  - {name: timestamp_mhz, section: 8.2.2, summary: "The clock rate of the Transmit Timestamp, in ticks per microsecond.", default: 1000, min: 1}
  - {name: mdev_gain_shift, section: 4.5.2, summary: "The gain of the filter for the RTT's mean deviation, as a right shift. 2 means a gain of 1/4.", default: 2, min: 0, max: 16}
  - name: first_rtt_sample
    section: 4.5.1
    summary: Whether the first RTT sample replaces the default estimate, as recommended, or is filtered into it.
    default: replaces
    choices: [replaces, filtered]
  - {name: rto_single_packet, section: 4.5.3, summary: Which outstanding packet the device resends when a timeout is set to resend only one., default: first, choices: [first, last]}
  - {name: entropy_field, section: "7.1", summary: The header field that carries a flow's entropy when UDP is used., default: udp_source_port, choices: [udp_source_port, flow_label]}
  - {name: srq_strategy, section: 3.4.1, summary: "How a shared receive queue avoids deadlock: by admitting only some early messages, or by reserving buffers.", default: admission, choices: [admission, reservation]}
  - {name: cap_rtt, section: 6.3.2, summary: "Which RTT estimate the device uses to compute the cap on a QP's window, QWND_max.", default: smoothed, choices: [smoothed, minimum]}
  - {name: atomic_byte_order, section: 8.8.1, summary: The byte order of the 8 bytes in memory on which an atomic acts., default: little, choices: [little, big]}
  - {name: average_window, section: 7.4.2, summary: The device activates a further flow when the mean window of its flows exceeds this many packets., default: 8, min: 1}
  - name: nak_interval_ns
    section: 5.2.6
    summary: >-
      With the feature nak_rate_limit, the longest time after one rate-limited NAK in which the device sends no other.
    default: 0
    min: 0
    max: 10000000
    slack: true

  # Numbers that the specification does not assign
  - {name: ethertype, section: "4.1", summary: EtherType of MetaRoCE directly over Ethernet., default: 0x88B6, min: 0x600, max: 0xFFFF}
  - {name: esun_ethertype, section: "4.1", summary: EtherType of ESUN., default: 0xFC0E, min: 0x600, max: 0xFFFF}
  - {name: ip_protocol, section: "9.1", summary: IP protocol number of MetaRoCE without UDP., default: 253, min: 1, max: 255}
  - name: psp_next_header
    section: "4.1"
    summary: The Next Header that the device needs in the PSP packets that it receives. It may send any.
    default: 253
    min: 0
    max: 255
  - name: control_type
    section: "8.7"
    summary: >-
      With the feature reliable_control, a type of control message, other than echo, that the device passes on to
      software.
    default: 0x4321
    min: 2
    max: 0xFFFF

  # What a setting of the same name holds after a reset, where the specification gives no value
  - {name: default_tx_flow_count, summary: The number of transmit flows (the setting tx_flow_count) after a reset., default: 1, min: 1}
  - {name: default_rx_flow_count, summary: The number of receive flows (the setting rx_flow_count) after a reset., default: 1, min: 1}
  - {name: default_rto_min_ns, summary: The RTO's lower bound (the setting rto_min_ns) after a reset., default: 5000000, min: 1}
  - {name: default_rto_max_ns, summary: The RTO's upper bound (the setting rto_max_ns) after a reset., default: 100000000, min: 1}
  - {name: default_rto_offset_ns, summary: The offset that is added to the RTO (the setting rto_offset_ns) after a reset., default: 0, min: 0}
  - {name: default_rto_packets, summary: How many packets a timeout resends (the setting rto_packets) after a reset. 0 means all., default: 0, min: 0}
  - {name: default_rto_entropy_retries, summary: How many timeouts keep a flow's entropy (the setting rto_entropy_retries) after a reset., default: 0, min: 0, max: 16}
  - {name: default_initial_rtt_ns, summary: The RTT that is assumed until one is measured (the setting initial_rtt_ns) after a reset., default: 10000, min: 1}
  - {name: default_alpha_qp_shift, summary: The gain of the QP's RTT filter (the setting alpha_qp_shift) after a reset., default: 3, min: 0}
  - {name: default_alpha_flow_shift, summary: The gain of a flow's RTT filter (the setting alpha_flow_shift) after a reset., default: 3, min: 0}
  - {name: default_qwnd_min, summary: The smallest window of a QP (the setting qwnd_min) after a reset., default: 1, min: 1}
  - {name: default_fwnd_max, summary: The largest window of a flow (the setting fwnd_max) after a reset., default: 64, min: 1}
  - {name: default_initial_qwnd_max, summary: The first cap on a QP's window (the setting initial_qwnd_max) after a reset., default: 64, min: 1}
  - {name: default_fwnd_floor, summary: The flow window that rate limiting protects (the setting fwnd_floor) after a reset., default: 1, min: 0}
  - {name: default_omega_ns, summary: The headroom that is added to the RTT for QWND_max (the setting omega_ns) after a reset., default: 0, min: 0}
