controls:
  - name: cc_read
    section: 6.2.2
    summary: One evaluation by a congestion control algorithm. It clears the counts; a signal that the device lacks is left out.
    arguments: {qp: The QP.}
    returns:
      epsilon: As the setting; so are the next four.
      beta_permille: Beta.
      lambda_permille: Lambda.
      gamma_permille: Gamma.
      omega_ns: Omega.
      rate_limit_gbps: The QP's rate limit; 0 for none.
      qwnd: The whole part of QWND.
      qwnd_fraction_permille: Its fractional part.
      awnd: AWND.QP.
      qwnd_max: QWND_max.
      target_rate_gbps: The latest nonzero rate hint; 0 before the first.
      srtt_ns: SRTT.QP.
      min_rtt_ns: MINRTT.QP; 0 when cleared or unmeasured.
      mdev_ns: MDEV.QP.
      delivered: Packets delivered since the last evaluation.
      delivered_marked: Those of them that were marked.
      retransmitted: Packets retransmitted since the last evaluation.
      retransmitted_by_timeout: Those of them that a timeout caused.
      since_evaluation_ns: Time since the last evaluation, or since the QP was connected.
      now_ns: The device's clock, for an algorithm to store.
      remaining_packets: About how many packets are yet to be sent for the first time.
      flows: >-
        A list with an object for at least each active flow: flow (its ID), fwnd, awnd, delivered, delivered_marked,
        retransmitted, retransmitted_by_timeout, srtt_ns, mdev_ns, inbound_ttl (of its latest ack).
  - name: cc_write
    section: 6.2.1
    summary: What a congestion control algorithm sets on a QP, at once. All but qp are optional.
    arguments:
      qp: The QP.
      epsilon: As the setting, and 0 disables the increase.
      beta_permille: As the setting, and 0 disables the reduction on a mark.
      lambda_permille: As the setting, and 0 disables the reduction on loss.
      gamma_permille: As the setting.
      omega_ns: As the setting.
      fwnd: A list of windows for flows 0, 1 and so on; the other flows get 0, and QWND becomes the sum. It ends fast start.
      rate_limit_gbps: The QP's rate limit; 0 for none.
    returns: {}
  - name: cc_scratch
    section: 6.2.3
    summary: Reads the QP's scratch state, after overwriting its start if words are given.
    arguments: {qp: The QP., words: Optional list of 32-bit numbers.}
    returns: {words: All of the state as 32-bit numbers.}
  - name: cc_telemetry
    section: 6.2.3
    summary: Reads the device's algorithm-defined counters, after setting one if an index is given.
    arguments: {index: Optional counter to set., value: Its value.}
    returns: {values: All of the counters.}
  - name: rtt_histogram
    section: 4.5.1
    summary: The histogram of measured round trips.
    arguments: {qp: Optional QP; without it the whole device.}
    returns: {buckets: "A list of objects: from_ns, below_ns and count. Buckets do not overlap, and empty ones may be left out."}
  - name: echo
    section: 8.7.1
    summary: Sends an echo request to the QP's peer. The event echo_response reports the answer.
    arguments: {qp: The QP or tag asked about., id: Echo ID., flow: Optional flow asked about (0)., payload: Optional payload in hex.}
    returns: {}
  - name: reliable_control
    section: "8.7"
    summary: Sends a control message of one packet reliably. It takes the tag's next MSN and no receive, and gives no completion.
    arguments: {qp: The QP or tag., type: Control type., id: Response identifier., payload: Optional data in hex.}
    returns: {}
  - name: post_fenced_recv
    section: 3.3.3
    summary: As post_recv, with the completion fence set on the receive.
    arguments: {qp: The QP or tag., id: The work request's id., local: Optional buffer as in post_recv.}
    returns: {}
  - name: reset_tag
    section: 5.3.3
    summary: Returns one tag's work queues to Reset and establishes them again, leaving the other tags and the flows alone.
    arguments: {qp: The tag., settings: Optional initial MSNs and CSNs.}
    returns: {}
