# Section 9.1: baseline congestion control and fast start.
requirements:
  - id: 6.1.2/configure-epsilon
    level: must
    role: requester
    statement: The additive increase epsilon can be set for the whole device.
    listed: 9.1 Baseline Congestion Control
    row: 1
  - id: 6.1.2/configure-epsilon-per-qp
    level: should
    role: requester
    statement: The additive increase epsilon can be set for each QP.
    listed: 9.1 Baseline Congestion Control
    row: 2
  - id: 6.1.2/configure-beta
    level: must
    role: requester
    statement: The decrease beta for each marked packet can be set for the whole device.
    listed: 9.1 Baseline Congestion Control
    row: 3
  - id: 6.1.2/configure-beta-per-qp
    level: should
    role: requester
    statement: The decrease beta for each marked packet can be set for each QP.
    listed: 9.1 Baseline Congestion Control
    row: 4
  - id: 6.1.2/configure-lambda
    level: must
    role: requester
    statement: The decrease lambda for each lost packet can be set for the whole device.
    listed: 9.1 Baseline Congestion Control
    row: 5
  - id: 6.1.2/configure-lambda-per-qp
    level: should
    role: requester
    statement: The decrease lambda for each lost packet can be set for each QP.
    listed: 9.1 Baseline Congestion Control
    row: 6
  - id: 6.1.2/configure-qwnd-min
    level: must
    role: requester
    statement: QWND_min can be set for the whole device.
    listed: 9.1 Baseline Congestion Control
    row: 7
  - id: 6.1.2/configure-qwnd-min-per-qp
    level: may
    is_a_setting: true
    role: requester
    statement: QWND_min can be set for each QP.
    listed: 9.1 Baseline Congestion Control
    row: 8
  - id: 6.1.1/configure-fwnd-max
    level: must
    role: requester
    statement: FWND_max can be set for the whole device.
    listed: 9.1 Baseline Congestion Control
    row: 9
  - id: 6.1.1/configure-fwnd-max-per-qp
    level: should
    role: requester
    statement: FWND_max can be set for each QP.
    listed: 9.1 Baseline Congestion Control
    row: 10
  - id: 6.1/data-is-ect0
    level: must
    role: both
    statement: Data packets are sent as ECT(0).
    listed: 9.1 Baseline Congestion Control
    row: 11
  - id: 8.5.1/counts-ce-marks
    level: must
    role: responder
    statement: The receiver reports the CE marks that it sees in the CNP field.
    listed: 9.1 Baseline Congestion Control
    row: 12
    presupposes: [8.5.1/cnp-since-last-ack]
  - id: 6.1.2/additive-increase
    level: must
    role: requester
    statement: >-
      On a flow that its window limits, each unmarked packet that is acknowledged adds epsilon to the fractional part of
      QWND, until QWND reaches QWND_max.
    listed: 9.1 Baseline Congestion Control
    row: 13
    interpretations: [window-edges]
    presupposes: [6.1.2/configure-epsilon]
  - id: 6.1.2/slow-start-increase
    level: must
    role: requester
    statement: While epsilon exceeds QWND, each packet acked adds one packet to QWND and to a flow's window.
    listed: 9.1 Baseline Congestion Control
    row: 14
    presupposes: [6.1.2/configure-epsilon]
  - id: 6.1.2/zero-window-deactivates
    level: must
    role: requester
    statement: A flow becomes inactive when congestion or loss reduces its window to zero.
    listed: 9.1 Baseline Congestion Control
    row: 15
    presupposes: [6.1.2/cnp-reduces-window, 6.1.2/loss-reduces-window]
  - id: 6.1.2/cnp-reduces-window
    level: must
    role: requester
    statement: >-
      Each congestion mark that an ack reports in CNP reduces QWND by beta, and the reduction comes out of that flow's
      window.
    listed: 9.1 Baseline Congestion Control
    row: 16
    interpretations: [window-edges]
    presupposes: [6.1.2/configure-beta]
  - id: 6.1.1/sacked-frees-window
    level: must
    role: requester
    needs: [sack_vector]
    interpretations: [sack-vector-optional]
    statement: Packets that were selectively acked or refused with BRNR take no room in the window, so a hole does not stall the flow.
    listed: 9.1 Baseline Congestion Control
    row: 17
  - id: 7.4.1/qwnd-floor
    level: must
    role: requester
    statement: QWND is never reduced below QWND_min.
    listed: 9.1 Baseline Congestion Control
    row: 18
    presupposes: [6.1.2/configure-qwnd-min]
  - id: 7.4.1/last-flow-stays-active
    level: must
    role: requester
    statement: A flow stays active when shrinking its window would take QWND below QWND_min.
    listed: 9.1 Baseline Congestion Control
    row: 19
    presupposes: [6.1.2/configure-qwnd-min]
  - id: 6.1.2/skip-high-rtt
    level: must
    role: requester
    statement: The sender can be set to withhold a window increase from a flow whose latest RTT is above the smoothed one.
    listed: 9.1 Baseline Congestion Control
    row: 20
  - id: 6.1.2/bootstrap-claims-increase
    level: must
    role: requester
    statement: >-
      Window increases go to a newly activated flow until its window reaches the fast start burst or it meets
      congestion. Another flow whose window is below the burst may get them instead.
    listed: 9.1 Baseline Congestion Control
    row: 21
  - id: 6.1.3/fast-start
    level: should
    role: requester
    statement: The sender has fast start.
    listed: 9.1 Baseline Congestion Control
    row: 22
  - id: 9.1/count-qwnd-min-hits
    level: must
    role: requester
    statement: The device counts the times that QWND_min stopped a reduction.
    listed: 9.1 Baseline Congestion Control
    row: 23
  - id: 9.1/count-qwnd-min-hits-per-qp
    level: may
    role: requester
    statement: Each QP counts the times that QWND_min stopped a reduction.
    listed: 9.1 Baseline Congestion Control
    row: 24
  - id: 9.1/count-qwnd-max-hits
    level: must
    role: requester
    statement: The device counts the times that QWND_max stopped an increase.
    listed: 9.1 Baseline Congestion Control
    row: 25
  - id: 9.1/count-qwnd-max-hits-per-qp
    level: may
    role: requester
    statement: Each QP counts the times that QWND_max stopped an increase.
    listed: 9.1 Baseline Congestion Control
    row: 26
  - id: 6.1.3/configure-initial-qwnd-max
    level: must
    role: requester
    statement: The QWND_max with which fast start begins can be set for the whole device.
    listed: 9.1 Fast Start
    row: 1
    needs: [fast_start]
  - id: 6.1.3/configure-initial-qwnd-max-per-qp
    level: should
    role: requester
    statement: The QWND_max with which fast start begins can be set for each QP.
    listed: 9.1 Fast Start
    row: 2
    needs: [fast_start]
  - id: 6.1.3/configure-fast-start-burst
    level: must
    role: requester
    statement: The fast start burst can be set for the whole device.
    listed: 9.1 Fast Start
    row: 3
    needs: [fast_start]
  - id: 6.1.3/configure-fast-start-burst-per-qp
    level: should
    role: requester
    statement: The fast start burst can be set for each QP.
    listed: 9.1 Fast Start
    row: 4
    needs: [fast_start]
  - id: 6.1.3/configure-idle-interval
    level: may
    role: requester
    statement: The idle time after which fast start begins again can be set for the whole device.
    listed: 9.1 Fast Start
    row: 5
    needs: [fast_start]
  - id: 6.1.3/configure-idle-interval-per-qp
    level: may
    role: requester
    statement: The idle time after which fast start begins again can be set for each QP.
    listed: 9.1 Fast Start
    row: 6
    needs: [fast_start]
  - id: 6.1.3/burst-16
    level: must
    role: requester
    statement: The fast start burst can be 16.
    listed: 9.1 Fast Start
    row: 7
    needs: [fast_start]
  - id: 6.1.3/burst-100
    level: should
    role: requester
    statement: The fast start burst can be 100.
    listed: 9.1 Fast Start
    row: 8
    needs: [fast_start]
  - id: 6.1.3/enters-on-idle-qp
    level: should
    role: both
    statement: A send, write or read response on an idle QP begins in fast start.
    listed: 9.1 Fast Start
    row: 9
    needs: [fast_start]
    interpretations: [window-edges]
  - id: 6.1.3/starts-on-flow-0
    level: should
    role: requester
    statement: Fast start uses flow 0 first.
    listed: 9.1 Fast Start
    row: 10
    needs: [fast_start]
  - id: 6.1.3/starts-on-every-port
    level: must
    role: requester
    statement: Fast start opens a flow on each port that is available.
    listed: 9.1 Fast Start
    row: 11
    needs: [fast_start, multi_port]
  - id: 6.1.3/flows-wait-for-ack
    level: must
    role: requester
    statement: After fast start, a flow sends nothing new until it has had an ack of its own.
    listed: 9.1 Fast Start
    row: 12
    needs: [fast_start]
  - id: 6.1.3/exit-on-ack
    level: must
    role: requester
    statement: Fast start ends when the first ack arrives while data is waiting to be sent.
    listed: 9.1 Fast Start
    row: 13
    needs: [fast_start]
  - id: 6.1.3/exit-on-cnp
    level: must
    role: requester
    statement: Fast start ends with an ack that reports a mark, even if no data is waiting.
    listed: 9.1 Fast Start
    row: 14
    needs: [fast_start]
  - id: 6.1.3/exit-on-qwnd-max
    level: must
    role: requester
    statement: Fast start ends when QWND gets to QWND_max.
    listed: 9.1 Fast Start
    row: 15
    needs: [fast_start]
    presupposes: [6.1.3/configure-initial-qwnd-max]
  - id: 6.1.3/exit-on-rtt
    level: must
    role: requester
    statement: Fast start ends when data is still waiting after one estimated RTT.
    listed: 9.1 Fast Start
    row: 16
    needs: [fast_start]
    presupposes: [6.1.3/configure-default-rtt]
  - id: 6.1.3/reenter-after-idle
    level: may
    role: requester
    statement: A QP that has been idle goes back to fast start.
    listed: 9.1 Fast Start
    row: 17
    needs: [fast_start]
  - id: 6.1.3/reenter-only-after-interval
    level: should
    role: requester
    statement: A QP goes back to fast start no sooner than the configured idle time.
    listed: 9.1 Fast Start
    row: 18
    needs: [fast_start]
  - id: 6.1.3/reentry-keeps-rtt
    level: must
    role: requester
    statement: Going back to fast start resets the windows and keeps the RTT estimates and the RTO.
    listed: 9.1 Fast Start
    row: 19
    needs: [fast_start, fast_start_reentry]
