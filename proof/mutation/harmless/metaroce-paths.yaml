- reason: >-
    One part in a million or a thousand of a constant is far inside the packet or the timer slack by which it is judged.
  mutants:
    - "metaroce/congestion/fast_start.py top: 1000000 -> 1000001"
    - "metaroce/congestion/target_rate.py top: 1000000 -> 1000001"
    - "metaroce/congestion/windows.py top: 1000000000 -> 1000000001"
    - "metaroce/congestion/windows.py top: 1000 -> 1001"
    - "metaroce/congestion/target_rate.py RateLimit.update: 8000 -> 8001"
- reason: A timer or an age that ends at its bound or a nanosecond after it cannot be told apart.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.message_posted: connection.clock.now - self._last_ack >= interval -> connection.clock.now - self._last_ack > interval"
    - "metaroce/congestion/fast_start.py FastStart.lasts: connection.clock.now - self._began >= connection.rtt.smoothed -> connection.clock.now - self._began > connection.rtt.smoothed"
    - "metaroce/congestion/target_rate.py FairShare.expect_more: now - next(iter(senders.values())) > SILENCE_NS -> now - next(iter(senders.values())) >= SILENCE_NS"
    - "metaroce/multiport.py Routes.debounced: self._connection.clock.now - since >= self._connection.transport.config.port_debounce_ns -> self._connection.clock.now - since > self._connection.transport.config.port_debounce_ns"
    - "metaroce/congestion/windows.py Windows._claimant: rtt > self._connection.rtt.smoothed -> rtt >= self._connection.rtt.smoothed"
- reason: It moves an edge that chapter 6 puts in both places (the interpretation window-edges).
  mutants:
    - "metaroce/congestion/fast_start.py FastStart._next_flow: flow.fwnd < config.fast_start_burst -> flow.fwnd <= config.fast_start_burst"
    - "metaroce/congestion/windows.py Windows._decrease: self.fraction >= amount -> self.fraction > amount"
    - "metaroce/congestion/windows.py Windows._increase: self.fraction >= PACKET -> self.fraction > PACKET"
    - "metaroce/congestion/windows.py Windows._approach_target: self.qwnd > flow.id * floor -> self.qwnd >= flow.id * floor"
    - "metaroce/congestion/windows.py Windows._approach_target: self.qwnd <= qwnd_max -> self.qwnd < qwnd_max"
    - "metaroce/congestion/windows.py Windows._approach_target: self.qwnd > 2 * qwnd_max -> self.qwnd >= 2 * qwnd_max"
    - "metaroce/congestion/windows.py Windows.desired_rate: connection.backlog.packets < self.qwnd -> connection.backlog.packets <= self.qwnd"
- reason: The value is overwritten before it is read, or is off by a billionth of a packet or by a nanosecond.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.__init__: self._began = 0 -> pass"
    - "metaroce/congestion/fast_start.py FastStart.__init__: 0 -> 1 #2"
    - "metaroce/congestion/target_rate.py FairShare.__init__: 0 -> 1"
    - "metaroce/congestion/windows.py Windows.__init__: 0 -> 1 #3"
    - "metaroce/congestion/windows.py Windows.assign: 0 -> 1"
    - "metaroce/congestion/windows.py Windows._decrease: 0 -> 1"
    - "metaroce/congestion/windows.py Windows._decrease: 0 -> 1 #3"
    - "metaroce/congestion/windows.py Windows.__init__: self.fraction = 0 -> pass"
- reason: With fast start, which the reference has, the first message sets every window to zero again.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.__init__: not self.active -> self.active"
    - "metaroce/congestion/fast_start.py FastStart.__init__: connection.windows.raise_to_minimum() -> pass"
- reason: Only a device without the feature would run it, and the reference has them all.
  mutants:
    - "metaroce/congestion/windows.py Windows.desired_rate: 0 -> 1"
    - "metaroce/transport.py MetaRoce._update_ports: 0 -> 1"
    - "metaroce/multiport.py _wiring: connection.transport.nic.offer.require('multi_port') -> pass"
    - "metaroce/multiport.py _wiring: connection.transport.nic.offer.require('port_wiring') -> pass"
    - "metaroce/multiport.py _wiring: 1 -> 2"
    - "metaroce/multiport.py _wiring: route.local != route.remote -> route.local == route.remote"
- reason: >-
    Section 7.4.1 keeps a reduction from passing QWND_min, and nothing has a smaller window raised to it when fast start
    ends.
  mutants:
    - "metaroce/congestion/fast_start.py FastStart.leave: self._connection.windows.raise_to_minimum() -> pass"
    - "metaroce/congestion/windows.py Windows.raise_to_minimum: self.resize(flow, min(self._config.qwnd_min - self.qwnd, self._config.fwnd_max - flow.f... -> pass"
- reason: At equality the statement changes nothing.
  mutants:
    - "metaroce/congestion/windows.py Windows.raise_to_minimum: self.qwnd >= self._config.qwnd_min -> self.qwnd > self._config.qwnd_min"
    - "metaroce/congestion/programmable.py Signals.note_rtt: sample < self.min_rtt -> sample <= self.min_rtt"
- reason: A setting's default in this table is never read; the QP's configuration holds the value.
  mutants:
    - "metaroce/congestion/programmable.py top: 0 -> 1"
    - "metaroce/congestion/programmable.py top: 0 -> 1 #3"
    - "metaroce/congestion/programmable.py top: 0 -> 1 #4"
    - "metaroce/congestion/programmable.py top: 0 -> 1 #5"
    - "metaroce/congestion/programmable.py top: 1000 -> 1001"
- reason: Only an argument outside its range, or of the wrong shape, would show it; no requirement has those refused.
  mutants:
    - "metaroce/congestion/programmable.py top: 101 -> 102"
    - "metaroce/congestion/programmable.py top: 1001 -> 1002"
    - "metaroce/congestion/programmable.py top: 1001 -> 1002 #2"
    - "metaroce/congestion/programmable.py top: 2001 -> 2002"
    - "metaroce/congestion/programmable.py top: 1 -> 2"
    - "metaroce/congestion/programmable.py top: 40 -> 41"
    - "metaroce/congestion/programmable.py top: 1 -> 2 #2"
    - "metaroce/congestion/programmable.py top: 16 -> 17"
    - "metaroce/congestion/programmable.py write: check_settings(OUTPUTS, values, connection.transport.nic.offer) -> pass"
    - "metaroce/congestion/programmable.py write: len(fwnd) > connection.sender.flow_limit or any((size not in range(config.fwnd_max + 1)... -> len(fwnd) > connection.sender.flow_limit and any((size not in range(config.fwnd_max + 1..."
    - "metaroce/congestion/programmable.py write: 1 -> 2"
    - "metaroce/calls.py _cc_scratch: len(words) > len(scratch) or any((word not in range(1 << 32) for word in words)) -> len(words) > len(scratch) and any((word not in range(1 << 32) for word in words))"
    - "metaroce/calls.py _cc_scratch: 1 -> 2"
    - "metaroce/calls.py _cc_scratch: 32 -> 33"
    - "metaroce/multiport.py _wiring: not isinstance(remotes, list) or len(remotes) != len(paths) or any((n not in range(MOST... -> not isinstance(remotes, list) and len(remotes) != len(paths) and any((n not in range(MO..."
    - "metaroce/multiport.py _wiring: True -> False"
    - "metaroce/multiport.py top: 16 -> 17"
- reason: Section 6.2.3 gives the scratch state a least size and no initial value.
  mutants:
    - "metaroce/congestion/programmable.py Signals.__init__: 0 -> 1 #2"
    - "metaroce/congestion/programmable.py Signals.__init__: scratch_bytes // 4 -> scratch_bytes * 4"
- reason: QWND_max follows at the next ack, and only an ack moves the window toward it (section 6.3.3).
  mutants:
    - "metaroce/congestion/programmable.py write: connection.windows.limit.update() -> pass"
    - "metaroce/congestion/target_rate.py RateLimit.hear: self.update() -> pass"
    - "metaroce/congestion/target_rate.py RateLimit.ports_changed: self.update() -> pass"
- reason: No link of the reference comes near this ceiling.
  mutants:
    - "metaroce/congestion/target_rate.py FairShare.__init__: 65535 -> 65536"
- reason: >-
    When to activate a flow is left to the implementation (section 7.4), and flows still come into use as the window
    grows.
  mutants:
    - "metaroce/congestion/windows.py Windows.resize: self._active_flows += (flow.fwnd + packets > 0) - (flow.fwnd > 0) -> self._active_flows -= (flow.fwnd + packets > 0) - (flow.fwnd > 0)"
    - "metaroce/congestion/windows.py Windows.resize: flow.fwnd + packets > 0 -> flow.fwnd + packets >= 0"
    - "metaroce/congestion/windows.py Windows.resize: flow.fwnd + packets -> flow.fwnd - packets"
    - "metaroce/congestion/windows.py Windows.resize: 0 -> 1"
    - "metaroce/congestion/windows.py Windows.resize: flow.fwnd > 0 -> flow.fwnd >= 0"
    - "metaroce/congestion/windows.py Windows.resize: 0 -> 1 #2"
    - "metaroce/congestion/windows.py Windows.__init__: 0 -> 1"
    - "metaroce/congestion/windows.py Windows._activate: self._connection.limits['average_window'] * (self._active_flows + 1) < self.qwnd -> self._connection.limits['average_window'] * (self._active_flows + 1) <= self.qwnd"
    - "metaroce/congestion/windows.py Windows._activate: self._connection.limits['average_window'] * (self._active_flows + 1) -> self._connection.limits['average_window'] // (self._active_flows + 1)"
    - "metaroce/congestion/windows.py Windows._activate: self._active_flows + 1 -> self._active_flows - 1"
    - "metaroce/congestion/windows.py Windows._activate: 1 -> 2"
    - "metaroce/congestion/windows.py Windows._activate: asking.fwnd < self._config.fwnd_max -> asking.fwnd <= self._config.fwnd_max"
- reason: Section 6.1.2 lets the implementation give an increase to any flow, so also to one whose bootstrap is over.
  mutants:
    - "metaroce/congestion/windows.py Windows._congested: self._bootstrapping = None -> pass"
    - "metaroce/congestion/windows.py Windows._claimant: chosen.fwnd + 1 >= min(config.fast_start_burst, config.fwnd_max) -> chosen.fwnd + 1 > min(config.fast_start_burst, config.fwnd_max)"
    - "metaroce/congestion/windows.py Windows._claimant: chosen.fwnd + 1 -> chosen.fwnd - 1"
- reason: Section 8.5.6 moves the data of a refused flow, and says nothing of its window.
  mutants:
    - "metaroce/congestion/windows.py Windows.hand_over: min(self._sender.flows[:self._sender.flow_limit], key=lambda other: other.fwnd) -> max(self._sender.flows[:self._sender.flow_limit], key=lambda other: other.fwnd)"
    - "metaroce/congestion/windows.py Windows.hand_over: self.resize(heir, min(flow.fwnd, self._config.fwnd_max - heir.fwnd)) -> pass"
- reason: Section 6.1.2 accepts other methods of telling whether a flow is window limited.
  mutants:
    - "metaroce/congestion/windows.py Windows.ack_arrived: pending and flow.awnd <= 0 -> pending or flow.awnd <= 0"
    - "metaroce/congestion/windows.py Windows.ack_arrived: 0 -> 1"
- reason: Less than a packet stays in the fraction, or more where no flow may claim it, which section 6.1.2 allows.
  mutants:
    - "metaroce/congestion/windows.py Windows._decrease: self.fraction = 0 -> pass"
    - "metaroce/congestion/windows.py Windows._decrease: self.fraction = 0 -> pass #2"
    - "metaroce/congestion/windows.py Windows._increase: 2 -> 3"
- reason: Loss is not among the ways out of fast start in section 6.1.3.
  mutants:
    - "metaroce/congestion/windows.py Windows.lost: self._connection.fast_start.leave() -> pass"
- reason: Another hash or another walk through the usable ports spreads flows as evenly (sections 7.5.3 and 7.5.4).
  mutants:
    - "metaroce/multiport.py Routes.__init__: 4 -> 5"
    - "metaroce/multiport.py Routes.__init__: 0 -> 1"
    - "metaroce/multiport.py Routes.home: lap + place -> lap - place"
    - "metaroce/multiport.py Routes.alternative: self._failovers += 1 -> self._failovers -= 1"
    - "metaroce/multiport.py Routes.alternative: 1 -> 2"
    - "metaroce/multiport.py Routes.alternative: self._base // len(self.local_ports) - self._failovers -> self._base // len(self.local_ports) + self._failovers"
    - "metaroce/multiport.py Routes.alternative: self._base // len(self.local_ports) -> self._base * len(self.local_ports)"
- reason: An ack may take its ports from the packet that it answers (section 7.3.1), even where that port is drained.
  mutants:
    - "metaroce/multiport.py Routes.way_back: self._connection.transport.ready_ports >> way.port.index & 1 -> self._connection.transport.ready_ports >> way.port.index | 1"
- reason: Flows are rerouted when none has to move, which changes nothing.
  mutants:
    - "metaroce/multiport.py Routes.learn: False -> True"
- reason: Section 7.2 leaves the order among ready flows open.
  mutants:
    - "metaroce/sending/sender.py Sender._ready_flow: flows.append(flows.pop(place)) -> pass"
- reason: >-
    Section 5.4 has the migration limit both reached and exceeded, and does not say that its count starts again.
  mutants:
    - "metaroce/sending/timeouts.py Timeouts._try_another_path: flow.entropy_changes > config.port_migration_limit -> flow.entropy_changes >= config.port_migration_limit"
    - "metaroce/sending/timeouts.py Timeouts._try_another_path: flow.entropy_changes = 0 -> pass"
    - "metaroce/sending/timeouts.py Timeouts._try_another_path: 0 -> 1 #2"
- reason: Entropy values still come from a counter over the ephemeral ports (section 7.1).
  mutants:
    - "metaroce/transport.py MetaRoce.fresh_entropy: self._entropy + 1 -> self._entropy - 1"
    - "metaroce/transport.py MetaRoce.fresh_entropy: 1 -> 2 #2"
- reason: QWND_max stays as it is while hints are 0, and an algorithm may be shown the raw field (sections 6.2.2, 8.5.8).
  mutants:
    - "metaroce/congestion/target_rate.py RateLimit.hear: rate_hint and rate_hint != self.target_gbps -> rate_hint or rate_hint != self.target_gbps"
- reason: Section 6.1.3 does not say whether an ack that leaves fast start running also moves the window.
  mutants:
    - "metaroce/congestion/windows.py Windows.acknowledged: return -> pass"
- reason: >-
    A port's debounce then counts from the last report that it is not ready, and the specification sets no upper bound.
  mutants:
    - "metaroce/multiport.py Routes.learn: before & bit -> before | bit"
- reason: Any entropy values will do, as long as they differ.
  mutants:
    - "metaroce/transport.py MetaRoce.fresh_entropy: 1 -> 2"
