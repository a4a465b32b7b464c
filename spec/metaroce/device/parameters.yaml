parameters:
  # Limits
  - {name: max_tags, section: "10.6", summary: "Tags that one QP can have, tag 0 included.", default: 1, min: 1, max: 256}
  - {name: max_tx_flows, section: "7.3", summary: Transmit flows that one QP can have., default: 1, min: 1, max: 4096}
  - {name: max_rx_flows, section: "7.3", summary: Receive flows that one QP can have., default: 1, min: 1, max: 4096}
  - name: rx_window
    section: 4.4.2
    summary: FSNs after the Cumulative FSN that a receive flow tracks. A packet further ahead is out of window.
    default: 64
    min: 1
    max: 32767
  - name: rnr_window
    section: "8.5"
    summary: FSNs after the Cumulative FSN that a receive flow can mark in the RNR bit vector.
    default: 8
    min: 1
    max: 32767
  - name: tx_window
    section: 4.4.1
    summary: Largest span from snd.una to snd.nxt that a transmit flow tracks.
    default: 256
    min: 1
    max: 32767
  - name: msn_window
    section: "5.5"
    summary: MSNs after the CDMSN that a tag tracks as a responder.
    default: 16
    min: 1
    max: 32767
  - name: responder_resources
    section: "5.5"
    summary: Reads and atomics that one QP serves at once, each until its response is acknowledged.
    default: 1
    min: 1
  - {name: max_rd_atomic_limit, section: "5.5", summary: Largest max_rd_atomic., default: 1, min: 1}
  - {name: max_initial_csn, section: "10.3", summary: Largest initial CSN., default: 255, choices: [255, 65535]}
  - {name: max_fast_start_burst, section: 6.1.3, summary: Largest fast_start_burst., default: 16, min: 1}
  - {name: shortest_rto_min_ns, section: 4.5.2, summary: Smallest rto_min_ns., default: 5000000, min: 1}
  - {name: longest_rto_min_ns, section: 4.5.2, summary: Largest rto_min_ns., default: 5000000, min: 1}
  - {name: shortest_rto_max_ns, section: 4.5.2, summary: Smallest rto_max_ns., default: 100000000, min: 1}
  - {name: longest_rto_max_ns, section: 4.5.2, summary: Largest rto_max_ns., default: 100000000, min: 1}
  - {name: min_qp_timeout, section: "10.4", summary: A smaller nonzero qp_timeout is raised to this., default: 1, min: 1, max: 20}
  - {name: qp_capacity_gbps, section: 6.3.1, summary: Rate at which one QP can receive; 0 when only the links limit it., default: 0, min: 0}
  - {name: cc_scratch_bytes, section: 6.2.3, summary: Bytes of scratch state that each QP offers an algorithm., default: 0, min: 0}
  - {name: cc_counters, section: 6.2.3, summary: Telemetry counters that an algorithm can set., default: 0, min: 0}

  # Fixed choices
  - {name: timestamp_mhz, section: 8.2.2, summary: Ticks of the Transmit Timestamp in a microsecond., default: 1000, min: 1}
  - {name: mdev_gain_shift, section: 4.5.2, summary: The gain of the mean deviation is 2 to the minus this., default: 2, min: 0, max: 16}
  - name: first_rtt_sample
    section: 4.5.1
    summary: Whether the first sample replaces the default RTT estimate, as recommended, or is filtered into it.
    default: replaces
    choices: [replaces, filtered]
  - {name: rto_single_packet, section: 4.5.3, summary: Which packet a timeout resends when it resends one., default: first, choices: [first, last]}
  - {name: entropy_field, section: "7.1", summary: Where a flow's entropy goes under UDP., default: udp_source_port, choices: [udp_source_port, flow_label]}
  - {name: srq_strategy, section: 3.4.1, summary: How a shared receive queue avoids deadlock., default: admission, choices: [admission, reservation]}
  - {name: cap_rtt, section: 6.3.2, summary: The RTT from which QWND_max is computed., default: smoothed, choices: [smoothed, minimum]}
  - {name: atomic_byte_order, section: 8.8.1, summary: How the 8 bytes that an atomic acts on lie in memory., default: little, choices: [little, big]}
  - {name: average_window, section: 7.4.2, summary: The mean flow window above which a further flow is activated., default: 8, min: 1}
  - name: nak_interval_ns
    section: 5.2.6
    summary: With nak_rate_limit, the longest that it stays silent after a rate-limited NAK.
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
    summary: A control type other than echo, which with reliable_control the device passes on to software.
    default: 0x4321
    min: 2
    max: 0xFFFF

  # What a setting of the same name holds after a reset, where the specification gives no value
  - {name: default_tx_flow_count, summary: tx_flow_count after a reset., default: 1, min: 1}
  - {name: default_rx_flow_count, summary: rx_flow_count after a reset., default: 1, min: 1}
  - {name: default_rto_min_ns, summary: rto_min_ns after a reset., default: 5000000, min: 1}
  - {name: default_rto_max_ns, summary: rto_max_ns after a reset., default: 100000000, min: 1}
  - {name: default_rto_offset_ns, summary: rto_offset_ns after a reset., default: 0, min: 0}
  - {name: default_rto_packets, summary: rto_packets after a reset., default: 0, min: 0}
  - {name: default_rto_entropy_retries, summary: rto_entropy_retries after a reset., default: 0, min: 0, max: 16}
  - {name: default_initial_rtt_ns, summary: initial_rtt_ns after a reset., default: 10000, min: 1}
  - {name: default_alpha_qp_shift, summary: alpha_qp_shift after a reset., default: 3, min: 0}
  - {name: default_alpha_flow_shift, summary: alpha_flow_shift after a reset., default: 3, min: 0}
  - {name: default_qwnd_min, summary: qwnd_min after a reset., default: 1, min: 1}
  - {name: default_fwnd_max, summary: fwnd_max after a reset., default: 64, min: 1}
  - {name: default_initial_qwnd_max, summary: initial_qwnd_max after a reset., default: 64, min: 1}
  - {name: default_fwnd_floor, summary: fwnd_floor after a reset., default: 1, min: 0}
  - {name: default_omega_ns, summary: omega_ns after a reset., default: 0, min: 0}
