settings:
  # The device. The specification gives the code points no numbers, so these defaults are the suite's, unless the
  # profile has others.
  - {name: udp_port, scope: [device], section: "7.5.5.2", default: 4971, summary: "UDP destination port."}
  - {name: dscp_no_trim, scope: [device], section: "7.5.5.1", default: 8, summary: "DSCP_NO_TRIM."}
  - {name: dscp_trimmable, scope: [device], section: "7.5.5.1", default: 10, needs: [trimmable], summary: "DSCP_TRIMMABLE."}
  - {name: dscp_trimmable_retx, scope: [device], section: "7.5.5.1", default: 12, needs: [retransmission_class], summary: "DSCP_TRIMMABLE_RETX."}
  - {name: dscp_trimmed, scope: [device], section: "7.5.5.1", default: 44, summary: "DSCP_TRIMMED."}
  - {name: dscp_trimmed_last_hop, scope: [device], section: "7.5.5.1", default: 45, needs: [trim_last_hop], summary: "DSCP_TRIMMED_LASTHOP."}
  - {name: dscp_control, scope: [device], section: "7.5.5.1", default: 46, summary: "DSCP_CONTROL."}

  # Attributes that verbs and mrc.h give a QP.
  - {name: mtu, scope: [connect], default: 4096, summary: "Path MTU."}
  - {name: sq_psn, scope: [connect], section: "7.5", default: 0, summary: "First PSN that the QP sends."}
  - {name: rq_psn, scope: [connect], section: "7.5", default: 0, summary: "First PSN that the QP expects."}
  - {name: pkey, scope: [connect], default: 0xFFFF, summary: "Partition key."}
  - {name: mpr, scope: [connect], section: "6.1", default: 1, summary: "The peer's MPR, which binds this requester, in units of 128 packets."}
  - name: mpr_dest
    scope: [connect, qp]
    section: "6.1"
    default: 1
    summary: This responder's MPR, in units of 128 packets. With Dynamic MPR it may be changed while the QP runs.
  - {name: max_wimm, scope: [connect], section: "6.1", default: 1, summary: "WriteIMMs in flight that the peer can track."}
  - {name: max_wimm_dest, scope: [connect], section: "6.1", default: 1, summary: "WriteIMMs in flight that this responder tracks."}
  - {name: timeout, scope: [connect], section: "7.4.1", default: 8, summary: "The ACK timeout is 1,024 ns times 2 to this power, 0 to 24."}
  - {name: linear_retries, scope: [connect], section: "7.4.2", default: 7, summary: "Retries at the base timeout, 0 to 7."}
  - {name: exponential_retries, scope: [connect], section: "7.4.2", default: 25, summary: "Retries with a doubling timeout, 0 to 24, or 25 for no limit."}
  - {name: ev_profile, scope: [connect], section: "9.3.1", summary: "Number of an online EV profile. Absent: the device's own EVs, on every path."}
  - {name: cc_profile, scope: [connect], section: "10.2.2", summary: "Number of an online CC profile. Absent: the device's own congestion control."}

  # What the two ends agree on out of band. Unless a device has separate_directions, trim_nack and peer_trim_nack are
  # given the same value, and so are service_time and peer_service_time.
  - {name: dynamic_mpr, scope: [connect], section: "7.5.4", default: false, needs: [dynamic_mpr], summary: "Both ends have Dynamic MPR."}
  - {name: trim_nack, scope: [connect], section: "7.5.3", default: false, needs: [trim_nack], summary: "This responder sends trim NACKs."}
  - {name: peer_trim_nack, scope: [connect], section: "7.5.3", default: true, summary: "The peer sends trim NACKs."}
  - {name: service_time, scope: [connect], section: "7.5.5.8", default: false, needs: [service_time], summary: "This responder reports its service time."}
  - {name: peer_service_time, scope: [connect], section: "7.5.5.8", default: false, needs: [service_time], summary: "The peer reports its service time."}

  # Choices that the specification leaves to a device.
  - {name: timestamps, scope: [connect], section: "6.2.2.3", default: false, needs: [timestamps], summary: "Write packets must carry a TSETH."}
  - {name: sack_threshold, scope: [connect], section: "7.5.2", summary: "Bytes that must be exceeded before a SACK is sent unasked. Absent: the profile's."}
  - name: srv6_segments
    scope: [connect]
    section: "9.2"
    needs: [srv6]
    summary: >-
      Under SRv6 without an EV profile, the outer destination address and perhaps one more for the SRH, as a list.
      Absent: the peer's address.
  - {name: flow_control, scope: [connect, qp], section: "7.5.1", default: true, summary: "Responder flow control is allowed."}
  - {name: receiver_penalty, scope: [connect, qp], section: "7.5.1", default: 0, needs: [receiver_penalty], summary: "The penalty that this responder's congestion calls for, 0 to 127."}
  - {name: restore_cwnd, scope: [connect, qp], section: "7.5.1", default: false, needs: [receiver_penalty], summary: "SACKs ask for the earlier window back after a penalty."}

  # Test hooks.
  - name: starve
    scope: [connect, qp]
    section: "7.5.3"
    default: none
    choices: [none, bitmap, packet_buffer, resource, psn_window, unexpected_event]
    needs: [test_hooks]
    summary: What the responder lacks, or runs into, for every new write packet until this is set to none again.
  - name: reply_delay_ns
    scope: [device]
    section: "7.5.5.8"
    default: 0
    needs: [test_hooks]
    summary: Extra service time, by which every acknowledgment and endpoint response is held back.
  - name: preset_received_bytes
    scope: [connect]
    section: "8.3.1"
    default: 0
    needs: [test_hooks]
    summary: Where rcvd_bytes and the requester's copy of it start, in units of 256 bytes. Their wrap is 4 GB away otherwise.
  - name: preset_messages
    scope: [connect]
    section: "6.2.2.4"
    default: 0
    needs: [test_hooks]
    summary: Start as if this many WriteIMMs had completed in each direction, so that the wrap of MSN and RQMSN is near.
