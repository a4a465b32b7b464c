- name: sparing-ack-requests
  summary: The A bit is set only where section 4.2.1 asks for it, with batches of four.
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if self._asks(flow, fsn, segment, flags) else 0),
    - file: metaroce/sending/sender.py
      old: 'def repair(self, flow: TxFlow) -> None:'
      new: |-
        def _asks(self, flow, fsn, segment, flags):
                connection = self._connection
                windows, starting = connection.windows, connection.fast_start.active
                window_ends = windows.qwnd >= windows.limit.qwnd_max if starting else flow.awnd <= 0 or flow.fwnd < 4
                at_the_tail = connection.backlog.packets < len(self.flows) or not self.has_work()
                ends_message = segment.posn == segment.message.packets - 1
                return flags or flow.fwnd == 1 or fsn % 4 == 3 or window_ends or at_the_tail or ends_message

            def repair(self, flow: TxFlow) -> None:

- name: every-packet-asks
  summary: There are no batches, and every packet asks for an ack.
  edits:
    - file: metaroce/sending/batches.py
      old: BATCH_PACKETS = 4
      new: BATCH_PACKETS = 1

- name: implicit-acks
  summary: Reads and atomics ask for no ack, and their response settles them.
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (0 if opcode in (0xCC, 0xCD, 0xD4, 0xD5) and not flags else ACK_REQUEST),
    - file: metaroce/receiving/responses.py
      old: work.response_posns.add(packet.posn)
      new: |-
        work.response_posns.add(packet.posn)
            for flow in queue.connection.sender.flows:
                flow.settle([fsn for fsn, segment in flow.outstanding.items() if segment.message is work.message])
            queue.connection.sender.wake()
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES |= {"implicit_ack"}
        OFFER = Offer(

- name: tail-probes
  summary: With nothing more to send, the last packet is sent once more halfway between the RTT and the RTO.
  edits:
    - file: metaroce/sending/sender.py
      old: 'if config.rate_limit_gbps:'
      new: |-
        if not flags and not self.has_work() and connection.rtt.measured:
                    deadline, rtt = flow.timer.deadline, connection.timeouts.estimate(flow).smoothed

                    def probe():
                        if flow.timer.deadline == deadline and fsn in flow.outstanding and not self.has_work():
                            flow.due.setdefault(fsn, Cause.HRNR)
                            self.repair(flow)

                    connection.clock.after(round(rtt + deadline - connection.clock.now) // 2, probe)
                if config.rate_limit_gbps:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES |= {"tail_probe"}
        OFFER = Offer(

- name: lagging-una
  summary: The UNA field trails snd.una by up to three packets, except behind a refused or abandoned one.
  edits:
    - file: metaroce/sending/sender.py
      old: una=flow.una,
      new: una=flow.una if connection.counts["brnr_bits_received"] or len(connection.channels) > 1 else flow.una & ~3,

- name: arbitrary-csn
  summary: Messages that take no receive carry a CSN that means nothing.
  edits:
    - file: metaroce/sending/messages.py
      old: 'csn: int = 0'
      new: 'csn: int = 0xBEEF'

- name: completes-by-fsn
  summary: Messages complete on the acks of their packets alone, and the CDMSN is not read.
  edits:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"cdmsn_completion"}
        OFFER = Offer(

- name: ignores-sack-vectors
  summary: Only the Cumulative FSN of a SACK is used, and holes wait for the timeout.
  edits:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"sack_vector"}
        OFFER = Offer(

- name: timeout-resends-last
  summary: A timeout resends one packet, the last.
  conflicts: [ignores-sack-vectors]  # Nothing would ever resend an earlier packet.
  parameters: {default_rto_packets: 1}
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.windows.lost(flow, lost)
      new: |-
        if connection.config.rto_packets == 1 and flow.outstanding:
                        flow.cur, flow.due = flow.una, {max(flow.outstanding): Cause.TIMEOUT}
                    connection.windows.lost(flow, lost)
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        PARAMETERS["rto_single_packet"] = "last"
        OFFER = Offer(

- name: slow-doubling-timers
  summary: The RTO lies between 10 and 200 ms and doubles at each timeout, and entropy changes at the second, as in Meta's software.
  parameters: {default_rto_min_ns: 10000000, default_rto_max_ns: 200000000, default_rto_entropy_retries: 1}
  edits:
    - file: metaroce/config.py
      old: 'rto_linear_retries: int = 8'
      new: 'rto_linear_retries: int = 0'
    - file: metaroce/config.py
      old: 'qp_timeout: int = 14'
      new: 'qp_timeout: int = 18'

- name: late-timers
  summary: Retransmission and backoff timers fire a fifth late.
  parameters: {timer_slack_percent: 25}
  edits:
    - file: metaroce/sending/sender.py
      old: flow.timer.start(connection.timeouts.interval(flow))
      new: flow.timer.start(connection.timeouts.interval(flow) * 6 // 5)
    - file: metaroce/wire/codes.py
      old: 5000 << code
      new: 6000 << code

- name: one-rtt-per-qp
  summary: All flows go by the QP's RTT estimate, with other gains.
  parameters: {default_alpha_qp_shift: 2, mdev_gain_shift: 3}
  edits:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"per_flow_rtt"}
        OFFER = Offer(

- name: delayed-sack-by-default
  summary: Holes wait for the reordering tolerance unless it is told otherwise.
  edits:
    - file: metaroce/config.py
      old: 'sack_delayed: bool = False'
      new: 'sack_delayed: bool = True'

- name: brnr-retries-all-at-once
  summary: When a BRNR backoff ends, everything is sent again without waiting for a probe's ack.
  edits:
    - file: metaroce/sending/holds.py
      old: |-
        self.blocks = False
                self._queue.refresh()
      new: |-
        self._queue.connection.counts["brnr_probes_sent"] += self._message is not None
                self.release()

- name: hrnr-resends-as-timeouts
  summary: Packets sent again after an HRNR have both R and T set.
  edits:
    - file: metaroce/sending/sender.py
      old: flow.due.get(fsn, Cause.HRNR)
      new: flow.due.get(fsn, Cause.TIMEOUT)

- name: messages-interleaved
  summary: The packets of two neighbouring writes take turns.
  edits:
    - file: metaroce/sending/backlog.py
      old: self.connection.backlog.packets -= 1
      new: |-
        self.connection.backlog.packets -= 1
                if len(self._unsent) > 1 and self._unsent[0] is message and self._may_overtake(self._unsent[1]):
                    self._unsent[0], self._unsent[1] = self._unsent[1], message
    - file: metaroce/sending/backlog.py
      old: 'def refresh(self) -> None:'
      new: |-
        def _may_overtake(self, message):
                if not self.initiates:
                    return True
                return message.last[0] == 0xC6 and (message.sent or self._may_start(message.msn))

            def refresh(self) -> None:

- name: constant-desired-rate
  summary: The desired rate is always 10, or 0 near the end, as in Meta's software.
  edits:
    - file: metaroce/sending/sender.py
      old: desired_rate=connection.windows.desired_rate(),
      new: desired_rate=10 if connection.windows.desired_rate() else 0,

- name: plain-send-by-default
  summary: Send Last is understood, but sent only when it is switched on, as in Meta's software.
  edits:
    - file: metaroce/config.py
      old: 'send_last: bool = True'
      new: 'send_last: bool = False'

- name: one-hole-for-each-sack
  summary: A SACK has one hole resent, and the next hole waits for the next ack, as in Figure 4.8.
  edits:
    - file: metaroce/sending/acks.py
      old: ', Cause.SACK)'
      new: ', Cause.SACK, most=1)'

- name: default-rtt-fades
  summary: The first sample is filtered into the default estimate, which departs only from a Should.
  edits:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        PARAMETERS["first_rtt_sample"] = "filtered"
        OFFER = Offer(
    - file: metaroce/sending/rtt.py
      old: self.latest = sample
      new: self.latest, self.measured = sample, True
