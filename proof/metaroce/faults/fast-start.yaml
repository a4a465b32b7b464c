- name: initial-qwnd-max-setting-ignored
  summary: The device-wide initial_qwnd_max is accepted and has no effect.
  breaks: 6.1.3/configure-initial-qwnd-max
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "initial_qwnd_max"})'

- name: fast-start-burst-setting-ignored
  summary: The device-wide fast_start_burst is accepted and has no effect.
  breaks: 6.1.3/configure-fast-start-burst
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "fast_start_burst"})'

- name: burst-of-at-most-8
  summary: A burst above 8 acts as 8.
  breaks: 6.1.3/burst-16
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'if flow.fwnd < config.fast_start_burst:'
      new: 'if flow.fwnd < min(8, config.fast_start_burst):'

- name: burst-16-refused
  summary: The burst has four bits.
  breaks: 6.1.3/burst-16
  edits:
    - file: metaroce/config.py
      old: _closed(1, limits["max_fast_start_burst"])
      new: _closed(1, 15)

- name: fast-start-on-one-port
  summary: Fast start uses only the port of flow 0.
  breaks: 6.1.3/starts-on-every-port
  edits:
    - file: metaroce/congestion/fast_start.py
      old: if first_packet and connection.sender.flow(0)
      new: if connection.sender.flow(0)

- name: fast-start-on-last-flow
  summary: Fast start fills the flows from the highest down.
  breaks: 6.1.3/starts-on-flow-0
  edits:
    - file: metaroce/congestion/fast_start.py
      old: range(sender.flow_limit))
      new: reversed(range(sender.flow_limit)))

- name: fast-start-outlasts-ack
  summary: An ack without marks does not end fast start.
  breaks: 6.1.3/exit-on-ack
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'if pending or marked:'
      new: 'if marked:'

- name: fast-start-outlasts-mark
  summary: A mark ends fast start only when data is waiting.
  breaks: 6.1.3/exit-on-cnp
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'if pending or marked:'
      new: 'if pending:'

- name: fast-start-ends-on-any-ack
  summary: The ack of a small message ends fast start.
  breaks: 6.1.3/enters-on-idle-qp
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'if pending or marked:'
      new: 'if True:'

- name: fast-start-one-too-many
  summary: Fast start goes one packet past QWND_max.
  breaks: 6.1.3/exit-on-qwnd-max
  edits:
    - file: metaroce/congestion/fast_start.py
      old: windows.qwnd >= self._connection
      new: windows.qwnd > self._connection

- name: fast-start-without-time-limit
  summary: Fast start goes on however long there is no feedback.
  breaks: 6.1.3/exit-on-rtt
  edits:
    - file: metaroce/congestion/fast_start.py
      old: '>= connection.rtt.smoothed:'
      new: '>= 100 * connection.rtt.smoothed:'

- name: fast-start-for-two-rtts
  summary: Fast start lasts twice the estimate.
  breaks: 6.1.3/exit-on-rtt
  edits:
    - file: metaroce/congestion/fast_start.py
      old: '>= connection.rtt.smoothed:'
      new: '>= 2 * connection.rtt.smoothed:'

- name: ack-opens-other-flows
  summary: After fast start, room on any flow may be used by all.
  breaks: 6.1.3/flows-wait-for-ack
  edits:
    - file: metaroce/sending/sender.py
      old: if flow.awnd > 0 and
      new: if flow.fwnd and sum(other.awnd for other in self.flows) > 0 and

- name: reentry-at-once
  summary: Every idle QP goes back to fast start, whatever the interval.
  breaks: 6.1.3/reenter-only-after-interval
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self._last_ack >= interval
      new: self._last_ack >= 0

- name: reentry-forgets-rtt
  summary: Going back to fast start clears the RTT estimate.
  breaks: 6.1.3/reentry-keeps-rtt
  edits:
    - file: metaroce/congestion/fast_start.py
      old: connection.windows.assign(())
      new: |-
        connection.windows.assign(())
                    connection.rtt.smoothed, connection.rtt.measured = connection.config.initial_rtt_ns, False

- name: reentry-forgets-deviation
  summary: Going back to fast start clears the deviation.
  breaks: 6.1.3/reentry-keeps-rtt
  edits:
    - file: metaroce/congestion/fast_start.py
      old: connection.windows.assign(())
      new: |-
        connection.windows.assign(())
                    connection.rtt.mdev = 0

- name: fast-start-stops-at-the-second-flow
  summary: After the first burst, all of fast start goes on the second flow.
  breaks: 6.1.3/configure-fast-start-burst
  caught_by: congestion/fast-start/figure-6.2
  edits:
    - file: metaroce/congestion/fast_start.py
      old: 'if flow.fwnd < config.fast_start_burst:'
      new: 'if flow.fwnd < config.fast_start_burst or flow.id == 1:'

- name: burst-shared-by-ports
  summary: On several ports, each flow gets only a part of the burst.
  breaks: 6.1.3/bursts-on-each-port
  edits:
    - file: metaroce/congestion/fast_start.py
      old: '< config.fast_start_burst:'
      new: '< config.fast_start_burst // len(sender.on_port):'

- name: fast-start-on-the-first-free-port
  summary: The first packet takes whichever port asks first, not that of flow 0.
  breaks: 6.1.3/starts-on-flow-0
  edits:
    - file: metaroce/congestion/fast_start.py
      old: if first_packet and connection.sender
      new: if False and connection.sender

- name: fast-start-timed-from-connection
  summary: The estimated RTT of fast start counts from when the QP was connected.
  breaks: 6.1.3/enters-on-idle-qp
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self._began = connection.clock.now
      new: self._began = self._last_ack

- name: idle-time-counts-from-connection
  summary: Any QP that is older than the idle interval goes back to fast start.
  breaks: 6.1.3/reenter-only-after-interval
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self._last_ack = self._connection.clock.now
      new: pass

- name: every-flow-raised-to-qwnd-min
  summary: At the end of fast start QWND_min is applied to each flow.
  breaks: 6.1.3/exit-on-cnp
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self._connection.windows.raise_to_minimum()
      new: |-
        windows, sender, least = self._connection.windows, self._connection.sender, self._connection.config.qwnd_min
                    for flow in map(sender.flow, range(sender.flow_limit if least > 1 else 1)):
                        windows.resize(flow, max(0, least - flow.fwnd))

- name: reentry-with-data-in-flight
  summary: A QP that waits for acks counts as idle.
  breaks: 6.1.3/reenter-only-after-interval
  edits:
    - file: metaroce/congestion/fast_start.py
      old: '(self.active or rested) and connection.sender.idle'
      new: rested or (self.active and connection.sender.idle)

- name: reentry-leaves-no-window
  summary: After the idle interval the windows are cleared, and nothing opens them.
  breaks: 7.4.1/qwnd-floor
  edits:
    - file: metaroce/congestion/fast_start.py
      old: self.active = True
      new: pass
