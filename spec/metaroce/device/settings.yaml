# `device` is a "(global)" row of 9.1: it holds for the QPs that are connected after it. `connect` is a "(per-QP)" row, and
# wins. `create` on a further tag is a "(per-Tag)" row. Where no default is given, the device has its own.
settings:
  # Operations and sequence numbers
  - {name: mtu, section: "10.5", scope: [connect], default: 4096, summary: QP MTU in bytes.}
  - {name: max_rd_atomic, section: "5.5", scope: [device, connect], summary: Reads and atomics that a QP may have outstanding as a requester.}
  - {name: initial_tx_msn, section: "10.3", scope: [create, connect], default: 0, summary: MSN of the tag's first message.}
  - {name: initial_tx_csn, section: "10.3", scope: [create, connect], default: 0, summary: CSN of the tag's first message that uses a receive.}
  - {name: initial_rx_msn, section: "10.3", scope: [create, connect], default: 0, summary: First MSN that the tag expects.}
  - {name: initial_rx_csn, section: "10.3", scope: [create, connect], default: 0, summary: CSN of the tag's first receive.}
  - {name: unordered_send, section: 3.3.2, scope: [create], default: false, summary: The tag's send queue completes in any order.}
  - {name: unordered_recv, section: 3.3.2, scope: [create], default: false, summary: The tag's receive queue completes in any order.}
  - {name: send_last, section: 8.8.3, scope: [device, connect], summary: Whether a plain send ends with Send Last.}

  # Encapsulation
  - {name: udp_port, section: "4.1", scope: [device], default: 2766, summary: "UDP destination port, sent to and listened on."}
  - {name: data_dscp, section: 4.2.2, scope: [device, connect], summary: "Traffic class of data, as a DSCP; ESUN takes its top 3 bits."}
  - {name: ack_dscp, section: 4.2.2, scope: [device, connect], summary: "Traffic class of acks, as a DSCP; ESUN takes its top 3 bits."}
  - {name: psp_tx_spi, section: "4.1", scope: [connect], summary: SPI of the PSP packets that the QP sends.}
  - {name: psp_tx_key, section: "4.1", scope: [connect], summary: "The AES-GCM key of the PSP packets that the QP sends, as 16 or 32 bytes in hex."}
  - {name: psp_rx_spi, section: "4.1", scope: [connect], summary: "SPI of the PSP packets that the QP receives, unless connect returns another."}
  - {name: psp_rx_key, section: "4.1", scope: [connect], summary: "The AES-GCM key of the PSP packets that the QP receives, as 16 or 32 bytes in hex, unless connect returns another."}

  # RTT and RTO
  - {name: rto_min_ns, section: 4.5.2, scope: [device, connect], summary: Lower bound of the RTO.}
  - {name: rto_max_ns, section: 4.5.2, scope: [device, connect], summary: Upper bound of the RTO (MaxRTO).}
  - {name: rto_offset_ns, section: 4.5.2, scope: [device, connect], summary: "The offset rho, which is added to the computed RTO."}
  - {name: rto_packets, section: 4.5.3, scope: [device, connect], summary: How many packets a timeout resends. 0 means all that are unacknowledged.}
  - {name: rto_entropy_retries, section: "4.8", scope: [device, connect], summary: "How many timeouts keep the flow's entropy before it changes. With 0, every timeout changes it."}
  - {name: rto_linear_retries, section: 4.5.2, scope: [device, connect], summary: Timeouts in a row at constant spacing before the RTO starts to double.}
  - {name: initial_rtt_ns, section: 6.1.3, scope: [device, connect], summary: The RTT estimate until the first measurement.}
  - {name: max_ack_age, section: 4.2.3, scope: [device, connect], default: 64, summary: "MaxAckAge, the age in round trips beyond which an ack is dropped."}
  - {name: alpha_qp_shift, section: 4.5.1, scope: [device], summary: "The gain of the QP's RTT filter, as a right shift. 3 means a gain of 1/8."}
  - {name: alpha_flow_shift, section: 4.5.1, scope: [device], summary: "The gain of a flow's RTT filter, as a right shift. 3 means a gain of 1/8."}

  # SACK
  - {name: sack_retransmit, section: 4.6.1, scope: [device, connect], summary: Whether a selective ack causes retransmission.}
  - {name: sack_delayed, section: 4.6.1, scope: [device, connect], summary: Whether a retransmission after a selective ack waits until the reordering tolerance is exceeded.}
  - {name: sack_tolerance_permille, section: 4.6.1, scope: [device, connect], summary: "The reordering tolerance, in thousandths of the flow's window."}

  # RNR and errors
  - {name: brnr_backoff, section: 8.5.6, scope: [device], summary: "Backoff code in the BRNRs that it sends, 0 to 15."}
  - {name: hrnr_backoff, section: 8.5.6, scope: [device], summary: "Backoff code in the HRNRs that it sends, 0 to 15."}
  - {name: brnr_retry_limit, section: "5.4", scope: [device, connect], summary: Retries of a message after a BRNR before it fails.}
  - {name: hrnr_retry_limit, section: "5.4", scope: [device, connect], summary: Retries of a message after an HRNR before it fails.}
  - {name: wqe_timeout_ns, section: "5.4", scope: [device, connect], summary: The longest time that a work request may take. 0 means no limit.}
  - {name: qp_timeout, section: "10.4", scope: [device, connect], summary: "An exponent from 1 to 31. The QP timeout is 4,096 ns times 2 to this power. 0 turns it off."}
  - {name: retry_count, section: "10.4", scope: [connect], default: 7, summary: "The verbs attribute retry_cnt, from 0 to 7."}
  - {name: cq_overflow_fails_tag, section: 5.3.5, scope: [device, connect], summary: Whether a tag whose completion is lost goes into error.}

  # Congestion control
  - {name: advanced_cc, section: "6.2", scope: [device], summary: "With the feature advanced_cc, whether the device's own algorithm runs instead of the baseline."}
  - {name: epsilon, section: 6.1.2, scope: [device, connect], default: 1, summary: "Additive increase, 1 to 100 packets."}
  - {name: beta_permille, section: 6.1.2, scope: [device, connect], default: 500, summary: "Decrease for a marked packet, 125 to 1000 thousandths of a packet."}
  - {name: lambda_permille, section: 6.1.2, scope: [device, connect], default: 1000, summary: "Decrease for a lost packet, 125 to 1000 thousandths of a packet."}
  - {name: qwnd_min, section: 6.1.2, scope: [device, connect], summary: "QWND_min, the smallest window of a QP, in packets."}
  - {name: fwnd_max, section: 6.1.1, scope: [device, connect], summary: "FWND_max, the largest window of a flow, in packets."}
  - {name: skip_high_rtt, section: 6.1.2, scope: [device, connect], summary: Whether a flow gets no window increase while its latest RTT is above the smoothed RTT.}
  - {name: initial_qwnd_max, section: 6.1.3, scope: [device, connect], summary: "QWND_max, the cap on a QP's window in packets, until a rate hint arrives."}
  - {name: fast_start_burst, section: 6.1.3, scope: [device, connect], default: 4, summary: How many packets fast start sends on one flow before it starts the next flow.}
  - {name: fast_start_idle_ms, section: 6.1.3, scope: [device, connect], summary: Idle time after which fast start is entered again; 0 for never.}
  - {name: fwnd_floor, section: 6.3.3, scope: [device, connect], summary: "The flow window, in packets, up to which rate limiting spares the low-numbered flows."}
  - {name: gamma_permille, section: 6.3.2, scope: [device, connect], default: 1000, summary: "Gamma, the factor by which QWND_max exceeds the target rate times the RTT, from 1000 to 2000 thousandths."}
  - {name: omega_ns, section: 6.3.2, scope: [device, connect], summary: "Omega, the headroom that is added to the RTT when QWND_max is computed."}

  # Flows and ports
  - {name: flow_count, section: "7.3", scope: [device, connect], summary: The number of flows in both directions.}
  - {name: tx_flow_count, section: "7.3", scope: [device, connect], summary: The number of transmit flows.}
  - {name: rx_flow_count, section: "7.3", scope: [device, connect], summary: The number of receive flows.}
  - {name: adaptive_rx_flows, section: 5.2.1, scope: [device, connect], default: false, summary: "Whether a flow beyond rx_flow_count is allocated, rather than refused."}
  - {name: port_migration_limit, section: "5.4", scope: [device, connect], summary: "After this many changes of entropy without progress, a timeout moves the flow to another pair of ports."}
  - {name: port_debounce_ns, section: 7.5.7, scope: [device], summary: How long after a remote port was reported down the device may treat it as ready again.}
  - {name: drained_ports, section: 7.5.1, scope: [device], default: 0, summary: A bit mask of the local ports that receive but do not send. It takes effect at once.}
  - name: remote_ports
    section: 7.5.2
    scope: [connect]
    summary: >-
      For each entry of connect's paths, the number of the peer's port at its other end. By default that is the number
      of the local port.
  - {name: disabled_remote_ports, section: 7.5.2, scope: [connect, qp], default: 0, summary: A bit mask of the peer's ports that the QP must not send to.}
