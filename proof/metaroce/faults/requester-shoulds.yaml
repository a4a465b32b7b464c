- name: short-packet-without-ack-request
  summary: A short packet with others behind it asks for no ack.
  breaks: 4.2.1/request-on-short-packet
  caught_by: requester/ack-request/on-short-packets
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (0 if not flags and len(message.data) - offset < config.mtu and self.has_work() else ack_request),

- name: small-window-without-ack-request
  summary: In a window of two or three, only the packet that fills it asks for an ack.
  breaks: 4.2.1/request-on-small-window
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (0 if not flags and fsn and flow.awnd > 0 and self.has_work() else ack_request),

- name: batch-end-without-ack-request
  summary: A burst's last packet on a flow asks for no ack if another flow goes on.
  breaks: 4.2.1/request-at-batch-end
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (0 if not flags and fsn and self.has_work() else ack_request),

- name: hrnr-retry-waits-for-timeout
  summary: When the backoff of an HRNR ends, the refused data waits for the RTO.
  breaks: 5.4/hrnr-retried
  edits:
    - file: metaroce/sending/holds.py
      old: self._connection.sender.resend_requests()
      new: pass

- name: own-wqe-timeout-ignored
  summary: A QP's own WQE timeout has no effect.
  breaks: 5.4/configure-wqe-timeout-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "wqe_timeout_ns"})'

- name: own-rto-ceiling-ignored
  summary: A QP's own upper bound of the RTO has no effect.
  breaks: 4.5.2/configure-max-rto-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "rto_max_ns"})'

- name: own-rto-offset-ignored
  summary: A QP's own offset rho has no effect.
  breaks: 4.5.2/configure-rto-offset-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "rto_offset_ns"})'

- name: own-rto-count-ignored
  summary: A QP's own count of packets for a timeout has no effect.
  breaks: 4.5.3/configure-rto-count-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "rto_packets"})'

- name: own-default-rtt-ignored
  summary: A QP's own default RTT has no effect.
  breaks: 6.1.3/configure-default-rtt-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "initial_rtt_ns"})'

- name: send-imm-goes-as-send
  summary: A send with immediate ends like a plain send.
  breaks: 8.1.1/send-imm
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.SEND_IMM_PRESENT, immediate)
      new: (codes.SEND_LAST, b"")

- name: read-imm-goes-as-read
  summary: A read with immediate is sent as a plain read.
  breaks: 8.1.1/read-imm
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.READ_IMM, reth + immediate)
      new: (codes.READ, reth)

- name: read-asks-at-address-0
  summary: A read request has the address 0.
  breaks: 8.1.1/read
  edits:
    - file: metaroce/sending/messages.py
      old: (codes.READ, reth)
      new: (codes.READ, bytes(8) + reth[8:])

- name: tags-start-at-csn-0
  summary: A further tag starts at CSN 0, whatever was set.
  breaks: 2.4/csn-sequential
  caught_by: requester/tags/own-initial-numbers
  edits:
    - file: metaroce/sending/send_queue.py
      old: self.next_csn = tag.config.initial_tx_csn
      new: self.next_csn = 0 if tag.number else tag.config.initial_tx_csn

- name: fourth-tag-never-sends
  summary: Work that is posted on tag 3 stays in its queue.
  breaks: 10.6/four-tags
  edits:
    - file: metaroce/sending/send_queue.py
      old: if self.connection.holds.hardware or
      new: if self.tag.number == 3 or self.connection.holds.hardware or

- name: batch-left-without-ack-request
  summary: After fast start a flow is left in the middle of a batch, with no ack asked for.
  breaks: 4.2.1/request-at-batch-end
  caught_by: requester/ack-request/on-each-flow-after-fast-start
  edits:
    - file: metaroce/sending/batches.py
      old: self.open[flow.route.local] = flow, sent_before + 1
      new: pass
