- name: probing-tires
  summary: Probes of a bad EV grow rarer and end, although the QP keeps sending.
  breaks: 9.3.1/bad-path-probed
  caught_by: requester/aftermath/probing-goes-on
  edits:
    - file: mrc/entropy/probing.py
      old: 'if self._idle_rounds:'
      new: 'if False:'

- name: fast-resend-backs-off
  summary: A resend that SACKs caused counts as a timeout, and doubles the next wait.
  breaks: 7.4.4/timer-reset-on-resend
  caught_by: requester/aftermath/fast-resend-does-not-back-off
  edits:
    - file: mrc/requester/requester.py
      old: packet.timeouts = 0
      new: packet.timeouts += 1

- name: bitmap-news-misplaced
  summary: The previous bitmap is laid over the new one at the wrong place, and hides packets that have arrived since.
  breaks: 7.5.5.5/sack-understood
  caught_by: requester/aftermath/bitmap-fills-in
  edits:
    - file: mrc/requester/feedback.py
      old: last_bitmap >> first - last_first
      new: last_bitmap >> first - last_first + 2

- name: edge-packet-not-resent
  summary: The last packet of the MPR is sent, but not resent until the window moves.
  breaks: 7.4.4/retriable-nack
  caught_by: requester/aftermath/resend-at-the-edge
  edits:
    - file: mrc/requester/requester.py
      old: (psn := min(waiting)) <= self
      new: (psn := min(waiting)) < self

- name: allowed-port-stays-idle
  summary: Work that waits for a denied port is not taken up when the port is allowed again.
  breaks: 8.3/qps-take-turns
  caught_by: requester/aftermath/port-allowed-again
  edits:
    - file: mrc/controller.py
      old: "discard(port)\n        self._nic.wake()"
      new: discard(port)

- name: ev-probe-refused-over-ipv4
  summary: A device that offers EV probes and IPv4 refuses the two together.
  breaks: 7.4.7/probe-as-asked
  caught_by: requester/endpoint/ev-probe
  edits:
    - file: mrc/controller.py
      old: '"_ipv4" if len(parsed.ip) == 4 else ""'
      new: '""'

- name: lost-sacks-shut-the-window
  summary: Bytes whose SACKs were lost fill the window for good, although Transport ACKs have covered them.
  breaks: 8.3.1/inflight
  caught_by: requester/aftermath/window-of-lost-sacks
  edits:
    - file: mrc/congestion/controller.py
      old: ' or not controller.packets or '
      new: ' or '

- name: resend-keeps-its-plane
  summary: A resend takes the EV that was NACKed if its port has no other, whatever the other ports have.
  breaks: 7.4.4/nack-entropy-avoided
  caught_by: requester/aftermath/resend-changes-plane
  edits:
    - file: mrc/entropy/spray.py
      old: ev not in self.states for ev
      new: 'False for ev'

- name: limited-members-talk
  summary: Two limited members of a partition can write to each other.
  breaks: 6.3.1/validation
  caught_by: settings/limited-members
  edits:
    - file: mrc/connection.py
      old: ' and (pkey | own) & FULL_MEMBER != 0'
      new: ''

- name: address-taken-for-a-timestamp
  summary: The word after the METH is read as a TSETH whatever the ts bit says.
  breaks: 7.5.5.8/service-time-reported
  caught_by: responder/together/address-like-a-timestamp
  edits:
    - file: mrc/wire/packets.py
      old: if bth.has_tseth and len(word)
      new: if len(word)

- name: reply-on-a-denied-path
  summary: Under SRv6, replies take denied EVs too.
  breaks: 7.5.2.1/reply-on-valid-path
  caught_by: responder/together/reply-avoids-a-denied-path
  edits:
    - file: mrc/connection.py
      old: self.profile.denied] or evs
      new: self.profile.denied] and evs
