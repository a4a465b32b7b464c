- name: brnr-keeps-fsns-without-tags
  summary: It has no tags, and after a BRNR's backoff sends the refused packets under their old FSNs, as section 5.1 permits.
  conflicts: [early-tail-probes]  # Its probe would resend a refused packet during the hold.
  parameters: {max_tags: 1}
  edits:
    - file: metaroce/sending/acks.py
      old: window_limited = flow.una < flow.limited_below
      new: |-
        if kept := [fsn for fsn in refused_fsns if fsn not in flow.kept]:
                connection.holds.keep(flow, kept, codes.backoff_ns(ack.status))
            refused_fsns = []
            window_limited = flow.una < flow.limited_below
    - file: metaroce/sending/flow.py
      old: '"traffic", "una",'
      new: '"traffic", "una", "kept",'
    - file: metaroce/sending/flow.py
      old: self.recover = 0
      new: self.recover, self.kept = 0, set()
    - file: metaroce/sending/flow.py
      old: 'if self.cur in self.outstanding:'
      new: 'if self.cur in self.outstanding and self.cur not in self.kept:'
    - file: metaroce/sending/holds.py
      old: 'def hardware_not_ready('
      new: |-
        def keep(self, flow, fsns, backoff_ns):
                connection = self._connection
                for fsn in fsns:
                    segment = flow.outstanding.get(fsn)
                    if segment is None or not segment.message.source.initiates:
                        continue
                    connection.counts["brnr_bits_received"] += 1
                    segment.brnrs += 1
                    if segment.brnrs > connection.config.brnr_retry_limit:
                        segment.message.source.fail(segment.message, "rnr_retry_exc_err")
                    else:
                        flow.kept.add(fsn)
                        segment.message.source.hold.begin(segment.message, backoff_ns)

            def hardware_not_ready(
    - file: metaroce/sending/holds.py
      old: self._timer = queue.connection.clock.timer(self._allow_probe)
      new: self._timer = queue.connection.clock.timer(self._probe_with_all)
    - file: metaroce/sending/holds.py
      old: 'def release(self) -> None:'
      new: |-
        def _probe_with_all(self):
                self._queue.connection.counts["brnr_probes_sent"] += 1
                self.release()

            def release(self) -> None:
                from rdma_reference.metaroce.sending.flow import Cause

                for flow in self._queue.connection.sender.flows:
                    flow.due |= {fsn: Cause.HRNR for fsn in sorted(flow.kept) if fsn in flow.outstanding}
                    flow.kept.clear()
                    self._queue.connection.sender.repair(flow)
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"tags", "tag_reset"}
        INTERPRETATIONS.pop("brnr-resend-fsn", None)
        OFFER = Offer(

- name: brnr-backoff-doubles
  summary: Each further refusal of a packet doubles its backoff, the exponential mode of section 4.10.
  edits:
    - file: metaroce/sending/holds.py
      old: .requests.hold.begin(message, backoff_ns)
      new: .requests.hold.begin(message, backoff_ns << min(segment.brnrs - 1, 6))

- name: writes-pass-a-brnr-hold
  summary: Plain writes behind a refused message go on during its backoff, as section 4.10 permits.
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if self.connection.holds.hardware or self.hold.blocks:'
      new: |-
        if self.hold.blocks and self._unsent and not self.connection.holds.hardware:
                    first = self._unsent[0]
                    is_later_write = first.last[0] == codes.WRITE and first.msn > self.hold._message.msn
                    return is_later_write and (first.sent > 0 or self._may_start(first.msn))
                if self.connection.holds.hardware or self.hold.blocks:
    - file: metaroce/sending/send_queue.py
      old: fresh = not self._returned
      new: |-
        if self.hold.blocks:
                    returned, self._returned = self._returned, []
                    segment = super().take()
                    self._returned = returned
                    if segment.posn == 0:
                        self._start(self._incomplete[segment.message.msn])
                    return segment
                fresh = not self._returned

- name: hrnr-probes-with-one-packet
  summary: When an HRNR's backoff ends only each flow's oldest packet goes again, and acks draw out the others.
  edits:
    - file: metaroce/sending/timeouts.py
      old: 'def watch(self) -> None:'
      new: |-
        def probe(self):
                for flow in self._connection.sender.flows:
                    flow.cur, flow.recover = flow.una, flow.nxt
                    flow.advance_cursor(flow.nxt, Cause.HRNR, 1)
                    self._connection.sender.repair(flow)

            def watch(self) -> None:
    - file: metaroce/sending/holds.py
      old: self._connection.sender.resend_requests()
      new: self._connection.timeouts.probe()
