# Section 9.1: round-trip measurement and retransmission by timeout.
requirements:
  - id: 4.5.2/configure-max-rto
    level: must
    role: requester
    statement: The upper bound of the RTO can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 1
  - id: 4.5.2/configure-max-rto-per-qp
    level: should
    role: requester
    statement: The upper bound of the RTO can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 2
  - id: 4.5.2/configure-min-rto
    level: must
    role: requester
    statement: The lower bound of the RTO can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 3
  - id: 4.5.2/configure-min-rto-per-qp
    level: should
    role: requester
    statement: The lower bound of the RTO can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 4
  - id: 4.5.2/configure-rto-offset
    level: must
    role: requester
    statement: The offset rho that is added to the RTO can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 5
  - id: 4.5.2/configure-rto-offset-per-qp
    level: should
    role: requester
    statement: The offset rho that is added to the RTO can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 6
  - id: 4.5.3/configure-rto-count
    level: must
    role: requester
    statement: How many packets a timeout resends (one, some or all) can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 7
  - id: 4.5.3/configure-rto-count-per-qp
    level: should
    role: requester
    statement: How many packets a timeout resends (one, some or all) can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 8
  - id: 4.8/configure-entropy-retries
    level: may
    is_a_setting: true
    role: requester
    statement: The number of timeouts before a flow's entropy changes can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 9
  - id: 4.8/configure-entropy-retries-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: The number of timeouts before a flow's entropy changes can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 10
  - id: 4.5.2/configure-linear-retries
    level: may
    role: requester
    needs: [rto_backoff]
    statement: The number of evenly spaced timeouts before exponential backoff can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 11
  - id: 4.5.2/configure-linear-retries-per-qp
    level: may
    role: requester
    needs: [rto_backoff]
    statement: The number of evenly spaced timeouts before exponential backoff can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 12
  - id: 6.1.3/configure-default-rtt
    level: must
    role: requester
    statement: The RTT assumed until one is measured can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 13
    needs: [fast_start]
    note: The only effect that the specification gives the estimate is to end fast start.
  - id: 6.1.3/configure-default-rtt-per-qp
    level: should
    role: requester
    statement: The RTT assumed until one is measured can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 14
    needs: [fast_start]
    note: The only effect that the specification gives the estimate is to end fast start.
  - id: 4.2.3/configure-max-ack-age
    level: must
    role: requester
    statement: MaxAckAge, 64 round trips by default, can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 15
  - id: 4.2.3/configure-max-ack-age-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: MaxAckAge, 64 round trips by default, can be set for each QP.
    listed: 9.1 RTO/RTT
    row: 16
  - id: 4.5.1/configure-alpha-qp
    level: must
    role: requester
    statement: The gain of the QP's smoothed RTT can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 17
  - id: 4.5.1/configure-alpha-flow
    level: may
    is_a_setting: true
    role: requester
    statement: The gain of a flow's smoothed RTT can be set for the whole device.
    listed: 9.1 RTO/RTT
    row: 18
  - id: 10.4/timeout-20
    level: must
    role: requester
    statement: A QP timeout code of 20, about 4.3 s, is accepted.
    listed: 9.1 RTO/RTT
    row: 19
  - id: 4.5.2/timer-per-flow
    level: must
    role: requester
    statement: Each flow has one retransmission timer, which every new packet on that flow restarts.
    listed: 9.1 RTO/RTT
    row: 20
    interpretations: [rto-timer]
  - id: 4.5.2/ack-only-hastens-timer
    level: must
    role: requester
    statement: An ack can make the retransmission timer expire sooner, but never later.
    listed: 9.1 RTO/RTT
    row: 21
  - id: 8.2.2/timestamp-granularity
    level: should
    role: both
    statement: The transmit timestamp ticks about once a nanosecond.
    listed: 9.1 RTO/RTT
    row: 22
  - id: 4.5.1/first-rtt-sample
    level: should
    role: requester
    statement: The first RTT sample becomes the smoothed RTT, and half of it the deviation.
    listed: 9.1 RTO/RTT
    row: 23
  - id: 4.5.1/rtt-survives-idle
    level: must
    role: requester
    statement: The smoothed RTT and its deviation are kept through idle periods and a new fast start.
    listed: 9.1 RTO/RTT
    row: 24
  - id: 4.5.1/qp-smoothed-rtt
    level: must
    role: requester
    statement: The QP keeps a smoothed RTT.
    listed: 9.1 RTO/RTT
    row: 25
  - id: 4.5.2/qp-rtt-deviation
    level: must
    role: requester
    statement: The QP keeps the mean deviation of its RTT.
    listed: 9.1 RTO/RTT
    row: 26
  - id: 4.5.1/flow-smoothed-rtt
    level: should
    role: requester
    statement: Each flow keeps a smoothed RTT.
    listed: 9.1 RTO/RTT
    row: 27
  - id: 4.5.2/flow-rtt-deviation
    level: should
    role: requester
    statement: Each flow keeps the mean deviation of its RTT.
    listed: 9.1 RTO/RTT
    row: 28
  - id: 4.5.2/min-rto-5ms
    level: may
    role: requester
    statement: The RTO's lower bound can be as high as 5 ms.
    listed: 9.1 RTO/RTT
    row: 29
    interpretations: [level-conflicts]
  - id: 4.5.2/min-rto-10us
    level: may
    role: requester
    statement: The RTO's lower bound can be as low as 10 microseconds.
    listed: 9.1 RTO/RTT
    row: 30
    interpretations: [level-conflicts]
  - id: 4.5.2/max-rto-100ms
    level: may
    role: requester
    statement: The RTO's upper bound can be as high as 100 ms.
    listed: 9.1 RTO/RTT
    row: 31
    interpretations: [level-conflicts]
  - id: 4.5.2/max-rto-1ms
    level: may
    role: requester
    statement: The RTO's upper bound can be as low as 1 ms.
    listed: 9.1 RTO/RTT
    row: 32
    interpretations: [level-conflicts]
  - id: 4.5.3/timeout-ignores-window
    level: should
    role: requester
    statement: A closed congestion window does not hold back a retransmission by timeout.
    listed: 9.1 RTO/RTT
    row: 33
  - id: 4.5.2/exponential-backoff
    level: may
    role: requester
    needs: [rto_backoff]
    statement: After the evenly spaced timeouts, the RTO grows exponentially.
    listed: 9.1 RTO/RTT
    row: 34
  - id: 4.5.3/count-timeout-resends
    level: must
    role: requester
    statement: The device counts packets resent on a timeout.
    listed: 9.1 RTO/RTT
    row: 35
  - id: 4.5.3/count-timeout-resends-per-qp
    level: may
    role: requester
    statement: Each QP counts packets resent on a timeout.
    listed: 9.1 RTO/RTT
    row: 36
  - id: 4.5.1/count-rtt-histogram
    level: should
    role: requester
    statement: The device counts RTT samples in buckets.
    listed: 9.1 RTO/RTT
    row: 37
  - id: 4.5.1/count-rtt-histogram-per-qp
    level: may
    role: requester
    statement: Each QP counts RTT samples in buckets.
    listed: 9.1 RTO/RTT
    row: 38
