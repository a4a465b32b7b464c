- name: epsilon-setting-ignored
  summary: The device-wide epsilon is accepted and has no effect.
  breaks: 6.1.2/configure-epsilon
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "epsilon"})'

- name: beta-setting-ignored
  summary: The device-wide beta_permille is accepted and has no effect.
  breaks: 6.1.2/configure-beta
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "beta_permille"})'

- name: lambda-setting-ignored
  summary: The device-wide lambda_permille is accepted and has no effect.
  breaks: 6.1.2/configure-lambda
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "lambda_permille"})'

- name: qwnd-min-setting-ignored
  summary: The device-wide qwnd_min is accepted and has no effect.
  breaks: 6.1.2/configure-qwnd-min
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "qwnd_min"})'

- name: fwnd-max-setting-ignored
  summary: The device-wide fwnd_max is accepted and has no effect.
  breaks: 6.1.1/configure-fwnd-max
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "fwnd_max"})'

- name: epsilon-of-qp-ignored
  summary: A QP's own epsilon is accepted, and the device's is used.
  breaks: 6.1.2/configure-epsilon-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "epsilon"})'

- name: epsilon-of-four-bits
  summary: Only the low four bits of epsilon are kept.
  breaks: 6.1.2/configure-epsilon
  edits:
    - file: metaroce/congestion/windows.py
      old: min(self._config.epsilon, self.qwnd)
      new: min(self._config.epsilon & 15, self.qwnd)

- name: increase-for-each-ack
  summary: An ack adds one share however many packets it covers.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: range(delivered - marked)
      new: range(min(1, delivered - marked))

- name: increase-on-repeated-acks
  summary: An ack that covers nothing new adds a share too.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: range(delivered - marked)
      new: range(max(delivered - marked, not marked))
    - file: metaroce/sending/acks.py
      old: elif ack.max_fsn < flow.una or
      new: elif ack.max_fsn < flow.una - 1 or

- name: increase-for-each-flow
  summary: Every flow runs its own additive increase.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: min(self._config.epsilon, self.qwnd) // self.qwnd
      new: min(self._config.epsilon, flow.fwnd or 1) // (flow.fwnd or 1)

- name: increase-when-idle
  summary: The window grows although it is not being used.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if window_limited:'
      new: 'if True:'

- name: increase-past-qwnd-max
  summary: Growth goes on to twice QWND_max, and nothing brings it back.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if self.qwnd >= self.limit.qwnd_max:'
      new: 'if self.qwnd >= 2 * self.limit.qwnd_max:'
    - file: metaroce/congestion/windows.py
      old: 'if self.qwnd > self.limit.qwnd_max:'
      new: 'if self.qwnd > 2 * self.limit.qwnd_max:'

- name: slow-start-unbounded
  summary: A large epsilon adds two packets for each one acked.
  breaks: 6.1.2/slow-start-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: self.resize(claimant, 1)
      new: self.resize(claimant, 1 + (self._config.epsilon > 2 * self.qwnd))

- name: marks-ignored
  summary: CNP is not acted on.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if marked:'
      new: 'if False:'

- name: cnp-read-as-flag
  summary: An ack with any marks counts as one mark.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, marked,
      new: self._congested(flow, 1,

- name: cnp-of-three-bits
  summary: The top bit of CNP is dropped.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/sending/acks.py
      old: len(delivered), ack.cnp,
      new: len(delivered), ack.cnp & 7,

- name: cnp-taints-whole-ack
  summary: One mark counts for every packet that its ack covers.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, marked,
      new: self._congested(flow, delivered,

- name: cnp-ignored-in-sacks
  summary: Only a plain ack has its CNP read.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/sending/acks.py
      old: len(delivered), ack.cnp,
      new: len(delivered), 0 if ack.status else ack.cnp,

- name: marks-fall-on-widest-flow
  summary: A mark shrinks the widest flow, whichever was marked.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, marked,
      new: 'self._congested(max(self._sender.flows, key=lambda other: (other is not flow, other.fwnd)), marked,'

- name: loss-costs-nothing
  summary: Loss leaves the window alone.
  breaks: 6.1.2/loss-reduces-window
  edits:
    - file: metaroce/sending/acks.py
      old: connection.windows.lost(flow, lost)
      new: pass

- name: timeout-costs-nothing
  summary: Only loss that a SACK shows shrinks the window.
  breaks: 6.1.2/loss-reduces-window
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.windows.lost(flow, lost)
      new: pass

- name: loss-counted-as-one
  summary: Many lost packets count as one.
  breaks: 6.1.2/loss-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, packets, self._config.lambda_permille)
      new: self._congested(flow, 1, self._config.lambda_permille)

- name: loss-costs-beta
  summary: Loss takes off beta instead of lambda.
  breaks: 6.1.2/configure-lambda
  edits:
    - file: metaroce/congestion/windows.py
      old: packets, self._config.lambda_permille
      new: packets, self._config.beta_permille

- name: window-below-minimum
  summary: Reductions go one packet below QWND_min.
  breaks: 7.4.1/qwnd-floor
  edits:
    - file: metaroce/congestion/windows.py
      old: 'elif self.qwnd <= self._config.qwnd_min:'
      new: 'elif self.qwnd <= max(1, self._config.qwnd_min - 1):'

- name: last-flow-emptied
  summary: Marks can take the last flow to zero, and the QP stalls.
  breaks: 7.4.1/last-flow-stays-active
  edits:
    - file: metaroce/congestion/windows.py
      old: 'elif self.qwnd <= self._config.qwnd_min:'
      new: 'elif self.qwnd <= self._config.qwnd_min > 1:'

- name: flows-never-emptied
  summary: Every flow keeps a window of one packet.
  breaks: 6.1.2/zero-window-deactivates
  edits:
    - file: metaroce/congestion/windows.py
      old: 'elif flow.fwnd == 0:'
      new: 'elif flow.fwnd <= 1:'

- name: hole-stalls-flow
  summary: Selectively acked packets go on filling the window.
  breaks: 6.1.1/sacked-frees-window
  edits:
    - file: metaroce/sending/flow.py
      old: self.fwnd - len(self.outstanding)
      new: self.fwnd - (self.nxt - self.una)

- name: one-beyond-window
  summary: A flow sends while its available window is zero.
  breaks: 7.2/send-within-window
  edits:
    - file: metaroce/sending/sender.py
      old: if flow.awnd > 0 and
      new: if flow.fwnd and flow.awnd >= 0 and

- name: slow-flow-not-skipped
  summary: The setting to skip flows with a high RTT does nothing.
  breaks: 6.1.2/skip-high-rtt
  edits:
    - file: metaroce/congestion/windows.py
      old: config.skip_high_rtt and rtt >
      new: False and rtt >

- name: slow-flow-always-skipped
  summary: Skipping cannot be switched off.
  breaks: 6.1.2/skip-high-rtt
  edits:
    - file: metaroce/congestion/windows.py
      old: config.skip_high_rtt and rtt > self._connection.rtt.smoothed
      new: rtt > 1.2 * self._connection.rtt.smoothed

- name: no-bootstrap
  summary: A new flow gets one packet of window and no more.
  breaks: 6.1.2/bootstrap-claims-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: None if grown else chosen
      new: None

- name: fwnd-max-off-by-one
  summary: A flow grows one packet past FWND_max.
  breaks: 6.1.1/fwnd-max-64
  edits:
    - file: metaroce/congestion/windows.py
      old: if flow.fwnd >= config.fwnd_max or
      new: if flow.fwnd > config.fwnd_max or

- name: fwnd-of-seven-bits
  summary: A flow window stops at 127.
  breaks: 6.1.1/fwnd-max-128
  edits:
    - file: metaroce/congestion/windows.py
      old: if flow.fwnd >= config.fwnd_max or
      new: if flow.fwnd >= min(127, config.fwnd_max) or

- name: fwnd-max-256-refused
  summary: FWND_max has eight bits.
  breaks: 6.1.1/fwnd-max-256
  edits:
    - file: metaroce/config.py
      old: '"fwnd_max": _closed(1, 256)'
      new: '"fwnd_max": _closed(1, 255)'

- name: qwnd-min-hits-uncounted
  summary: The counter of stopped reductions stays at zero.
  breaks: 9.1/count-qwnd-min-hits
  edits:
    - file: metaroce/congestion/windows.py
      old: self._counts["qwnd_min_hits"] += 1
      new: pass

- name: qwnd-max-hits-counted-twice
  summary: The counter of stopped increases goes up by two.
  breaks: 9.1/count-qwnd-max-hits
  edits:
    - file: metaroce/congestion/windows.py
      old: self._counts["qwnd_max_hits"] += 1
      new: self._counts["qwnd_max_hits"] += 2

- name: qwnd-max-hits-missing
  summary: The device has no counter of stopped increases.
  breaks: 9.1/count-qwnd-max-hits
  edits:
    - file: metaroce/counters.py
      old: '"qwnd_min_hits", "qwnd_max_hits",'
      new: '"qwnd_min_hits",'

- name: resends-not-ect
  summary: Retransmissions leave as Not-ECT.
  breaks: 6.1/data-is-ect0
  edits:
    - file: metaroce/sending/sender.py
      old: config.data_dscp, ECT_0,
      new: config.data_dscp, 0 if flags else ECT_0,

- name: discarded-hint-applied
  summary: The rate hint of an ack is taken before the ack is checked.
  breaks: 4.2.3/discarded-ack-inert
  caught_by: congestion/discarded-ack
  edits:
    - file: metaroce/sending/acks.py
      old: flow = sender.flow(ack.flow)
      new: |-
        flow = sender.flow(ack.flow)
            connection.windows.limit.hear(ack.rate_hint)

- name: epsilon-of-zero-accepted
  summary: The baseline's increase can be configured away.
  breaks: 6.1.2/gains-have-minimums
  edits:
    - file: metaroce/config.py
      old: '"epsilon": _closed(1, 100)'
      new: '"epsilon": _closed(0, 100)'

- name: marked-packets-increase-too
  summary: A marked packet adds to the window before it takes off beta.
  breaks: 6.1.2/additive-increase
  edits:
    - file: metaroce/congestion/windows.py
      old: range(delivered - marked)
      new: range(delivered if delivered > marked else 0)

- name: losses-at-qwnd-min-uncounted
  summary: Only marks go into the count of reductions that QWND_min stopped.
  breaks: 9.1/count-qwnd-min-hits
  edits:
    - file: metaroce/congestion/windows.py
      old: self._congested(flow, packets, self._config.lambda_permille)
      new: |-
        hits = self._counts["qwnd_min_hits"]
                    self._congested(flow, packets, self._config.lambda_permille)
                    self._counts["qwnd_min_hits"] = hits

- name: window-counts-bytes
  summary: A short packet takes only its share of a packet of window.
  breaks: 7.2/send-within-window
  edits:
    - file: metaroce/sending/flow.py
      old: self.fwnd - len(self.outstanding)
      new: self.fwnd - sum(min(1, len(segment.message.data) / 1024) for segment in self.outstanding.values())

- name: responses-outside-the-window
  summary: Read responses go whether or not there is window.
  breaks: 7.2/send-within-window
  caught_by: congestion/scope
  edits:
    - file: metaroce/sending/sender.py
      old: if flow.awnd > 0 and
      new: if (flow.awnd > 0 or any(not source.initiates and source.can_send() for source in self._connection.backlog.ready)) and

- name: marks-ignored-at-qwnd-max
  summary: A window of just QWND_max counts as above it, so marks do not reduce it.
  breaks: 6.1.2/cnp-reduces-window
  caught_by: congestion/marks/at-qwnd-max
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if self.qwnd > self.limit.qwnd_max:'
      new: 'if self.qwnd >= self.limit.qwnd_max:'

- name: small-lambda-rounds-to-zero
  summary: A lambda of less than a whole packet takes nothing off.
  breaks: 6.1.2/configure-lambda
  edits:
    - file: metaroce/congestion/windows.py
      old: self._config.lambda_permille)
      new: self._config.lambda_permille // 1000 * 1000)
