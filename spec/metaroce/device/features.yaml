features:
  # Operations
  - {name: write, level: must, section: 8.1.1, summary: RDMA Write.}
  - {name: write_imm, level: must, section: 8.1.1, summary: RDMA Write with Immediate.}
  - {name: send, level: must, section: 8.1.1, summary: Send.}
  - {name: send_imm, level: should, section: 8.1.1, summary: Send with Immediate.}
  - {name: send_invalidate, level: may, section: 8.8.4, summary: Send with Invalidate.}
  - {name: send_last, level: should, section: 8.8.3, summary: Sends and accepts the opcode Send Last.}
  - {name: short_send, level: should, section: 8.8.3, summary: Accepts a send that is shorter than its receive buffer.}
  - {name: read, level: should, section: 8.1.1, summary: RDMA Read.}
  - {name: read_imm, level: should, section: "10.7", summary: RDMA Read with Immediate.}
  - {name: atomics, level: should, section: 8.8.1, summary: FetchAdd and CmpSwap.}
  - {name: echo, level: should, section: 8.7.1, summary: "Unreliable control packets: echo and echo response."}
  - {name: reliable_control, level: may, section: "8.7", summary: Control messages that the transport delivers reliably.}

  # Queues and ordering
  - {name: tags, level: should, section: "10.6", summary: "A QP can have further tags, each with its own work queues, besides tag 0."}
  - {name: tag_reset, level: may, section: 5.3.3, summary: One tag's work queues can return to Reset while the others work.}
  - {name: unordered_completion, level: may, section: 3.3.2, summary: Has the mode in which work may complete out of order.}
  - {name: completion_fence, level: should, section: 3.3.3, summary: "Has the completion fence, which keeps one completion in order in unordered mode."}
  - {name: srq, level: may, section: 3.4.1, summary: Shared receive queues.}

  # Encapsulations
  - {name: ipv6, level: must, section: "4.1", summary: MetaRoCE over IPv6 and UDP.}
  - {name: ipv4, level: should, section: "4.1", summary: MetaRoCE over IPv4 and UDP.}
  - {name: psp, level: should, section: "4.1", summary: "MetaRoCE over IPv6 and UDP, encrypted with PSP."}
  - {name: ipv6_no_udp, level: may, section: "4.1", summary: MetaRoCE over IPv6 without UDP.}
  - {name: ipv4_no_udp, level: may, section: "4.1", summary: MetaRoCE over IPv4 without UDP.}
  - {name: ethernet, level: may, section: "4.1", summary: MetaRoCE directly over Ethernet.}
  - {name: esun, level: may, section: "4.1", summary: "MetaRoCE over the ESUN header, which replaces IP in scale-up networks."}

  # Reliability
  - {name: sack_vector, level: should, section: 8.5.9, summary: "As a sender, it reads the bit vector of received packets in a selective ack (SACK)."}
  - {name: per_flow_rtt, level: should, section: 4.5.1, summary: Keeps a smoothed round-trip time (RTT) and its deviation for each flow.}
  - {name: rto_backoff, level: may, section: 4.5.2, summary: Doubles the retransmission timeout (RTO) after a number of evenly spaced timeouts.}
  - {name: tail_probe, level: may, section: "4.7", summary: "May resend its last packet early, after one RTT and before the RTO."}
  - {name: hop_limit_marking, level: may, section: "4.6", summary: Sets the top bit of the hop limit in a retransmission whose entropy is unchanged.}
  - {name: implicit_ack, level: may, section: 4.2.1, summary: "Treats the response to a read or an atomic as its ack, so the request need not ask for one."}
  - {name: cdmsn_completion, level: may, section: 4.2.5, summary: Completes messages when an ack's cumulative delivered MSN (CDMSN) covers them.}
  - {name: cdmsn_solicitation, level: may, section: 4.2.5, summary: "Resends data that was already delivered, to get an ack with an up-to-date CDMSN."}
  - {name: posn_duplicate_filter, level: may, section: "2.3", summary: "Also recognises a duplicate by its position in the message (POSN), even under another flow or FSN."}
  - {name: unpadded_payloads, level: may, section: "8", summary: Accepts a payload that is not padded to 4 bytes.}
  - {name: reth_consistency_check, level: may, section: "8.3", summary: "Raises an error when the packets of one write differ in their address, key or length (RETH)."}
  - {name: rnr_cancel, level: should, section: 4.10.1, summary: "As a responder, it sends RNR-Cancel when it is ready again after a receiver-not-ready (RNR) reply."}
  - {name: srq_rnr_cancel, level: may, section: 4.10.1, summary: Also sends RNR-Cancel for tags on a shared receive queue.}
  - {name: hrnr_retry_limit, level: may, section: "5.4", summary: The number of retries after a hardware RNR (HRNR) can be set.}
  - {name: nak_rate_limit, level: may, section: 5.2.6, summary: "Limits the rate of NAKs for an unsupported flow, and for a QP in the wrong state."}

  # Congestion and paths
  - {name: fast_start, level: should, section: 6.1.3, summary: "Has fast start, in which a new QP sends without waiting for acks."}
  - {name: fast_start_reentry, level: may, section: 6.1.3, summary: Returns to fast start after it has been idle.}
  - {name: desired_rate, level: should, section: 8.2.1, summary: "Puts its desired sending rate into data packets, instead of always 0."}
  - {name: programmable_cc, level: should, section: "6.2", summary: "Has the outputs, inputs and state of programmable congestion control."}
  - {name: advanced_cc, level: may, section: "6.2", summary: "Runs a congestion control algorithm of its own, until the setting advanced_cc turns that off."}
  - {name: rate_limiter, level: may, section: 6.2.1, summary: Has a rate limiter for each QP.}
  - {name: adaptive_rx_flows, level: should, section: 5.2.1, summary: "Allocates a receive flow when its first packet arrives, up to max_rx_flows."}
  - {name: multi_port, level: may, section: "7.5", summary: The flows of one QP use several ports.}
  - {name: port_wiring, level: may, section: 7.5.2, summary: A port can reach other ports of the peer than the one with the same number.}
  - {name: active_port_set, level: may, section: 7.5.6, summary: Reports in its acks which of its ports work.}
