# Section 9.1: receiver-driven rate limiting.
requirements:
  - id: 6.3.3/configure-fwnd-floor
    level: must
    role: requester
    statement: fwnd_floor can be set for the whole device.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 1
  - id: 6.3.3/configure-fwnd-floor-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: fwnd_floor can be set for each QP.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 2
  - id: 6.3.2/configure-gamma
    level: must
    role: requester
    statement: The factor gamma of the window cap can be set for the whole device.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 3
  - id: 6.3.2/configure-gamma-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: The factor gamma of the window cap can be set for each QP.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 4
  - id: 6.3.2/configure-omega
    level: must
    role: requester
    statement: The headroom omega of the window cap can be set for the whole device.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 5
  - id: 6.3.2/configure-omega-per-qp
    level: should
    role: requester
    statement: The headroom omega of the window cap can be set for each QP.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 6
  - id: 6.3/sends-target-rate
    level: must
    role: responder
    statement: The receiver puts a target rate in its acks.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 7
  - id: 6.3.1/target-rate-capped
    level: should
    role: responder
    statement: The target rate is no more than the receiver can process on one QP.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 8
  - id: 6.3.2/target-rate-own-capacity
    level: should
    role: requester
    statement: A target rate above the sender's own capacity counts as that capacity.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 9
  - id: 8.2.1/sends-desired-rate
    level: should
    role: requester
    statement: The sender puts a desired rate in its data packets.
    needs: [desired_rate]
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 10
  - id: 8.2.1/desired-rate-fast-start
    level: may
    role: requester
    statement: In fast start the desired rate is the link rate, or its share among the QPs that are ready.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 11
    needs: [fast_start]
  - id: 8.2.1/desired-rate-from-window
    level: should
    role: requester
    statement: Outside fast start the desired rate is about QWND times the MTU in bits, over the RTT.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 12
  - id: 8.2.1/desired-rate-clamped
    level: must
    role: requester
    statement: Outside fast start the desired rate is held between 1 and the link's capacity.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 13
    needs: [desired_rate]
  - id: 8.2.1/desired-rate-zero-at-end
    level: should
    role: requester
    statement: The desired rate is 0 once the unsent part of the last message is smaller than QWND.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 14
  - id: 6.3.3/rate-halving
    level: must
    role: requester
    statement: While QWND is above QWND_max and no more than twice it, each packet acked takes half a packet off QWND.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 15
    interpretations: [window-edges]
  - id: 6.3.3/rate-waiting
    level: must
    role: requester
    statement: While QWND is more than twice QWND_max, each packet acked takes a whole packet off QWND.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 16
  - id: 6.3.3/protected-flow
    level: must
    role: requester
    statement: >-
      Rate limiting does not reduce the window of flow number f if that window is at most fwnd_floor and QWND exceeds f
      times fwnd_floor.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 17
    interpretations: [window-edges]
    presupposes: [6.3.3/configure-fwnd-floor]
  - id: 6.3.3/no-sudden-reduction
    level: should
    role: requester
    statement: QWND comes down to QWND_max ack by ack, not in one jump.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 18
  - id: 6.3.4/ecn-ignored-while-reducing
    level: should
    role: requester
    statement: Marks cause no further reduction while QWND is coming down to the target rate.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 19
  - id: 6.3.3/reduce-before-rtt-update
    level: must
    role: requester
    statement: An ack's RTT sample enters QWND_max only after that ack's reduction has been made.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 20
  - id: 6.3.2/gamma-range
    level: should
    role: requester
    statement: gamma can be anything from 1 to 2.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 21
  - id: 6.3.2/converges-on-target
    level: must
    role: requester
    statement: The QP's rate settles at gamma times the target rate.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 22
    presupposes: [6.3.2/configure-gamma, 6.3.2/configure-omega, 6.1.2/configure-epsilon]
  - id: 8.5.8/qwnd-max-floor
    level: must
    role: requester
    statement: QWND_max is never less than QWND_min.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 23
    presupposes: [6.1.2/configure-qwnd-min]
  - id: 6.3.3/count-rcn-reductions
    level: must
    role: requester
    statement: The device counts reductions of QWND by rate limiting.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 24
  - id: 6.3.3/count-rcn-reductions-per-qp
    level: may
    role: requester
    statement: Each QP counts reductions of QWND by rate limiting.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 25
  - id: 6.3.3/count-rcn-flows-zeroed
    level: must
    role: requester
    statement: The device counts flow windows that rate limiting took to zero.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 26
  - id: 6.3.3/count-rcn-flows-zeroed-per-qp
    level: may
    role: requester
    statement: Each QP counts flow windows that rate limiting took to zero.
    listed: 9.1 Receiver Driven Rate Limiting (RCN)
    row: 27
