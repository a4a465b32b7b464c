- name: ack-applied-to-flow-0
  summary: An ack for a flow that the QP does not have is applied to flow 0.
  breaks: 3.1/complete-after-ack
  caught_by: requester/discard/fails-validation
  edits:
    - file: metaroce/sending/acks.py
      old: |-
        sender = connection.sender
            if ack.flow
      new: |-
        sender = connection.sender
            ack.flow *= ack.flow < sender.flow_limit
            if ack.flow

- name: inverted-ack-retires-packets
  summary: An inverted ack is counted, and its Cumulative FSN is used all the same.
  breaks: 5.4/ghost-ack-dropped
  edits:
    - file: metaroce/sending/acks.py
      old: |-
        elif ack.max_fsn < ack.cumulative_fsn:
                connection.counts["acks_discarded_inverted"] += 1
      new: |-
        elif ack.max_fsn < ack.cumulative_fsn:
                connection.counts["acks_discarded_inverted"] += 1
                flow.settle(flow.through(ack.cumulative_fsn))

- name: old-nak-used
  summary: NAKs are exempt from the age check.
  breaks: 4.2.3/discard-old-ack
  edits:
    - file: metaroce/sending/acks.py
      old: elif rtt > connection
      new: elif cumulative and rtt > connection

- name: nak-for-unsent-packet-used
  summary: NAKs are exempt from the checks against snd.nxt.
  breaks: 4.2.3/discard-unsent-cfsn
  edits:
    - file: metaroce/sending/acks.py
      old: 'if _discard(connection, flow, ack, rtt, cumulative):'
      new: 'if (cumulative or ack.max_fsn < flow.nxt) and _discard(connection, flow, ack, rtt, cumulative):'

- name: cdmsn-completes-every-tag
  summary: The CDMSN of an ack completes the messages of every tag.
  breaks: 3.1/complete-after-ack
  edits:
    - file: metaroce/sending/acks.py
      old: connection.channels[ack.tag].requests.delivered_through(ack.cdmsn)
      new: |-
        for channel in list(connection.channels.values()):
                    if not channel.requests.is_unsent(ack.cdmsn):
                        channel.requests.delivered_through(ack.cdmsn)

- name: cdmsn-of-nak-completes
  summary: The CDMSN field of an HRNR is taken as cumulative.
  breaks: 3.1/complete-after-ack
  edits:
    - file: metaroce/sending/acks.py
      old: connection.holds.hardware_not_ready(
      new: |-
        if ack.tag in connection.channels and not connection.channels[ack.tag].requests.is_unsent(ack.cdmsn):
                    connection.channels[ack.tag].requests.delivered_through(ack.cdmsn)
                connection.holds.hardware_not_ready(

- name: timeout-resends-sacked-packets
  summary: The vector drives retransmission, but the packets that it marks are sent again by a timeout.
  breaks: 8.5.9/process-vector
  edits:
    - file: metaroce/sending/acks.py
      old: fsns += received
      new: |-
        fsns += received
                vars(connection).setdefault("kept", {}).update({(flow, fsn): flow.outstanding[fsn] for fsn in received})
    - file: metaroce/sending/timeouts.py
      old: connection.sender.repair(flow)
      new: |-
        connection.sender.repair(flow)
                    for (owner, fsn), segment in vars(connection).pop("kept", {}).items():
                        if owner is flow and fsn > flow.una:
                            connection.transport.nic.send(flow.route.way.port, connection.sender._frame(flow, fsn, segment, 0x60))

- name: timeout-resend-has-posn-0
  summary: A retransmission by timeout has POSN 0.
  breaks: 8.2/timeout-resend-marks
  caught_by: requester/discard/timestamp-is-not-applied
  edits:
    - file: metaroce/sending/sender.py
      old: posn=segment.posn,
      new: posn=0 if flags & TIMEOUT else segment.posn,

- name: cursor-stuck-after-timeout
  summary: Once a flow has had a timeout, SACKs no longer cause retransmission.
  breaks: 4.6/sack-immediate
  edits:
    - file: metaroce/sending/acks.py
      old: 'and config.sack_retransmit:'
      new: 'and config.sack_retransmit and not flow.recover:'

- name: brnr-hides-holes
  summary: The holes that a BRNR-NAK shows are not retransmitted.
  breaks: 4.6/sack-immediate
  edits:
    - file: metaroce/sending/acks.py
      old: 'and config.sack_retransmit:'
      new: 'and config.sack_retransmit and ack.status == codes.OUT_OF_ORDER:'

- name: immediate-lost-on-resend
  summary: A retransmitted final packet has an immediate of zero.
  breaks: 8.4/immediate-in-last-packet
  caught_by: requester/write/survives-loss
  edits:
    - file: metaroce/sending/sender.py
      old: offset = segment.posn * config.mtu
      new: |-
        offset = segment.posn * config.mtu
                if flags and opcode in (0xC1, 0xC2):
                    extension = extension[:-4] + bytes(4)

- name: brnr-retry-takes-new-csn
  summary: A message takes a new CSN when it is sent again after a BRNR.
  breaks: 2.4/csn-sequential
  edits:
    - file: metaroce/sending/sender.py
      old: csn=message.csn,
      new: csn=message.csn + segment.brnrs,

- name: only-first-refused-packet-retried
  summary: Of the packets that one BRNR refuses, only the first is sent again.
  breaks: 8.5.6/brnr-resumes-after-backoff
  edits:
    - file: metaroce/sending/holds.py
      old: source.take_back(segment)
      new: |-
        if segment is refused[0]:
                        source.take_back(segment)

- name: second-brnr-not-waited-for
  summary: A BRNR in answer to a probe is retried at once.
  breaks: 8.5.6/backoff-encoding
  edits:
    - file: metaroce/sending/holds.py
      old: hold.begin(message, backoff_ns)
      new: hold.begin(message, backoff_ns if segment.brnrs == 1 else 0)

- name: backoff-a-tenth-early
  summary: RNR timers fire a tenth early.
  breaks: 8.5.6/backoff-not-early
  edits:
    - file: metaroce/wire/codes.py
      old: 5000 << code
      new: 4500 << code

- name: hrnr-retries-for-ever
  summary: The HRNR retry limit is accepted and has no effect.
  breaks: 5.4/hrnr-limit-fails
  edits:
    - file: metaroce/sending/holds.py
      old: 'if segment.hrnrs > connection.config.hrnr_retry_limit:'
      new: 'if False:'

- name: hrnr-holds-acks
  summary: No acks are sent while an HRNR holds the QP's own data.
  breaks: 4.2.2/replies-during-hold
  edits:
    - file: metaroce/receiving/receiver.py
      old: 'if owed or flow.marks == MOST_MARKS:'
      new: 'if (owed or flow.marks == MOST_MARKS) and not connection.holds.hardware:'

- name: hrnr-lets-timeouts-resend
  summary: Retransmissions by timeout go on during an HRNR backoff.
  breaks: 8.5.6/hrnr-holds-data
  edits:
    - file: metaroce/sending/timeouts.py
      old: 'if not nothing_may_go:'
      new: 'if True:'
    - file: metaroce/sending/sender.py
      old: held = self._connection.holds.hardware
      new: held = False

- name: brnr-holds-other-qps
  summary: A BRNR holds the same tag of every QP.
  breaks: 4.10/brnr-spares-other-tags
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'or self.hold.blocks:'
      new: 'or any(qp.connection and self.tag.number in qp.connection.channels and qp.connection.channels[self.tag.number].requests.hold.blocks for qp in self.connection.transport.qps.values()):'

- name: stray-response-placed
  summary: A response with an unknown MSN is given to an outstanding read.
  breaks: 3.1/complete-after-ack
  caught_by: requester/read/stray-response
  edits:
    - file: metaroce/receiving/responses.py
      old: work = queue.find(packet.msn)
      new: work = queue.find(packet.msn) or next(iter(queue.connection.sender.unanswered), None)

- name: unreachable-spares-qp
  summary: When the peer is gone the work is failed, but the QP still reports RTS.
  breaks: 5.3.1/unreachable-fails-qp
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.qp.fail()
      new: |-
        connection.qp.fail()
                for tag in connection.qp.tags.values():
                    tag.state = "rts"

- name: flows-share-rtt
  summary: Every flow's RTO follows the QP's estimate, though estimates for each flow are declared.
  breaks: 4.5.1/flow-smoothed-rtt
  edits:
    - file: metaroce/sending/timeouts.py
      old: return flow.rtt if flow.rtt.measured else
      new: return flow.rtt if False else

- name: own-rto-floor-ignored
  summary: A QP's own lower bound of the RTO has no effect.
  breaks: 4.5.2/configure-min-rto-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "rto_min_ns"})'

- name: histogram-misses-samples
  summary: Only the first RTT sample enters the histogram.
  breaks: 4.5.1/count-rtt-histogram
  edits:
    - file: metaroce/sending/acks.py
      old: rtt_buckets[rtt.bit_length()] += 1
      new: rtt_buckets[rtt.bit_length()] += not connection.qp.tally.rtt_buckets

- name: histogram-buckets-overlap
  summary: Every bucket of the RTT histogram starts at zero.
  breaks: 4.5.1/count-rtt-histogram
  edits:
    - file: metaroce/counters.py
      old: 1 << digits >> 1
      new: "0"

- name: window-end-without-ack-request
  summary: Only the first and last packets of a message ask for an ack.
  breaks: 4.2.1/request-at-window-end
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or not fsn or not self.has_work() else 0),

- name: port-set-counts-ports
  summary: The Active Port Set holds the number of ready ports.
  breaks: 8.5.7/active-port-set
  caught_by: paths/ports/data-from-an-unknown-address
  edits:
    - file: metaroce/transport.py
      old: self.ready_ports & 0xFFFF if
      new: self.ready_ports.bit_count() + 1 if
