- name: fwnd-floor-setting-ignored
  summary: The device-wide fwnd_floor is accepted and has no effect.
  breaks: 6.3.3/configure-fwnd-floor
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "fwnd_floor"})'

- name: gamma-setting-ignored
  summary: The device-wide gamma_permille is accepted and has no effect.
  breaks: 6.3.2/configure-gamma
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "gamma_permille"})'

- name: omega-setting-ignored
  summary: The device-wide omega_ns is accepted and has no effect.
  breaks: 6.3.2/configure-omega
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "omega_ns"})'

- name: omega-outside-gamma
  summary: Gamma multiplies the RTT and not omega.
  breaks: 6.3.2/configure-omega
  edits:
    - file: metaroce/congestion/target_rate.py
      old: (rtt.smoothed + config.omega_ns)
      new: (rtt.smoothed + config.omega_ns * 1000 / config.gamma_permille)

- name: gamma-whole-numbers
  summary: Gamma is rounded down to 1 or 2.
  breaks: 6.3.2/gamma-range
  edits:
    - file: metaroce/congestion/target_rate.py
      old: int(config.gamma_permille * bits
      new: int(config.gamma_permille // 1000 * 1000 * bits

- name: no-target-rate
  summary: Acks leave their rate hint at zero.
  breaks: 6.3/sends-target-rate
  edits:
    - file: metaroce/receiving/receiver.py
      old: transport.fair_share.target_rate(connection)
      new: '0'

- name: no-target-rate-in-sacks
  summary: Only a plain ack has a rate hint.
  breaks: 6.3/sends-target-rate
  edits:
    - file: metaroce/receiving/receiver.py
      old: rate_hint=transport
      new: rate_hint=0 if status else transport

- name: target-rate-not-shared
  summary: Every sender is offered the whole link.
  breaks: 8.5.8/fair-share
  edits:
    - file: metaroce/congestion/target_rate.py
      old: self.link_gbps // senders
      new: self.link_gbps // 1

- name: target-rate-above-capacity
  summary: The target rate is more than one QP can take.
  breaks: 6.3.1/target-rate-capped
  parameters: {qp_capacity_gbps: 100}
  edits:
    - file: metaroce/congestion/target_rate.py
      old: qp_capacity_gbps or 0xFFFF
      new: '0xFFFF'

- name: own-capacity-ignored
  summary: The cap follows a target that the sender cannot reach.
  breaks: 6.3.2/target-rate-own-capacity
  edits:
    - file: metaroce/congestion/target_rate.py
      old: min(self.target_gbps, self.capacity_gbps)
      new: self.target_gbps

- name: halving-takes-whole-packets
  summary: The halving zone reduces as fast as the waiting zone.
  breaks: 6.3.3/rate-halving
  edits:
    - file: metaroce/congestion/windows.py
      old: else PACKET // 2
      new: else PACKET

- name: halving-takes-quarters
  summary: The halving zone reduces by a quarter of a packet.
  breaks: 6.3.3/rate-halving
  edits:
    - file: metaroce/congestion/windows.py
      old: else PACKET // 2
      new: else PACKET // 4

- name: no-waiting-zone
  summary: The window only ever halves.
  breaks: 6.3.3/rate-waiting
  edits:
    - file: metaroce/congestion/windows.py
      old: self.qwnd > 2 * qwnd_max
      new: 'False'

- name: waiting-zone-from-three-times
  summary: The waiting zone begins at three times QWND_max.
  breaks: 6.3.3/rate-waiting
  edits:
    - file: metaroce/congestion/windows.py
      old: self.qwnd > 2 * qwnd_max
      new: self.qwnd > 3 * qwnd_max

- name: reduction-for-each-ack
  summary: An ack reduces once however many packets it covers.
  breaks: 6.3.3/rate-waiting
  edits:
    - file: metaroce/congestion/windows.py
      old: 'for _ in range(delivered):'
      new: 'for _ in range(min(1, delivered)):'

- name: marks-replace-reduction
  summary: A marked ack above the cap takes off only beta.
  breaks: 6.3.3/rate-waiting
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if self.qwnd > self.limit.qwnd_max:'
      new: 'if self.qwnd > self.limit.qwnd_max and not marked:'

- name: marks-add-to-reduction
  summary: Marks are acted on during a reduction too.
  breaks: 6.3.4/ecn-ignored-while-reducing
  edits:
    - file: metaroce/congestion/windows.py
      old: 'for _ in range(delivered):'
      new: |-
        self._congested(flow, marked, self._config.beta_permille)
                    for _ in range(delivered):

- name: jump-to-target
  summary: One ack takes the whole window down to the cap.
  breaks: 6.3.3/no-sudden-reduction
  edits:
    - file: metaroce/congestion/windows.py
      old: 'for _ in range(delivered):'
      new: 'for _ in range(4 * self.qwnd):'

- name: no-protected-flows
  summary: Rate limiting ignores fwnd_floor.
  breaks: 6.3.3/protected-flow
  edits:
    - file: metaroce/congestion/windows.py
      old: protected = self.qwnd > flow.id * floor and flow.fwnd <= floor
      new: protected = flow.id == 0 and flow.fwnd <= floor

- name: all-flows-protected
  summary: Every flow at the floor is spared, whatever its number.
  breaks: 6.3.3/protected-flow
  edits:
    - file: metaroce/congestion/windows.py
      old: self.qwnd > flow.id * floor and flow.fwnd
      new: flow.fwnd

- name: floor-holds-off-marks
  summary: fwnd_floor also stops the reduction for marks.
  breaks: 6.1.2/cnp-reduces-window
  edits:
    - file: metaroce/congestion/windows.py
      old: 'elif flow.fwnd == 0:'
      new: 'elif flow.fwnd == 0 or 1 < self._config.fwnd_floor >= flow.fwnd:'

- name: rtt-updated-before-reduction
  summary: An ack's RTT moves QWND_max before its packets are paid for.
  breaks: 6.3.3/reduce-before-rtt-update
  edits:
    - file: metaroce/sending/acks.py
      old: |-
        windows.acknowledged(flow, len(delivered), ack.cnp, window_limited, rtt)
            _measure(connection, flow, rtt)
            windows.limit.update()
      new: |-
        _measure(connection, flow, rtt)
            windows.limit.update()
            windows.acknowledged(flow, len(delivered), ack.cnp, window_limited, rtt)

- name: target-rate-ignored
  summary: The rate hint is never read.
  breaks: 6.3.2/converges-on-target
  edits:
    - file: metaroce/congestion/windows.py
      old: self.limit.hear(ack.rate_hint)
      new: self.limit.hear(400)

- name: cap-assumes-4096
  summary: QWND_max is computed for an MTU of 4096.
  breaks: 6.3.2/converges-on-target
  caught_by: congestion/cap/counts-packets-of-the-qp-mtu
  edits:
    - file: metaroce/congestion/target_rate.py
      old: 8000 * config.mtu
      new: 8000 * 4096

- name: cap-only-falls
  summary: A higher target rate than the one before is ignored.
  breaks: 6.3.2/converges-on-target
  edits:
    - file: metaroce/congestion/target_rate.py
      old: rate_hint != self.target_gbps
      new: not 0 < self.target_gbps < rate_hint

- name: cap-keeps-first-rtt
  summary: QWND_max is computed from the default RTT estimate.
  breaks: 6.3.2/converges-on-target
  edits:
    - file: metaroce/congestion/target_rate.py
      old: (rtt.smoothed + config.omega_ns)
      new: (config.initial_rtt_ns + config.omega_ns)

- name: hint-of-eight-bits
  summary: Only the low byte of the rate hint is read.
  breaks: 6.3.2/converges-on-target
  edits:
    - file: metaroce/congestion/windows.py
      old: hear(ack.rate_hint)
      new: hear(ack.rate_hint & 0xFF)

- name: zero-hint-lifts-cap
  summary: A rate hint of 0 is taken for no limit.
  breaks: 8.5.8/zero-hint-ignored
  edits:
    - file: metaroce/congestion/windows.py
      old: hear(ack.rate_hint)
      new: hear(ack.rate_hint or 0xFFFF)

- name: zero-hint-shuts-window
  summary: A rate hint of 0 is taken for the lowest rate.
  breaks: 8.5.8/zero-hint-ignored
  edits:
    - file: metaroce/congestion/windows.py
      old: hear(ack.rate_hint)
      new: hear(ack.rate_hint or 1)

- name: cap-below-minimum
  summary: QWND_max is not held at QWND_min.
  breaks: 8.5.8/qwnd-max-floor
  edits:
    - file: metaroce/congestion/target_rate.py
      old: self.qwnd_max = max(config.qwnd_min, int(
      new: self.qwnd_max = max(0, int(

- name: desired-rate-rounds-to-zero
  summary: A small window gives a desired rate of 0.
  breaks: 8.2.1/desired-rate-clamped
  edits:
    - file: metaroce/congestion/windows.py
      old: return max(1, min(rate,
      new: return max(0, min(rate,

- name: desired-rate-never-zero
  summary: The desired rate stays up to the last packet.
  breaks: 8.2.1/desired-rate-zero-at-end
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if connection.backlog.packets < self.qwnd:'
      new: 'if False:'

- name: desired-rate-in-bytes
  summary: The desired rate leaves out the factor of 8.
  breaks: 8.2.1/desired-rate-from-window
  edits:
    - file: metaroce/congestion/windows.py
      old: self._config.mtu * 8 //
      new: self._config.mtu //

- name: rcn-reductions-uncounted
  summary: The counter of reductions stays at zero.
  breaks: 6.3.3/count-rcn-reductions
  edits:
    - file: metaroce/congestion/windows.py
      old: self._counts["rcn_reductions"] += 1
      new: pass

- name: marks-counted-as-rcn
  summary: Marks go into the counter of rate limiting.
  breaks: 6.3.3/count-rcn-reductions
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if flow is self._bootstrapping:'
      new: |-
        self._counts["rcn_reductions"] += packets
                if flow is self._bootstrapping:

- name: emptied-flows-uncounted
  summary: The counter of emptied flows stays at zero.
  breaks: 6.3.3/count-rcn-flows-zeroed
  edits:
    - file: metaroce/congestion/windows.py
      old: self._counts["rcn_flows_emptied"] += 1
      new: pass

- name: desired-rate-zero-at-each-message-end
  summary: The desired rate is 0 on the last packet of every message, though more are waiting.
  breaks: 8.2.1/sends-desired-rate
  edits:
    - file: metaroce/sending/sender.py
      old: connection.windows.desired_rate()
      new: 0 if segment.posn + 1 == message.packets else connection.windows.desired_rate()

- name: share-of-two-at-least
  summary: The target rate is never less than half the link.
  breaks: 8.5.8/fair-share
  edits:
    - file: metaroce/congestion/target_rate.py
      old: self.link_gbps // senders
      new: self.link_gbps // min(2, senders)

- name: finished-senders-still-count
  summary: The target rate stays low when the other senders have finished.
  breaks: 8.5.8/fair-share
  edits:
    - file: metaroce/congestion/target_rate.py
      old: self._last_heard.pop(connection, None)
      new: pass
    - file: metaroce/congestion/target_rate.py
      old: SILENCE_NS = 1_000_000
      new: SILENCE_NS = 1 << 60

- name: target-rate-counts-dead-ports
  summary: The target rate is a share of all ports, working or not.
  breaks: 6.3.1/target-rate-follows-ports
  edits:
    - file: metaroce/transport.py
      old: sum(port.gbps for port in ports if port.up)
      new: sum(port.gbps for port in ports)

- name: own-capacity-fixed-at-connection
  summary: The sender's capacity stays what it was when a port fails.
  breaks: 6.3.2/target-rate-own-capacity
  edits:
    - file: metaroce/sending/sender.py
      old: self._connection.windows.limit.ports_changed()
      new: pass

- name: one-target-rate-for-all-qps
  summary: A target rate on one QP caps every QP.
  breaks: 6.3.2/converges-on-target
  edits:
    - file: metaroce/congestion/windows.py
      old: self.limit.hear(ack.rate_hint)
      new: |-
        for qp in self._connection.transport.qps.values():
                    if qp.connection:
                        qp.connection.windows.limit.hear(ack.rate_hint)

- name: no-hint-shuts-window
  summary: Until a first nonzero hint, the target rate counts as 0.
  breaks: 8.5.8/zero-hint-ignored
  edits:
    - file: metaroce/congestion/target_rate.py
      old: 'if self.target_gbps and rtt.measured:'
      new: 'if rtt.measured:'

- name: flushed-data-still-pending
  summary: Messages that were flushed unsent still count as data to come.
  breaks: 8.2.1/desired-rate-zero-at-end
  edits:
    - file: metaroce/sending/backlog.py
      old: self.connection.backlog.packets -= sum(
      new: sum(
