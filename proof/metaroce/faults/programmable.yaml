- name: programmed-epsilon-dropped
  summary: What an algorithm writes to epsilon is lost.
  breaks: 6.2.1/program-epsilon
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: name == "epsilon" or connection.change(name, value)

- name: programmed-beta-dropped
  summary: What an algorithm writes to beta is lost.
  breaks: 6.2.1/program-beta
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: name == "beta_permille" or connection.change(name, value)

- name: programmed-lambda-dropped
  summary: What an algorithm writes to lambda is lost.
  breaks: 6.2.1/program-lambda
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: name == "lambda_permille" or connection.change(name, value)

- name: programmed-omega-dropped
  summary: What an algorithm writes to omega is lost.
  breaks: 6.2.1/program-omega
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: name == "omega_ns" or connection.change(name, value)

- name: programmed-epsilon-never-zero
  summary: An epsilon of 0 reads back as 0 and acts as 1.
  breaks: 6.2.1/program-epsilon
  edits:
    - file: metaroce/congestion/windows.py
      old: min(self._config.epsilon, self.qwnd)
      new: min(self._config.epsilon or 1, self.qwnd)

- name: programmed-for-all-qps
  summary: An algorithm's parameter changes on every QP.
  breaks: 6.2.1/program-beta
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: |-
        for qp in connection.transport.qps.values():
                    qp.connection.change(name, value)

- name: reduction-cannot-be-disabled
  summary: A beta of 0 acts as an eighth.
  breaks: 6.2/program-no-reduction
  edits:
    - file: metaroce/congestion/windows.py
      old: permille * PERMILLE
      new: max(125, permille) * PERMILLE

- name: programmed-windows-dropped
  summary: Windows that an algorithm writes are lost.
  breaks: 6.2.1/program-windows
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.windows.assign(fwnd)
      new: pass

- name: rate-limit-has-no-effect
  summary: The rate limit reads back and paces nothing.
  breaks: 6.2.1/program-rate-limit
  edits:
    - file: metaroce/sending/sender.py
      old: 'if config.rate_limit_gbps:'
      new: 'if False:'

- name: qwnd-signal-is-cap
  summary: QWND reads as QWND_max.
  breaks: 6.2.2/signal-qwnd
  edits:
    - file: metaroce/congestion/programmable.py
      old: '"qwnd": windows.qwnd'
      new: '"qwnd": windows.limit.qwnd_max'

- name: awnd-signal-is-in-flight
  summary: The QP's available window reads as its packets in flight.
  breaks: 6.2.2/signal-awnd
  edits:
    - file: metaroce/congestion/programmable.py
      old: sum(flow["awnd"] for
      new: sum(flow["fwnd"] - flow["awnd"] for

- name: srtt-signal-is-last-sample
  summary: The smoothed RTT reads as the latest sample.
  breaks: 6.2.2/signal-rtt
  edits:
    - file: metaroce/congestion/programmable.py
      old: round(connection.rtt.smoothed)
      new: connection.rtt.latest

- name: min-rtt-signal-is-first-sample
  summary: The minimum RTT never falls.
  breaks: 6.2.2/signal-rtt
  edits:
    - file: metaroce/congestion/programmable.py
      old: sample < self.min_rtt or not
      new: not

- name: target-rate-signal-stuck
  summary: The target rate reads as the link rate.
  breaks: 6.2.2/signal-target-rate
  edits:
    - file: metaroce/congestion/programmable.py
      old: windows.limit.target_gbps
      new: windows.limit.capacity_gbps

- name: fwnd-signal-misses-last-flow
  summary: The last flow is left out of the list.
  breaks: 6.2.2/signal-fwnd
  edits:
    - file: metaroce/congestion/programmable.py
      old: '"flows": flows,'
      new: '"flows": flows[:-1] or flows,'

- name: counts-not-cleared
  summary: Reading does not clear the counts.
  breaks: 6.2.2/signal-delivered
  edits:
    - file: metaroce/congestion/programmable.py
      old: flow.traffic, Traffic()
      new: flow.traffic, flow.traffic

- name: marked-signal-counts-acks
  summary: Marked acks are counted, not marked packets.
  breaks: 6.2.2/signal-marked
  edits:
    - file: metaroce/congestion/windows.py
      old: delivered_marked += marked
      new: delivered_marked += bool(marked)

- name: flow-delivered-signal-counts-acks
  summary: A flow's acks are counted, not its packets.
  breaks: 6.2.2/signal-flow-delivered
  edits:
    - file: metaroce/congestion/windows.py
      old: flow.traffic.delivered += delivered
      new: flow.traffic.delivered += 1

- name: flow-marked-signal-on-flow-0
  summary: All marks are booked to flow 0.
  breaks: 6.2.2/signal-flow-marked
  edits:
    - file: metaroce/congestion/windows.py
      old: flow.traffic.delivered_marked
      new: self._sender.flows[0].traffic.delivered_marked

- name: resent-signal-misses-timeouts
  summary: Only resends after a SACK are counted.
  breaks: 6.2.2/signal-resent
  edits:
    - file: metaroce/sending/sender.py
      old: flow.traffic.retransmitted += 1
      new: flow.traffic.retransmitted += cause is Cause.SACK

- name: flow-resent-signal-on-flow-0
  summary: All resends are booked to flow 0.
  breaks: 6.2.2/signal-flow-resent
  edits:
    - file: metaroce/sending/sender.py
      old: flow.traffic.retransmitted += 1
      new: self.flows[0].traffic.retransmitted += 1

- name: timeout-signal-counts-all
  summary: Resends after a SACK count as timeouts too.
  breaks: 6.2.2/signal-timeout-resent
  edits:
    - file: metaroce/sending/sender.py
      old: connection.counts["sack_retransmissions"] += 1
      new: |-
        connection.counts["sack_retransmissions"] += 1
                    flow.traffic.retransmitted_by_timeout += 1

- name: elapsed-signal-never-restarts
  summary: The time since the last evaluation runs from the connection.
  breaks: 6.2.2/signal-elapsed
  edits:
    - file: metaroce/congestion/programmable.py
      old: now - signals.evaluated_at, now
      new: now - signals.evaluated_at, signals.evaluated_at

- name: flow-awnd-signal-is-fwnd
  summary: A flow's available window reads as its whole window.
  breaks: 6.2.2/signal-flow-awnd
  edits:
    - file: metaroce/congestion/programmable.py
      old: '"awnd": flow.awnd'
      new: '"awnd": flow.fwnd'

- name: scratch-of-12-bytes
  summary: The last word of the scratch state is not kept.
  breaks: 6.2.3/scratch-16-bytes
  edits:
    - file: metaroce/calls.py
      old: 'scratch[: len(words)] = words'
      new: 'scratch[: min(3, len(words))] = words[:3]'

- name: mdev-signal-is-srtt
  summary: The deviation that an algorithm reads is the smoothed RTT.
  breaks: 6.2.2/signal-mdev
  edits:
    - file: metaroce/congestion/programmable.py
      old: round(connection.rtt.mdev)
      new: round(connection.rtt.smoothed)

- name: remaining-signal-counts-bytes
  summary: What remains to be sent is given in bytes.
  breaks: 6.2.2/signal-remaining
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.backlog.packets
      new: connection.backlog.packets * connection.config.mtu

- name: flow-rtt-signal-is-the-qps
  summary: Every flow shows the QP's smoothed RTT.
  breaks: 6.2.2/signal-flow-rtt
  edits:
    - file: metaroce/congestion/programmable.py
      old: '[_read_flow(flow) for'
      new: '[_read_flow(flow) | {"srtt_ns": round(connection.rtt.smoothed)} for'

- name: flow-timeout-signal-on-flow-0
  summary: All resends after a timeout are put down to flow 0.
  breaks: 6.2.2/signal-flow-timeout-resent
  edits:
    - file: metaroce/sending/sender.py
      old: flow.traffic.retransmitted_by_timeout
      new: self.flows[0].traffic.retransmitted_by_timeout

- name: ttl-signal-stuck
  summary: A flow's inbound TTL always reads 64.
  breaks: 6.2.2/signal-flow-ttl
  edits:
    - file: metaroce/congestion/programmable.py
      old: flow.inbound_ttl
      new: '64'

- name: scratch-shared-by-qps
  summary: All QPs have one scratch state.
  breaks: 6.2.3/scratch-state
  edits:
    - file: metaroce/calls.py
      old: _tag(transport, qp).qp.connected().signals.scratch
      new: next(iter(transport.qps.values())).connected().signals.scratch

- name: clock-signal-in-microseconds
  summary: The clock that an algorithm reads counts microseconds.
  breaks: 6.2.3/scratch-time
  edits:
    - file: metaroce/congestion/programmable.py
      old: '"now_ns": now,'
      new: '"now_ns": now // 1000,'

- name: telemetry-of-32-counters
  summary: The upper half of the telemetry counters aliases the lower.
  breaks: 6.2.3/algorithm-counters
  edits:
    - file: metaroce/calls.py
      old: transport.telemetry[index] = value
      new: transport.telemetry[index % 32] = value

- name: rate-limit-in-bytes
  summary: The rate limiter takes its bits for bytes, and is eight times too slow.
  breaks: 6.2.1/program-rate-limit
  edits:
    - file: metaroce/sending/sender.py
      old: 8 * len(frame) //
      new: 64 * len(frame) //

- name: fwnd-max-cannot-be-programmed
  summary: A window of just FWND_max is refused.
  breaks: 6.2.1/program-windows
  edits:
    - file: metaroce/congestion/programmable.py
      old: range(config.fwnd_max + 1)
      new: range(config.fwnd_max)

- name: fast-start-overrides-programmed-windows
  summary: Fast start goes on opening windows that an algorithm has written.
  breaks: 6.2.1/program-windows
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.fast_start.leave()
      new: pass

- name: failed-tag-counted-as-waiting
  summary: A failed tag's unsent packets stay in the count of those that wait.
  breaks: 6.2.2/signal-remaining
  caught_by: requester/flush/failed-tag-leaves-nothing-to-send
  edits:
    - file: metaroce/sending/backlog.py
      old: 'self.connection.backlog.packets -= sum('
      new: 'sum('
