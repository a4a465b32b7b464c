features:
  # Operations
  - {name: write, level: must, section: 8.1.1, summary: RDMA Write.}
  - {name: write_imm, level: must, section: 8.1.1, summary: RDMA Write with Immediate.}
  - {name: send, level: must, section: 8.1.1, summary: Send.}
  - {name: send_imm, level: should, section: 8.1.1, summary: Send with Immediate.}
  - {name: send_invalidate, level: may, section: 8.8.4, summary: Send with Invalidate.}
  - {name: send_last, level: should, section: 8.8.3, summary: "The Send Last opcode, sent and understood."}
  - {name: short_send, level: should, section: 8.8.3, summary: A send may be shorter than the receive that takes it.}
  - {name: read, level: should, section: 8.1.1, summary: RDMA Read.}
  - {name: read_imm, level: should, section: "10.7", summary: RDMA Read with Immediate.}
  - {name: atomics, level: should, section: 8.8.1, summary: FetchAdd and CmpSwap.}
  - {name: echo, level: should, section: 8.7.1, summary: "Unreliable control packets: echo and echo response."}
  - {name: reliable_control, level: may, section: "8.7", summary: Control messages that the transport delivers reliably.}

  # Queues and ordering
  - {name: tags, level: should, section: "10.6", summary: Further tags on a QP besides tag 0.}
  - {name: tag_reset, level: may, section: 5.3.3, summary: One tag's work queues can return to Reset while the others work.}
  - {name: unordered_completion, level: may, section: 3.3.2, summary: Unordered completion mode.}
  - {name: completion_fence, level: should, section: 3.3.3, summary: "The completion fence, in unordered mode."}
  - {name: srq, level: may, section: 3.4.1, summary: Shared receive queues.}

  # Encapsulations
  - {name: ipv6, level: must, section: "4.1", summary: IPv6 and UDP.}
  - {name: ipv4, level: should, section: "4.1", summary: IPv4 and UDP.}
  - {name: psp, level: should, section: "4.1", summary: "IPv6, UDP and PSP."}
  - {name: ipv6_no_udp, level: may, section: "4.1", summary: IPv6 without UDP.}
  - {name: ipv4_no_udp, level: may, section: "4.1", summary: IPv4 without UDP.}
  - {name: ethernet, level: may, section: "4.1", summary: Directly over Ethernet.}
  - {name: esun, level: may, section: "4.1", summary: ESUN.}

  # Reliability
  - {name: sack_vector, level: should, section: 8.5.9, summary: As a sender it reads the FSN bit vector of a SACK.}
  - {name: per_flow_rtt, level: should, section: 4.5.1, summary: A smoothed RTT and deviation for each flow.}
  - {name: rto_backoff, level: may, section: 4.5.2, summary: Exponential back-off after a number of linear timeouts.}
  - {name: tail_probe, level: may, section: "4.7", summary: It may resend its last packet between one RTT and the RTO.}
  - {name: hop_limit_marking, level: may, section: "4.6", summary: A retransmission that keeps its entropy sets the hop limit's high bit.}
  - {name: implicit_ack, level: may, section: 4.2.1, summary: A read or atomic request is settled by its response and need not ask for an ack.}
  - {name: cdmsn_completion, level: may, section: 4.2.5, summary: It uses the CDMSN to complete messages.}
  - {name: cdmsn_solicitation, level: may, section: 4.2.5, summary: It resends delivered data to draw an up-to-date CDMSN.}
  - {name: posn_duplicate_filter, level: may, section: "2.3", summary: "It also filters duplicates by POSN, whatever their flow and FSN."}
  - {name: unpadded_payloads, level: may, section: "8", summary: It accepts a payload that is not padded to 4 bytes.}
  - {name: reth_consistency_check, level: may, section: "8.3", summary: It raises an error when the packets of a write differ in their RETH.}
  - {name: rnr_cancel, level: should, section: 4.10.1, summary: As a responder it sends RNR-Cancel.}
  - {name: srq_rnr_cancel, level: may, section: 4.10.1, summary: It sends RNR-Cancel for tags on a shared receive queue too.}
  - {name: hrnr_retry_limit, level: may, section: "5.4", summary: The number of retries after an HRNR can be set.}
  - {name: nak_rate_limit, level: may, section: 5.2.6, summary: It limits the rate of flow ID and QP state NAKs.}

  # Congestion and paths
  - {name: fast_start, level: should, section: 6.1.3, summary: Fast start.}
  - {name: fast_start_reentry, level: may, section: 6.1.3, summary: Fast start again after an idle interval.}
  - {name: desired_rate, level: should, section: 8.2.1, summary: Its data packets give a desired rate other than 0.}
  - {name: programmable_cc, level: should, section: "6.2", summary: "The outputs, inputs and state of programmable congestion control."}
  - {name: advanced_cc, level: may, section: "6.2", summary: An algorithm of its own is in control until the setting advanced_cc turns it off.}
  - {name: rate_limiter, level: may, section: 6.2.1, summary: A rate limiter for each QP.}
  - {name: adaptive_rx_flows, level: should, section: 5.2.1, summary: "It allocates a receive flow on demand, up to max_rx_flows."}
  - {name: multi_port, level: may, section: "7.5", summary: The flows of one QP use several ports.}
  - {name: port_wiring, level: may, section: 7.5.2, summary: Wiring other than each port to the peer's port of that number.}
  - {name: active_port_set, level: may, section: 7.5.6, summary: It reports its working ports in acks.}
