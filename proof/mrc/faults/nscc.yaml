- name: largest-window-stays
  summary: A lower base RTT leaves the largest window as it was.
  breaks: 8.2/base-rtt
  edits:
    - file: mrc/congestion/nscc.py
      old: LARGEST_WINDOW_BDPS * self._bytes_per_ns * rtt
      new: self.max_cwnd

- name: base-rtt-stays
  summary: The base RTT stays as it was configured.
  breaks: 8.2/base-rtt
  caught_by: requester/nscc/delay-counts-from-the-shortest-round-trip
  edits:
    - file: mrc/congestion/nscc.py
      old: self.base_rtt = rtt
      new: pass

- name: nack-is-no-sample
  summary: A NACK gives no round-trip sample.
  breaks: 8.2/base-rtt
  edits:
    - file: mrc/congestion/controller.py
      old: self.controller.nscc.on_rtt(rtt)
      new: pass

- name: ambiguous-reply-sampled
  summary: The SACK of an original is timed from the packet's resend.
  breaks: 8.4/ambiguous-rtt-unused
  edits:
    - file: mrc/requester/feedback.py
      old: " or trigger.transmissions != 1 + rtx:"
      new: ":"

- name: resend-is-no-sample
  summary: No resent packet gives a round-trip sample.
  breaks: 8.4/single-resend-is-a-sample
  edits:
    - file: mrc/requester/feedback.py
      old: trigger.transmissions != 1 + rtx
      new: trigger.transmissions != 1

- name: eta-on-every-adjustment
  summary: Eta is added for the bytes acknowledged as well as for the period.
  breaks: 8.2/adjustment
  edits:
    - file: mrc/congestion/nscc.py
      old: (config.eta if period_over else 0)
      new: config.eta

- name: increase-needs-both-thresholds
  summary: An increase waits for both the bytes and the period.
  breaks: 8.2/adjustment
  edits:
    - file: mrc/congestion/nscc.py
      old: if period_over or self
      new: if period_over and self

- name: increase-ignores-the-room
  summary: The proportional increase is as large at any delay below the target.
  breaks: 8.2/proportional-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: (self.config.target_delay - delay)
      new: self.config.target_delay

- name: fast-increase-under-a-queue
  summary: Any delay below the target counts as none.
  breaks: 8.2/fast-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: "if delay < NEGLIGIBLE_DELAY:"
      new: "if True:"

- name: fast-increase-at-once
  summary: The fast increase starts with the first SACK that has no delay.
  breaks: 8.2/fast-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: self._calm_bytes > self.cwnd
      new: "True"

- name: cut-is-always-the-largest
  summary: Every cut is as deep as max_md_jump allows.
  breaks: 8.2/multiplicative-decrease
  caught_by: requester/nscc/size-of-one-cut
  edits:
    - file: mrc/congestion/nscc.py
      old: 1 - config.gamma * excess / self._average_delay
      new: "0"

- name: target-ignores-trimming
  summary: The default target delay is the base RTT with trimming too.
  breaks: 8.2/defaults
  edits:
    - file: mrc/congestion/nscc.py
      old: " if trimming else base_rtt"
      new: " if False else base_rtt"

- name: window-of-one-bdp
  summary: The default largest window is what the link sends in the base RTT.
  breaks: 8.2/defaults
  edits:
    - file: mrc/congestion/nscc.py
      old: LARGEST_WINDOW_BDPS * bdp
      new: bdp

- name: shortage-narrows-window
  summary: Every retriable NACK is taken for a trim.
  breaks: 8.2/loss-narrows-window
  edits:
    - file: mrc/requester/feedback.py
      old: trimmed=nack.reason in TRIMS
      new: trimmed=True

- name: quick-adapt-ignores-nothing
  summary: Trims and marks of the old flight cut the window again after quick adapt.
  breaks: 8.2/quick-adapt
  edits:
    - file: mrc/congestion/nscc.py
      old: marked and self._to_ignore > 0
      new: "False"

- name: quick-adapt-keeps-its-trigger
  summary: One trim lets quick adapt fire in every later period.
  breaks: 8.2/quick-adapt
  edits:
    - file: mrc/congestion/nscc.py
      old: inflight, False, True
      new: inflight, True, True

- name: saved-window-kept
  summary: The window that a penalty saved comes back with every later restore flag.
  breaks: 8.2/window-restored
  edits:
    - file: mrc/congestion/nscc.py
      old: "        self._saved_cwnd = None\n"
      new: ""

- name: full-window-does-not-ask
  summary: The packet that fills the window asks for no ack.
  breaks: 8.2/full-window-asks
  edits:
    - file: mrc/requester/requester.py
      old: " or self.window.wants_ack()"
      new: ""

- name: cc-profiles-mixed
  summary: QPs to one destination share a window although their CC profiles differ.
  breaks: 10.2.2/cc-profile
  caught_by: requester/congestion/profiles-apart
  edits:
    - file: mrc/congestion/controller.py
      old: self._controllers = profile.controllers
      new: self._controllers = vars(connection.node).setdefault("controllers", {})

- name: cc-profile-changed-under-qp
  summary: A CC profile can go offline while a QP uses it.
  breaks: 10.2.2/cc-profile
  edits:
    - file: mrc/controller.py
      old: "and self._cc_profiles[profile].controllers:"
      new: "and False:"

- name: default-fast-increase-is-zero
  summary: Unless it is configured, fi_scale is 0.
  breaks: 8.2/defaults
  caught_by: requester/nscc/default-fast-increase
  edits:
    - file: mrc/congestion/nscc.py
      old: '"fi_scale": 0.25 * scale'
      new: '"fi_scale": 0'

- name: starts-in-fast-increase
  summary: A new QP is in fast increase before it has seen any feedback.
  breaks: 8.2/fast-increase
  caught_by: requester/nscc/no-fast-increase-at-first
  edits:
    - file: mrc/congestion/nscc.py
      old: 'self._fast_increase = False'
      new: 'self._fast_increase = True'
