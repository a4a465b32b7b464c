- name: window-never-shrinks
  summary: The window stays at its maximum.
  breaks: 8.2/reacts-to-congestion
  edits:
    - file: mrc/congestion/nscc.py
      old: self.cwnd = max(self.mtu, min(cwnd, self.max_cwnd))
      new: pass

- name: window-never-grows
  summary: A window that has shrunk never grows again.
  breaks: 8.2/reacts-to-congestion
  edits:
    - file: mrc/congestion/nscc.py
      old: min(cwnd, self.max_cwnd)
      new: min(cwnd, self.cwnd)

- name: no-proportional-increase
  summary: Feedback below the target delay earns no increase.
  breaks: 8.2/proportional-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: self._credit += self._alpha * size * (self.config.target_delay - delay)
      new: pass

- name: no-fair-increase
  summary: Unmarked feedback above the target delay earns no increase.
  breaks: 8.2/fair-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: self._credit += self.config.fi * size
      new: pass

- name: decrease-on-every-sack
  summary: The window is cut for every marked SACK, not once a round trip.
  breaks: 8.2/multiplicative-decrease
  edits:
    - file: mrc/congestion/nscc.py
      old: ' and now - self._decreased_at > self.base_rtt:'
      new: ':'

- name: mark-alone-cuts
  summary: A mark without delay takes half a packet off the window.
  breaks: 8.2/mark-alone-holds
  edits:
    - file: mrc/congestion/nscc.py
      old: "if late:\n                self._multiplicative_decrease(now)"
      new: |-
        if late:
                        self._multiplicative_decrease(now)
                    else:
                        self._resize(self.cwnd - size / 2)

- name: no-fast-increase
  summary: There is no fast increase.
  breaks: 8.2/fast-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: 'if self._fast_increase:'
      new: 'if False:'

- name: no-quick-adapt
  summary: There is no quick adapt.
  breaks: 8.2/quick-adapt
  edits:
    - file: mrc/congestion/nscc.py
      old: 'if config.disable_qa:'
      new: 'if True:'

- name: trim-keeps-window
  summary: A trim takes nothing off the window.
  breaks: 8.2/loss-narrows-window
  edits:
    - file: mrc/congestion/nscc.py
      old: "inflight, now):\n            self._resize(self.cwnd - size)"
      new: "inflight, now):\n            pass"

- name: window-uncapped
  summary: The window grows beyond its maximum.
  breaks: 8.2/window-limits
  edits:
    - file: mrc/congestion/nscc.py
      old: min(cwnd, self.max_cwnd)
      new: cwnd

- name: penalty-ignored
  summary: The receiver penalty is ignored.
  breaks: 8.2/receiver-penalty
  edits:
    - file: mrc/congestion/nscc.py
      old: 'if feedback.penalty:'
      new: 'if False:'

- name: window-not-restored
  summary: The window is not restored after a penalty.
  breaks: 8.2/window-restored
  edits:
    - file: mrc/congestion/nscc.py
      old: self._resize(self._saved_cwnd)
      new: pass

- name: neighbour-takes-state-along
  summary: Closing a QP stops the timers of all others.
  breaks: 8.3/state-kept
  edits:
    - file: mrc/queue_pair.py
      old: requester.close()
      new: |-
        requester.close()
                    for other in self._directory.values():
                        if other.requester:
                            other.requester.timer.stop()

- name: first-qp-hogs-link
  summary: A QP is served only while all older ones are idle.
  breaks: 8.3/qps-take-turns
  edits:
    - file: mrc/requester/requester.py
      old: "if self.has_data():\n            if self.window"
      new: |-
        if any(qp.qpn < self.qp.qpn and qp.requester and qp.requester.board.packets for qp in self.qp._directory.values()):
                    self.window.wait(self.wake)
                    return False
                if self.has_data():
                    if self.window

- name: window-not-enforced
  summary: The congestion window holds nothing back.
  breaks: 8.3.1/inflight
  edits:
    - file: mrc/congestion/controller.py
      old: self.enforced = profile.algorithm != NO_ALGORITHM
      new: self.enforced = False

- name: inflight-counts-payload
  summary: Only payload counts as in flight.
  breaks: 8.3.1/inflight
  edits:
    - file: mrc/requester/requester.py
      old: NOMINAL_OVERHEAD + len(body)
      new: len(write.payload)

- name: nack-leaves-bytes-in-flight
  summary: A NACK takes nothing off the bytes in flight.
  breaks: 8.3.1/inflight
  edits:
    - file: mrc/congestion/controller.py
      old: "self._charge(-size, -1)\n        if trimmed:"
      new: "self._charge(0, -1)\n        if trimmed:"

- name: stale-count-rewinds
  summary: An old SACK turns the byte count back, so that bytes are freed twice.
  breaks: 8.3.1/received-bytes-count
  edits:
    - file: mrc/congestion/controller.py
      old: self._prev_rcvd_bytes += rise
      new: self._prev_rcvd_bytes = rcvd_bytes

- name: byte-count-compared-without-wrap
  summary: rcvd_bytes is compared as a plain number.
  breaks: 8.3.1/received-bytes-count
  edits:
    - file: mrc/congestion/controller.py
      old: distance(rcvd_bytes, self._prev_rcvd_bytes)
      new: rcvd_bytes - self._prev_rcvd_bytes

- name: timestamp-field-always-read
  summary: A SACK's timestamp is taken for a send time although none was sent.
  breaks: 8.4/unstamped-ignores-timestamp
  edits:
    - file: mrc/requester/feedback.py
      old: 'if self._attributes.timestamps:'
      new: 'if self._attributes.timestamps or (timestamp and not self._attributes.peer_service_time):'

- name: lost-packets-stay-in-flight
  summary: A packet that times out is charged again when resent, so that losses use up the window.
  breaks: 7.4.1/ack-timer
  caught_by: requester/nscc/losses-do-not-use-up-the-window
  edits:
    - file: mrc/requester/requester.py
      old: self.window.on_inferred_loss(packet.size)
      new: pass
