settings:
  # The device. The specification gives the code points no numbers, so these defaults are the suite's, unless the
  # profile has others.
  - {name: udp_port, scope: [device], section: "7.5.5.2", default: 4971, summary: "UDP destination port."}
  - {name: dscp_no_trim, scope: [device], section: "7.5.5.1", default: 8, summary: "DSCP_NO_TRIM, for data that switches may not trim."}
  - {name: dscp_trimmable, scope: [device], section: "7.5.5.1", default: 10, needs: [trimmable], summary: "DSCP_TRIMMABLE, for data that switches may trim."}
  - {name: dscp_trimmable_retx, scope: [device], section: "7.5.5.1", default: 12, needs: [retransmission_class], summary: "DSCP_TRIMMABLE_RETX, for retransmitted data."}
  - {name: dscp_trimmed, scope: [device], section: "7.5.5.1", default: 44, summary: "DSCP_TRIMMED, which marks a trimmed packet."}
  - {name: dscp_trimmed_last_hop, scope: [device], section: "7.5.5.1", default: 45, needs: [trim_last_hop], summary: "DSCP_TRIMMED_LASTHOP, which marks a packet that the last switch trimmed."}
  - {name: dscp_control, scope: [device], section: "7.5.5.1", default: 46, summary: "DSCP_CONTROL, for SACKs, NACKs and ACKs."}

  # Attributes that verbs and mrc.h give a QP.
  - {name: mtu, scope: [connect], default: 4096, summary: "Path MTU."}
  - {name: sq_psn, scope: [connect], section: "7.5", default: 0, summary: "First PSN that the QP sends."}
  - {name: rq_psn, scope: [connect], section: "7.5", default: 0, summary: "First PSN that the QP expects."}
  - {name: pkey, scope: [connect], default: 0xFFFF, summary: "Partition key."}
  - {name: mpr, scope: [connect], section: "6.1", default: 1, summary: "The peer's maximum PSN range (MPR), which limits this requester, in units of 128 packets."}
  - name: mpr_dest
    scope: [connect, qp]
    section: "6.1"
    default: 1
    summary: This responder's MPR, in units of 128 packets. With Dynamic MPR it may be changed while the QP runs.
  - {name: max_wimm, scope: [connect], section: "6.1", default: 1, summary: "WriteIMMs in flight that the peer can track."}
  - {name: max_wimm_dest, scope: [connect], section: "6.1", default: 1, summary: "WriteIMMs in flight that this responder tracks."}
  - {name: timeout, scope: [connect], section: "7.4.1", default: 8, summary: "An exponent from 0 to 24. The ACK timeout is 1,024 ns times 2 to this power."}
  - {name: linear_retries, scope: [connect], section: "7.4.2", default: 7, summary: "Retries at the base timeout, 0 to 7."}
  - {name: exponential_retries, scope: [connect], section: "7.4.2", default: 25, summary: "Retries with a doubling timeout, 0 to 24, or 25 for no limit."}
  - {name: ev_profile, scope: [connect], section: "9.3.1", summary: "The number of an online EV profile. Without it, the device chooses its own EVs on every path."}
  - {name: cc_profile, scope: [connect], section: "10.2.2", summary: "The number of an online CC profile. Without it, the device uses its own congestion control."}

  # What the two ends agree on out of band. Unless a device has separate_directions, trim_nack and peer_trim_nack are
  # given the same value, and so are service_time and peer_service_time.
  - {name: dynamic_mpr, scope: [connect], section: "7.5.4", default: false, needs: [dynamic_mpr], summary: "Both ends have Dynamic MPR."}
  - {name: trim_nack, scope: [connect], section: "7.5.3", default: false, needs: [trim_nack], summary: "This responder sends trim NACKs."}
  - {name: peer_trim_nack, scope: [connect], section: "7.5.3", default: true, summary: "The peer sends trim NACKs."}
  - {name: service_time, scope: [connect], section: "7.5.5.8", default: false, needs: [service_time], summary: "This responder reports its service time."}
  - {name: peer_service_time, scope: [connect], section: "7.5.5.8", default: false, needs: [service_time], summary: "The peer reports its service time."}

  # Choices that the specification leaves to a device.
  - {name: timestamps, scope: [connect], section: "6.2.2.3", default: false, needs: [timestamps], summary: "Write packets must carry a TSETH."}
  - {name: sack_threshold, scope: [connect], section: "7.5.2", summary: Send a SACK without being asked after more than this many bytes. The default is the profile's parameter of the same name.}
  - name: srv6_segments
    scope: [connect]
    section: "9.2"
    needs: [srv6]
    summary: >-
      For SRv6 without an EV profile, a list of the outer destination address and, optionally, one more address for the
      SRH. The default is the peer's address.
  - {name: flow_control, scope: [connect, qp], section: "7.5.1", default: true, summary: "Responder flow control is allowed."}
  - {name: receiver_penalty, scope: [connect, qp], section: "7.5.1", default: 0, needs: [receiver_penalty], summary: "The penalty that this responder reports, as if it were congested, from 0 to 127."}
  - {name: restore_cwnd, scope: [connect, qp], section: "7.5.1", default: false, needs: [receiver_penalty], summary: Whether SACKs tell the requester to restore its earlier window after a penalty.}

  # Test hooks.
  - name: starve
    scope: [connect, qp]
    section: "7.5.3"
    default: none
    choices: [none, bitmap, packet_buffer, resource, psn_window, unexpected_event]
    needs: [test_hooks]
    summary: >-
      Makes the responder treat every new write packet as if this resource had run out, or this error had occurred. The
      value none ends that.
  - name: reply_delay_ns
    scope: [device]
    section: "7.5.5.8"
    default: 0
    needs: [test_hooks]
    summary: Delays every acknowledgment and endpoint response by this much additional service time.
  - name: preset_received_bytes
    scope: [connect]
    section: "8.3.1"
    default: 0
    needs: [test_hooks]
    summary: >-
      The starting value of rcvd_bytes, and of the requester's copy of it, in units of 256 bytes. Without this, a test
      would need 4 GB to reach their wrap.
  - name: preset_messages
    scope: [connect]
    section: "6.2.2.4"
    default: 0
    needs: [test_hooks]
    summary: Start as if this many WriteIMMs had completed in each direction, so that the wrap of MSN and RQMSN is near.
