- name: rnr-nak-taken-for-ack
  summary: Only the NAK bit of a syndrome is read, so that an RNR NAK completes a write.
  breaks: 7.2.1/outcome-from-transport
  caught_by: requester/ghost/foreign-syndrome
  edits:
    - file: mrc/requester/feedback.py
      old: aeth.syndrome >> 5 == 0
      new: aeth.syndrome >> 6 == 0

- name: nacks-counted-apart
  summary: A NACK after timeouts starts the retry count again.
  breaks: 7.4.4/fatal-nack
  edits:
    - file: mrc/requester/feedback.py
      old: "if not requester.timer.may_retry(packet):"
      new: "packet.retries -= packet.timeouts\n        if not requester.timer.may_retry(packet):"

- name: late-nack-frees-bytes
  summary: A NACK for a packet that has arrived takes it off the bytes in flight again.
  breaks: 8.3.1/inflight
  caught_by: requester/congestion/nack-of-an-arrival-frees-nothing
  edits:
    - file: mrc/requester/feedback.py
      old: " or packet.psn not in board.in_flight:"
      new: ":"

- name: loss-detection-tires
  summary: The estimate of the round trip only grows, until the timer is sooner.
  breaks: 6.2.3/fast-loss-detection
  caught_by: requester/recovery/second-loss
  edits:
    - file: mrc/requester/loss_detection.py
      old: (rtt - self._smoothed_rtt)
      new: (rtt + self._smoothed_rtt)

- name: timer-outlives-its-connection
  summary: The timer of a connection that has failed goes on, and fails the next.
  breaks: 10.2.1/reset-forgets
  caught_by: requester/recovery/new-connection-after-the-limit
  edits:
    - file: mrc/requester/retries.py
      old: "elif not self._on_timeout(packet):"
      new: "elif self._on_timeout(packet) is None:"

- name: reset-qp-keeps-its-turn
  summary: A QP that is reset still sends the rest of its work.
  breaks: 10.2.1/reset-forgets
  caught_by: requester/error/reset-in-the-middle-of-a-message
  edits:
    - file: mrc/requester/requester.py
      old: self.qp.scheduler.remove(self)
      new: pass

- name: busy-qp-keeps-the-link
  summary: A QP is served for as long as it is ready.
  breaks: 8.3/qps-take-turns
  caught_by: requester/qps/take-turns-on-a-full-link
  edits:
    - file: mrc/scheduler.py
      old: self.turns.move_to_end(requester)
      new: pass

- name: failed-qp-probes
  summary: A QP in the error state goes on probing its bad EVs.
  breaks: 6.2.4/error-state
  caught_by: requester/paths/probes-end-with-the-qp
  edits:
    - file: mrc/entropy/spray.py
      old: self.prober.stop()
      new: pass

- name: probes-share-an-id
  summary: All probes have one id, so that an answer revives the wrong EV.
  breaks: 9.3.1/probed-path-returns
  caught_by: requester/paths/answer-heals-only-its-ev
  edits:
    - file: mrc/entropy/probing.py
      old: self._last_id + 1 & 0xFFFF
      new: "1"

- name: report-follows-the-resend
  summary: A SACK's m field is applied to the EV of the packet's latest copy.
  breaks: 9.3.1/only-active-evs
  caught_by: requester/paths/report-of-an-earlier-copy
  edits:
    - file: mrc/entropy/spray.py
      old: " and reflection(sent_on) == entropy"
      new: ""

- name: skipped-ev-shown-as-bad
  summary: The controller reads a congested EV as assumed bad.
  breaks: 10.2.2/ev-state-control
  caught_by: requester/paths/congested-is-not-bad
  edits:
    - file: mrc/entropy/spray.py
      old: if state == ASSUMED_BAD and ev
      new: if ev

- name: replacement-wakes-nothing
  summary: Work that waits for an EV is not taken up when one is replaced.
  breaks: 10.2.2/ev-replaced
  caught_by: requester/paths/work-waits-for-a-replacement
  edits:
    - file: mrc/entropy/spray.py
      old: "self._losses.pop(ev, None)\n        self.wake()"
      new: self._losses.pop(ev, None)

- name: denials-shared-by-profiles
  summary: An EV that is denied in one profile is denied in all.
  breaks: 10.2.2/profiles-apart
  edits:
    - file: mrc/controller.py
      old: return EvProfile(number, self.node.limits["auto_evs"])
      new: "profile = EvProfile(number, self.node.limits[\"auto_evs\"])\n        profile.denied = vars(self).setdefault(\"denied\", set())\n        return profile"

- name: ev-table-of-32
  summary: Only the first 32 EVs of a profile are used.
  breaks: 9.3.1/good-at-start
  caught_by: requester/entropy/many-evs
  edits:
    - file: mrc/entropy/spray.py
      old: evs = self.profile.on_port(port)
      new: evs = self.profile.on_port(port)[:32]
