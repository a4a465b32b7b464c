- name: completes-by-cdmsn-alone
  summary: Writes and sends complete on the CDMSN only, and an RTO after the last ack old data is resent to draw one.
  conflicts: [completes-by-fsn, minimal]  # `minimal` does not declare `cdmsn_solicitation`.
  edits:
    - file: metaroce/sending/send_queue.py
      old: data, packets, self._request_delivered))
      new: data, packets, self._await_cdmsn))
    - file: metaroce/sending/send_queue.py
      old: 'def is_unsent(self, cdmsn_field: int) -> bool:'
      new: |-
        def _await_cdmsn(self, message):
                if self.tag.config.unordered_send:
                    return self._request_delivered(message)
                connection = self.connection

                def solicit():
                    work = self._incomplete.get(message.msn)
                    if self.closed or work is None or work.finished or work.awaits_response:
                        return
                    if not connection.sender.in_flight and not connection.holds.hardware and not self.hold.active:
                        flow, fsn, segment = self.latest
                        connection.counts["retransmissions"] += 1
                        frame = connection.sender._frame(flow, fsn, segment, RETRANSMISSION)
                        flow.timer.stop()
                        self.tag.nic.send(flow.route.way.port, frame)
                    connection.clock.after(connection.config.rto_min_ns, solicit)

                connection.clock.after(connection.config.rto_min_ns, solicit)

            def is_unsent(self, cdmsn_field: int) -> bool:
    - file: metaroce/sending/send_queue.py
      old: import ATOMIC_ACK, CONTROL
      new: import ATOMIC_ACK, CONTROL, RETRANSMISSION
    - file: metaroce/sending/flow.py
      old: self.outstanding[fsn] = segment
      new: self.outstanding[fsn], segment.message.source.latest = segment, (self, fsn, segment)
    - file: metaroce/sending/acks.py
      old: 'if _discard(connection, flow, ack, rtt, cumulative):'
      new: |-
        if cumulative and ack.cumulative_fsn == ack.max_fsn == flow.nxt - 1 < flow.una and ack.tag in connection.channels:
                if not (requests := connection.channels[ack.tag].requests).is_unsent(ack.cdmsn):
                    requests.delivered_through(ack.cdmsn)
            if _discard(connection, flow, ack, rtt, cumulative):
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES |= {"cdmsn_solicitation"}
        INTERPRETATIONS.pop("stale-duplicate-ack", None)
        OFFER = Offer(

- name: early-tail-probes
  summary: With nothing more to send, the last packet is sent once more after one and a quarter round trips.
  conflicts: [tail-probes]
  edits:
    - file: metaroce/sending/sender.py
      old: 'if config.rate_limit_gbps:'
      new: |-
        if not flags and not self.has_work() and connection.rtt.measured:
                    def probe():
                        is_last = fsn == flow.nxt - 1 and fsn in flow.outstanding
                        if is_last and not flow.timeouts and not self.has_work() and not connection.holds.hardware:
                            flow.due.setdefault(fsn, Cause.HRNR)
                            self.repair(flow)

                    connection.clock.after(round(1.25 * connection.timeouts.estimate(flow).smoothed), probe)
                if config.rate_limit_gbps:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES |= {"tail_probe"}
        OFFER = Offer(

- name: first-rto-is-the-qp-timeout
  summary: Until an RTT is measured the RTO equals the QP timeout, as section 10.4 permits.
  edits:
    - file: metaroce/sending/timeouts.py
      old: rto = min(rto, self._qp_timeout)
      new: rto = self._qp_timeout

- name: timer-for-new-packets-only
  summary: Only a new packet or a timeout restarts the timer, and no ack brings it forward.
  conflicts: [tail-probes]
  edits:
    - file: metaroce/sending/sender.py
      old: flow.timer.start(connection.timeouts.interval(flow))
      new: |-
        if not flags or not flow.timer.running:
                    flow.timer.start(connection.timeouts.interval(flow))
    - file: metaroce/sending/timeouts.py
      old: 'if flow.outstanding:'
      new: 'if False:'
    - file: metaroce/offer.py
      old: '"any-transmission"'
      new: '"new-packets"'

- name: errors-wait-their-turn
  summary: A NAK's error is reported only when all earlier work requests have completed.
  edits:
    - file: metaroce/sending/acks.py
      old: message.source.fail(message, COMPLETION_STATUS.get(ack.status, "rem_op_err"))
      new: |-
        status = COMPLETION_STATUS.get(ack.status, "rem_op_err")
                if not message.source.initiates:
                    return message.source.fail(message, status)
                message.source.blame(message, status)
                message.source._complete()

- name: errors-fail-the-qp
  summary: A failed work request puts the whole QP in error, which departs only from a Should.
  edits:
    - file: metaroce/sending/send_queue.py
      old: |-
        self.blame(message, status)
                self.tag.fail()
      new: |-
        self.blame(message, status)
                self.connection.qp.fail()

- name: gives-up-at-a-timeout
  summary: The QP timeout is looked at only when a retransmission timer expires.
  edits:
    - file: metaroce/sending/timeouts.py
      old: self._no_progress = connection.clock.timer(self._give_up)
      new: |-
        self._overdue = False
                self._no_progress = connection.clock.timer(lambda: setattr(self, "_overdue", not connection.holds.hardware))
    - file: metaroce/sending/timeouts.py
      old: 'if not nothing_may_go:'
      new: |-
        if self._overdue and not connection.holds.hardware:
                    return self._give_up()
                if not nothing_may_go:
    - file: metaroce/sending/timeouts.py
      old: 'def note_progress(self) -> None:'
      new: |-
        def note_progress(self) -> None:
                self._overdue = False
