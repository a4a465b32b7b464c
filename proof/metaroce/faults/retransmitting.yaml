- name: resend-without-ack-request
  summary: Retransmissions do not ask for an ack.
  breaks: 4.2.1/request-on-resend
  caught_by: requester/discard/stale-ack
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags or ACK_REQUEST,

- name: first-packet-without-ack-request
  summary: The first packet of a longer message does not ask for an ack.
  breaks: 4.2.1/request-on-first-packet
  caught_by: requester/discard/unsent-cumulative-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or segment.posn or message.packets == 1 else 0),

- name: last-packet-without-ack-request
  summary: A final packet of full size does not ask for an ack.
  breaks: 4.2.1/request-when-drained
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or not fsn or offset + config.mtu != len(message.data) else 0),

- name: resend-without-r-bit
  summary: A retransmission caused by a SACK is not marked.
  breaks: 4.6/resend-r-bit
  caught_by: requester/acks/cumulative-fsn-retires-data
  edits:
    - file: metaroce/sending/sender.py
      old: 'if cause is Cause.SACK:'
      new: |-
        if cause is Cause.SACK:
                    flags = 0

- name: timeout-resend-without-t-bit
  summary: A retransmission by timeout has only R set.
  breaks: 4.6/resend-t-bit
  caught_by: requester/acks/timeout-spares-acknowledged-data
  edits:
    - file: metaroce/sending/sender.py
      old: flags |= TIMEOUT
      new: pass

- name: sack-resend-with-t-bit
  summary: A retransmission caused by a SACK has T set.
  breaks: 8.2/marks-only-on-resend
  edits:
    - file: metaroce/sending/sender.py
      old: 'if cause is Cause.SACK:'
      new: |-
        if cause is Cause.SACK:
                    flags |= TIMEOUT

- name: brnr-retry-marked
  summary: Data sent again after a BRNR has R set.
  breaks: 8.2/marks-only-on-resend
  edits:
    - file: metaroce/sending/sender.py
      old: fsn, segment, 0, may_batch
      new: fsn, segment, RETRANSMISSION if segment.brnrs else 0, may_batch
    - file: metaroce/sending/sender.py
      old: and segment.entropy == flow.entropy and
      new: and not segment.brnrs and segment.entropy == flow.entropy and

- name: resend-under-new-fsn
  summary: A lost packet is sent again under a new FSN.
  breaks: 2.5/resend-same-fsn
  edits:
    - file: metaroce/sending/sender.py
      old: return self._frame(flow, fsn, flow.outstanding[fsn], flags)
      new: |-
        segment = flow.outstanding.pop(fsn)
                return self._frame(flow, flow.bind(segment), segment, flags)

- name: resend-from-wrong-offset
  summary: A retransmitted full packet carries the start of its message.
  breaks: 2.3/payload-matches-memory
  caught_by: requester/acks/timeout-spares-acknowledged-data
  edits:
    - file: metaroce/sending/sender.py
      old: offset = segment.posn * config.mtu
      new: offset = 0 if flags and segment.posn < message.packets - 1 else segment.posn * config.mtu

- name: fsn-starts-at-1
  summary: A flow's first FSN is 1.
  breaks: 2.5/fsn-sequential
  caught_by: requester/write/is-segmented
  edits:
    - file: metaroce/sending/flow.py
      old: self.una = self.cur = self.nxt = 0
      new: self.una = self.cur = self.nxt = 1

- name: msn-skips-after-read
  summary: A read takes two MSNs, as it takes several PSNs in RoCE.
  breaks: 2.2/msn-sequential
  caught_by: requester/atomic/results-match-by-msn
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_msn += 1
      new: self.next_msn += 1 + (last[0] == codes.READ)

- name: csn-counts-every-message
  summary: Plain writes advance the CSN too.
  breaks: 2.4/csn-sequential
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if request.opcode in CONSUME_A_RECEIVE:'
      new: 'if True:'

- name: csn-skips-read-imm
  summary: A read with immediate takes no CSN.
  breaks: 2.4/csn-sequential
  edits:
    - file: metaroce/sending/messages.py
      old: '"write_imm", "read_imm"})'
      new: '"write_imm"})'

- name: initial-tx-msn-ignored
  summary: A QP's first message has MSN 0, whatever was configured.
  breaks: 10.3/configure-tx-msn
  edits:
    - file: metaroce/queue_pair.py
      old: if name in SEQUENCE_STARTS}
      new: if name in SEQUENCE_STARTS - {"initial_tx_msn"}}

- name: initial-tx-csn-ignored
  summary: A QP's first send has CSN 0, whatever was configured.
  breaks: 10.3/configure-tx-csn
  edits:
    - file: metaroce/queue_pair.py
      old: if name in SEQUENCE_STARTS}
      new: if name in SEQUENCE_STARTS - {"initial_tx_csn"}}

- name: oversized-message-sent
  summary: A message of more than 65,536 packets is sent, and its POSN wraps.
  breaks: 2.3/posn-no-wrap
  edits:
    - file: metaroce/sending/send_queue.py
      old: if request.local.length > MAX_PACKETS *
      new: if request.local.length > 2 * MAX_PACKETS *
    - file: metaroce/sending/sender.py
      old: posn=segment.posn,
      new: posn=segment.posn & 0xFFFF,

- name: tracker-overrun
  summary: Only the latest 32 packets of a flow can be retransmitted, but more are sent.
  breaks: 4.4.1/can-retransmit-all
  edits:
    - file: metaroce/sending/flow.py
      old: 'if self.cur in self.outstanding:'
      new: 'if self.cur in self.outstanding and self.nxt - self.cur <= 32:'

- name: hole-waits-for-third-sack
  summary: A hole is resent only when three packets have passed it, as in TCP.
  breaks: 4.6/sack-immediate
  edits:
    - file: metaroce/sending/acks.py
      old: if config.sack_delayed else 0
      new: if config.sack_delayed else 2

- name: only-first-hole-resent
  summary: A SACK repairs only the hole at snd.una.
  breaks: 4.6/sack-immediate
  edits:
    - file: metaroce/sending/acks.py
      old: min(reported_below, ack.max_fsn - tolerance)
      new: min(reported_below, ack.max_fsn - tolerance, flow.una + 1)

- name: hole-resent-on-every-sack
  summary: There is no cursor, so every SACK has its holes resent.
  breaks: 4.6/sack-resends-once
  edits:
    - file: metaroce/sending/acks.py
      old: |-
        config = connection.config
            if flow.cur
      new: |-
        config = connection.config
            flow.cur = flow.cur if flow.cur <= flow.recover > flow.una else flow.una
            if flow.cur

- name: sack-resends-to-snd-nxt
  summary: A SACK has everything that it does not acknowledge resent.
  breaks: 4.6/sack-not-beyond-max-fsn
  edits:
    - file: metaroce/sending/acks.py
      old: min(reported_below, ack.max_fsn - tolerance)
      new: flow.nxt if not tolerance else ack.max_fsn - tolerance

- name: sack-switch-ignored
  summary: Retransmission by SACK cannot be switched off.
  breaks: 4.6.1/configure-sack-enable
  edits:
    - file: metaroce/sending/acks.py
      old: 'and config.sack_retransmit:'
      new: 'and True:'

- name: sack-delay-ignored
  summary: Delayed mode is accepted and has no effect.
  breaks: 4.6.1/configure-sack-delay
  edits:
    - file: metaroce/sending/acks.py
      old: if config.sack_delayed else 0
      new: if False else 0

- name: sack-tolerance-fixed
  summary: The reordering tolerance is always a quarter of the window.
  breaks: 4.6.1/configure-sack-tolerance
  edits:
    - file: metaroce/sending/acks.py
      old: config.sack_tolerance_permille / 1000
      new: '0.25'

- name: delayed-sack-never-resends
  summary: In delayed mode holes wait for the timeout.
  breaks: 4.6.1/sack-delayed
  edits:
    - file: metaroce/sending/acks.py
      old: 'and config.sack_retransmit:'
      new: 'and config.sack_retransmit and not config.sack_delayed:'

- name: burst-not-continued
  summary: After a partial timeout burst the rest waits for further timeouts.
  breaks: 4.6/continue-after-rto-burst
  edits:
    - file: metaroce/sending/acks.py
      old: 'if flow.cur < flow.recover:'
      new: 'if False:'

- name: cursor-back-after-burst
  summary: After a partial timeout burst the cursor returns to snd.una.
  breaks: 4.6/continue-after-rto-burst
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.windows.lost(flow, lost)
      new: |-
        flow.cur = flow.una
                    connection.windows.lost(flow, lost)

- name: resends-count-timeouts-only
  summary: The total of retransmissions leaves out those caused by a SACK.
  breaks: 9.1/count-resends
  edits:
    - file: metaroce/sending/sender.py
      old: connection.counts["retransmissions"] += 1
      new: connection.counts["retransmissions"] += cause is not Cause.SACK

- name: sack-resends-uncounted
  summary: Retransmissions by SACK are not counted as such.
  breaks: 4.6/count-sack-resends
  edits:
    - file: metaroce/sending/sender.py
      old: connection.counts["sack_retransmissions"] += 1
      new: pass

- name: timeouts-counted-not-packets
  summary: The counter of timeout retransmissions counts expiries.
  breaks: 4.5.3/count-timeout-resends
  edits:
    - file: metaroce/sending/sender.py
      old: connection.counts["timeout_retransmissions"] += 1
      new: connection.counts["timeout_retransmissions"] += not flow.due
