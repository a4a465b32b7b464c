# Section 9.1: what a programmable congestion control algorithm can set, read and store.
requirements:
  - id: 6.2.1/program-epsilon
    level: must
    role: requester
    statement: An algorithm can get and set a QP's epsilon.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 1
    needs: [programmable_cc]
  - id: 6.2.1/program-lambda
    level: must
    role: requester
    statement: An algorithm can get and set a QP's lambda.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 2
    needs: [programmable_cc]
  - id: 6.2.1/program-beta
    level: must
    role: requester
    statement: An algorithm can get and set a QP's beta.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 3
    needs: [programmable_cc]
  - id: 6.2.1/program-gamma
    level: may
    role: requester
    statement: An algorithm can get and set a QP's gamma.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 4
    needs: [programmable_cc]
  - id: 6.2.1/program-omega
    level: must
    role: requester
    statement: An algorithm can get and set a QP's omega.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 5
    needs: [programmable_cc]
  - id: 6.2.1/program-windows
    level: should
    role: requester
    statement: An algorithm can write a QP's QWND and flow windows.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 6
    needs: [programmable_cc]
  - id: 6.2/program-no-reduction
    level: should
    role: requester
    statement: An algorithm can switch off the baseline's reductions for marks and for loss.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 7
    needs: [programmable_cc]
  - id: 6.2.1/program-rate-limit
    level: should
    role: requester
    statement: An algorithm can get and set a QP's rate limit, where the device has a limiter.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
    row: 8
    needs: [programmable_cc]
  - id: 6.2.2/signal-qwnd
    level: must
    role: requester
    statement: An algorithm sees QWND.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 1
    needs: [programmable_cc]
  - id: 6.2.2/signal-awnd
    level: must
    role: requester
    statement: An algorithm sees the QP's available window.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 2
    needs: [programmable_cc]
  - id: 6.2.2/signal-rtt
    level: must
    role: requester
    statement: An algorithm sees the QP's smoothed and smallest RTT.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 3
    needs: [programmable_cc]
  - id: 6.2.2/signal-target-rate
    level: must
    role: requester
    statement: An algorithm sees the receiver's target rate.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 4
    needs: [programmable_cc]
  - id: 6.2.2/signal-fwnd
    level: must
    role: requester
    statement: An algorithm sees the window of each active flow.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 5
    needs: [programmable_cc]
  - id: 6.2.2/signal-delivered
    level: must
    role: requester
    statement: An algorithm sees how many packets were delivered since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 6
    needs: [programmable_cc]
  - id: 6.2.2/signal-marked
    level: must
    role: requester
    statement: An algorithm sees how many packets were delivered with a mark since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 7
    needs: [programmable_cc]
  - id: 6.2.2/signal-resent
    level: must
    role: requester
    statement: An algorithm sees how many packets were resent since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 8
    needs: [programmable_cc]
  - id: 6.2.2/signal-timeout-resent
    level: must
    role: requester
    statement: An algorithm sees how many packets were resent on a timeout since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 9
    needs: [programmable_cc]
  - id: 6.2.2/signal-elapsed
    level: must
    role: requester
    statement: An algorithm can tell how long ago it last ran.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 10
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-awnd
    level: must
    role: requester
    statement: An algorithm sees each flow's available window or data in flight.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 11
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-marked
    level: must
    role: requester
    statement: An algorithm sees each flow's marked packets since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 12
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-delivered
    level: must
    role: requester
    statement: An algorithm sees each flow's delivered packets since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 13
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-resent
    level: must
    role: requester
    statement: An algorithm sees each flow's resent packets since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 14
    needs: [programmable_cc]
  - id: 6.2.2/signal-mdev
    level: should
    role: requester
    statement: An algorithm sees the QP's RTT deviation.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 15
    needs: [programmable_cc]
  - id: 6.2.2/signal-remaining
    level: should
    role: requester
    statement: An algorithm sees roughly how many packets wait to be sent.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 16
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-rtt
    level: should
    role: requester
    statement: An algorithm sees each flow's smoothed RTT.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 17
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-timeout-resent
    level: should
    role: requester
    statement: An algorithm sees each flow's packets resent on a timeout since it last looked.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 18
    needs: [programmable_cc]
  - id: 6.2.2/signal-qwnd-fraction
    level: may
    role: requester
    statement: An algorithm sees the fraction of QWND.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 19
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-mdev
    level: may
    role: requester
    statement: An algorithm sees each flow's RTT deviation.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 20
    needs: [programmable_cc]
  - id: 6.2.2/signal-flow-ttl
    level: may
    role: requester
    statement: An algorithm sees the TTL with which a flow's packets arrive.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
    row: 21
    needs: [programmable_cc]
  - id: 6.2.3/scratch-state
    level: should
    role: requester
    statement: An algorithm has storage of its own for each QP.
    listed: 9.1 Advanced / Programmable Congestion Control, Internal State
    row: 1
    needs: [programmable_cc]
  - id: 6.2.3/scratch-16-bytes
    level: should
    role: requester
    statement: An algorithm's storage for each QP holds at least 16 bytes.
    listed: 9.1 Advanced / Programmable Congestion Control, Internal State
    row: 2
    needs: [programmable_cc]
  - id: 6.2.3/scratch-time
    level: should
    role: requester
    statement: An algorithm can put the current time into its storage.
    listed: 9.1 Advanced / Programmable Congestion Control, Internal State
    row: 3
    needs: [programmable_cc]
  - id: 6.2.3/algorithm-counters
    level: should
    role: requester
    statement: An algorithm can set counters of its own that software reads.
    listed: 9.1 Advanced / Programmable Congestion Control, Internal State
    row: 4
    needs: [programmable_cc]
