# Whole congestion algorithms. Section 6 requires the baseline, so the first two hand over to it when advanced_cc is off.
- name: delay-based
  summary: >-
    An algorithm like Swift ignores marks, grows below a target delay and cuts all flows once in a round trip above it.
    Under the baseline, the flow with the shortest RTT takes each increase.
  conflicts: [rate-based, one-update-for-each-ack, one-claim-for-each-ack]
  edits:
    - &offered
      file: metaroce/offer.py
      old: PARAMETERS = {
      new: |-
        FEATURES |= {"advanced_cc"}
        PARAMETERS = {
    - &in-control
      file: metaroce/config.py
      old: 'skip_high_rtt: bool = False'
      new: |-
        skip_high_rtt: bool = False
            advanced_cc: bool = True
    - &can-be-set
      file: metaroce/config.py
      old: '("skip_high_rtt", '
      new: '("skip_high_rtt", "advanced_cc", '
    - file: metaroce/congestion/windows.py
      old: 'if marked:'
      new: |-
        if self._config.advanced_cc:
                    target = 1.25 * (self._connection.signals.min_rtt or rtt) + 4000 / self.qwnd**0.5
                    if rtt > target:
                        return self._cut(max(0.5, 1 - 0.8 * (rtt - target) / rtt))
                    return [self._increase(flow, rtt) for _ in range(4 * delivered * window_limited)]
                if marked:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, packets, self._config.lambda_permille)
      new: |-
        if self._config.advanced_cc:
                        return self._cut(0.5)
                    self._congested(flow, packets, self._config.lambda_permille)

            next_cut = 0

            def _cut(self, factor):
                now = self._connection.clock.now
                if now >= self.next_cut:
                    self.next_cut = now + self._connection.rtt.smoothed
                    for _ in range(self.qwnd - max(self._config.qwnd_min, int(self.qwnd * factor))):
                        self.resize(max(self._sender.flows, key=lambda flow: flow.fwnd), -1)
    - file: metaroce/congestion/windows.py
      old: 'if flow.fwnd >= config.fwnd_max or ('
      new: |-
        heard = [other for other in self._sender.flows if 0 < other.fwnd < config.fwnd_max and other.una]
                fastest = min(heard or [flow], key=lambda other: (other.rtt.smoothed, other.fwnd))
                if fastest is not flow and fastest.rtt.smoothed <= rtt:
                    return fastest
                if flow.fwnd >= config.fwnd_max or (

- name: rate-based
  summary: >-
    An algorithm like DCQCN keeps a rate, and writes the windows from it once in a round trip. Under the baseline too,
    a limiter holds the QP to a quarter more than QWND in each RTT, as 6.2.1 describes.
  conflicts: [paced-window]
  edits:
    - *offered
    - *in-control
    - *can-be-set
    - file: metaroce/congestion/windows.py
      old: 'if marked:'
      new: |-
        if self._config.advanced_cc:
                    return self._follow_rate(marked)
                if marked:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, packets, self._config.lambda_permille)
      new: |-
        if self._config.advanced_cc:
                        return self._follow_rate(packets)
                    self._congested(flow, packets, self._config.lambda_permille)

            rate = goal = signals = next_turn = 0
            alpha = 1

            def _follow_rate(self, signals):
                config, now, rtt = self._config, self._connection.clock.now, max(1, self._connection.rtt.smoothed)
                self.signals += signals
                if now < self.next_turn:
                    return
                self.rate = self.rate or self.qwnd / rtt
                self.alpha += (bool(self.signals) - self.alpha) / 16
                if self.signals:
                    self.goal, self.rate = self.rate, self.rate * (1 - self.alpha / 2)
                else:
                    self.goal = min(max(self.goal, self.rate) + 8 / rtt, self.limit.qwnd_max / rtt)
                    self.rate = (self.rate + self.goal) / 2
                self.signals, self.next_turn = 0, now + rtt
                wanted = max(config.qwnd_min, min(round(self.rate * rtt), self.limit.qwnd_max))
                flows = list(map(self._sender.flow, range(min(self._sender.flow_limit, wanted // 4 + 1))))
                while self.qwnd > wanted:
                    self.resize(max(self._sender.flows, key=lambda flow: flow.fwnd), -1)
                flows = [flow for flow in flows if flow.una or not flow.outstanding]
                while self.qwnd < wanted and (open_flows := [flow for flow in flows if flow.fwnd < config.fwnd_max]):
                    self.resize(min(open_flows, key=lambda flow: flow.fwnd), 1)
    - file: metaroce/sending/sender.py
      old: 'if config.rate_limit_gbps:'
      new: |-
        if not config.rate_limit_gbps and connection.rtt.measured and not connection.fast_start.active:
                    self._limiter.start(int(connection.rtt.smoothed / (1.25 * max(1, connection.windows.qwnd))))
                if config.rate_limit_gbps:

- name: integer-numerator
  summary: >-
    The fraction is a whole numerator over QWND, as 6.1.1 stores it, so a reduction is rounded down and at a small
    window may be none.
  edits:
    - file: metaroce/congestion/windows.py
      old: self._decrease(flow, permille * PERMILLE)
      new: self._decrease(flow, permille * self.qwnd // 1000 * PACKET // self.qwnd)
    - file: metaroce/congestion/windows.py
      old: self.qwnd += packets
      new: |-
        self.qwnd += packets
                if self.qwnd > 0 < self.qwnd - packets:
                    self.fraction = self.fraction * (self.qwnd - packets) // self.qwnd

- name: cap-from-every-eighth-packet
  summary: QWND_max has an RTT of its own, sampled at every eighth packet of each flow, as 6.3.2 has it.
  conflicts: [cap-from-minimum-rtt]
  edits:
    - file: metaroce/congestion/windows.py
      old: flow.traffic.delivered += delivered
      new: |-
        flow.traffic.delivered += delivered
                sampled = range(flow.nxt - len(flow.outstanding) - delivered, flow.nxt - len(flow.outstanding))
                self.limit.samples += [rtt for number in sampled if number % 8 == 0]
    - file: metaroce/congestion/target_rate.py
      old: self.target_gbps = 0
      new: |-
        self.target_gbps = self.rtt = 0
                self.samples = []
    - file: metaroce/sending/acks.py
      old: windows.limit.update()
      new: |-
        while windows.limit.samples:
                sample, mean = windows.limit.samples.pop(), windows.limit.rtt
                windows.limit.rtt = mean + (sample - mean) / 2**connection.config.alpha_qp_shift if mean else sample
            windows.limit.update()
    - file: metaroce/congestion/target_rate.py
      old: (rtt.smoothed + config.omega_ns)
      new: ((self.rtt or rtt.smoothed) + config.omega_ns)

- name: waits-for-the-qp-window
  summary: No flow sends while the QP's available window is not positive, as 7.2 allows.
  edits:
    - file: metaroce/sending/sender.py
      old: flows = self.on_port[port]
      new: flows = self.on_port[port] if sum(flow.awnd for flow in self.flows) > 0 else []

- name: unclaimed-increase-is-kept
  summary: While no flow may claim an increase, the fraction goes on growing, as 6.1.2 allows.
  edits:
    - file: metaroce/congestion/windows.py
      old: min(self.fraction + share, 2 * PACKET)
      new: self.fraction + share

- name: fast-start-whenever-idle
  summary: Every message on an idle QP begins in fast start, as the entry rule of 6.1.3 reads by itself.
  edits:
    - file: metaroce/congestion/fast_start.py
      old: (self.active or rested) and
      new: '"fast_start" in connection.features and'

- name: fast-start-ends-with-the-data
  summary: Fast start ends when the data runs out, which 6.1.3 permits and advises against.
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'def sent(self) -> None:'
      new: |-
        def sent(self) -> None:
                if not self._connection.backlog.packets:
                    self.leave()

- name: fast-start-leaves-a-small-window
  summary: A window that fast start leaves below QWND_min has to grow by itself.
  # Together they leave a window of one packet, in which a refused request blocks the responses that 4.2.2 demands.
  conflicts: [fast-start-whenever-idle]
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self._connection.windows.raise_to_minimum()
      new: self._connection.windows.qwnd or self._connection.windows.raise_to_minimum()

- name: target-rate-by-firmware
  summary: Firmware counts the senders every 100 microseconds.
  edits:
    - file: metaroce/congestion/target_rate.py
      old: senders = len(self._last_heard) + (connection not in self._last_heard)
      new: |-
        if self._clock.now >= getattr(self, "next_count", 0):
                    self.senders, self.next_count = max(1, len(self._last_heard)), self._clock.now + 100_000
                senders = self.senders

- name: coarse-registers
  summary: An algorithm's omega is kept in whole microseconds, and its clock has 32 bits and soon wraps.
  conflicts: [fewest-signals]
  edits:
    - file: metaroce/congestion/programmable.py
      old: connection.change(name, value)
      new: connection.change(name, value // 1000 * 1000 if name == "omega_ns" else value)
    - file: metaroce/congestion/programmable.py
      old: '"now_ns": now,'
      new: '"now_ns": now - 250_000 & 0xFFFF_FFFF,'

- name: one-claim-for-each-ack
  summary: Beyond slow start an ack opens a window by one packet at most, and the rest waits in the fraction, as 6.1.2 allows.
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if window_limited:'
      new: |-
        self.before_ack = self.qwnd
                if window_limited:
    - file: metaroce/congestion/windows.py
      old: 'self.fraction = min(self.fraction + share, 2 * PACKET)'
      new: |-
        self.fraction = min(self.fraction + share, max(2, self.limit.qwnd_max - self.qwnd) * PACKET)
                if self.qwnd > self.before_ack and self._config.epsilon <= self.qwnd:
                    return

- name: sack-resends-wait-for-window
  summary: A resend that a SACK calls for waits until the packets still in the network are fewer than the flow's window.
  edits:
    - file: metaroce/sending/sender.py
      old: 'for fsn in flow.due:'
      new: |-
        full = len(flow.outstanding) - len(flow.due) >= max(1, flow.fwnd)
                        for fsn in [fsn for fsn, cause in flow.due.items() if not full or cause is not Cause.SACK]:
