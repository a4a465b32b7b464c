- name: mtu-1024-checked-as-4096
  summary: At an MTU of 1,024 bytes, a POSN is checked against its message at the stride of 4,096.
  breaks: 2.3.1/configure-mtu
  caught_by: responder/writes/mtu/case=1024,*
  edits:
    - file: metaroce/receiving/placement.py
      old: 'if len(payload) > mtu or room < 0:'
      new: 'if len(payload) > mtu or room < 0 or (mtu == 1024 and packet.posn * 4096 > length):'

- name: mtu-2048-taken-for-1024
  summary: At an MTU of 2,048 bytes, a payload above 1,024 is a length error.
  breaks: 2.3.1/configure-mtu
  caught_by: responder/writes/mtu/case=2048,*
  edits:
    - file: metaroce/receiving/placement.py
      old: len(payload) > mtu
      new: len(payload) > (1024 if mtu == 2048 else mtu)

- name: jumbo-payloads-rejected
  summary: An MTU of 8,192 bytes can be set, and a payload above 4,096 is a length error.
  breaks: 2.3.1/configure-mtu
  caught_by: responder/writes/mtu/case=8192,*
  edits:
    - file: metaroce/receiving/placement.py
      old: len(payload) > mtu
      new: len(payload) > min(mtu, 4096)

- name: ipv4-without-hops
  summary: Packets over IPv4 leave with a TTL of 0.
  breaks: 4.1/ipv4-udp
  edits:
    - file: metaroce/wire/framing.py
      old: DONT_FRAGMENT, HOP_LIMIT,
      new: DONT_FRAGMENT, 0,

- name: no-cancel-for-write-with-immediate
  summary: Only a receive that has a buffer sends an RNR-Cancel.
  breaks: 4.10.1/cancel-when-ready
  caught_by: responder/not-ready/cancel-on-post
  edits:
    - file: metaroce/queue_pair.py
      old: |-
        self.receives.post(request)
                    self._receive_posted()
      new: |-
        self.receives.post(request)
                    if request.local.length:
                        self._receive_posted()

- name: far-msn-taken
  summary: An MSN is tracked however far ahead it is.
  breaks: 5.5/validates-msn
  edits:
    - file: metaroce/receiving/responder.py
      old: ' <= self.connection.limits["msn_window"]'
      new: ''

- name: posn-checked-before-key
  summary: A write's POSN is compared with its length before its key is looked at.
  breaks: 5.5/check-order
  edits:
    - file: metaroce/receiving/operations.py
      old: self.packets = packet_count(self._reth[2], self.connection.config.mtu)
      new: |-
        self.packets = packet_count(self._reth[2], self.connection.config.mtu)
                if packet.posn >= self.packets:
                    raise length_error()

- name: failed-qp-sends-two-naks
  summary: A QP in error follows its Operational Error with an HRNR.
  breaks: 5.5/check-order
  caught_by: responder/request-errors/one-reason-for-a-packet
  edits:
    - file: metaroce/validation.py
      old: |-
        qp.connection)
                return
      new: qp.connection)

- name: one-atomic-at-a-time
  summary: A second atomic draws an HRNR, though the profile declares room for it.
  breaks: 5.5/concurrent-atomics
  edits:
    - file: metaroce/receiving/operations.py
      old: 'if self._address % ATOMIC_ACK.size:'
      new: |-
        if self.responder.serving:
                    self.connection.receiver.serving += 1 << 20
                if self._address % ATOMIC_ACK.size:

- name: unaligned-read-refused
  summary: A read has to begin at a multiple of 4 bytes.
  breaks: 8.1.1/read
  edits:
    - file: metaroce/receiving/operations.py
      old: self._answered = False
      new: |-
        self._answered = False
                if address % 4:
                    raise invalid_request()

- name: atomic-needs-16-byte-alignment
  summary: An atomic has to be at a multiple of 16 bytes.
  breaks: 8.1.1/atomics
  edits:
    - file: metaroce/receiving/operations.py
      old: self._address % ATOMIC_ACK.size
      new: self._address % 16

- name: fetch-add-saturates
  summary: A sum beyond 64 bits stays at the largest value.
  breaks: 8.1.1/fetch-add
  edits:
    - file: metaroce/receiving/operations.py
      old: (original + self._operand) % (1 << 64)
      new: min(original + self._operand, (1 << 64) - 1)

- name: unready-qp-draws-fatal-nak
  summary: A QP that is still being set up answers with an Operational Error, never an HRNR.
  breaks: 8.5.6/sends-hrnr
  edits:
    - file: metaroce/validation.py
      old: 'qp.state == "error":'
      new: 'qp.state in ("error", "init"):'

- name: echo-about-flow-1
  summary: An echo request about no flow in particular names flow 1.
  breaks: 8.7.1/request-names-flow-and-tag
  caught_by: control/echo/request-about-nothing-in-particular
  edits:
    - file: metaroce/echo.py
      old: flow=flow_id,
      new: flow=flow_id or 1,

- name: tag-3-unreachable
  summary: Four tags can be made, and packets for the fourth are refused.
  breaks: 10.6/four-tags
  edits:
    - file: metaroce/receiving/receiver.py
      old: connection.channels.get(packet.tag)
      new: connection.channels.get(packet.tag) if packet.tag != 3 else None

- name: further-tags-complete-in-pairs-backwards
  summary: A further tag reports each two receive completions in the opposite order.
  breaks: 3/order-within-tag
  caught_by: responder/tags/own-numbers-and-queues
  edits:
    - file: metaroce/receiving/receives.py
      old: self._tag.complete_receive(self._incomplete.pop(place), **members)
      new: |-
        request, delay = self._incomplete.pop(place), 400 if self._tag.number and not place % 2 else 0
                self._tag.nic.clock.after(delay, lambda: self._tag.complete_receive(request, **members))

- name: naks-in-class-0
  summary: HRNRs and error NAKs ignore the traffic class of acks.
  breaks: 4.2.2/ack-own-traffic-class
  edits:
    - file: metaroce/receiving/naks.py
      old: (connection or transport).config.ack_dscp
      new: '0'

- name: access-error-fails-qp
  summary: A bad key on one tag places the whole QP in error.
  breaks: 5.3/error-confined-to-tag
  caught_by: responder/error-reach/access-error-stays-in-its-tag
  edits:
    - file: metaroce/receiving/verdicts.py
      old: '"loc_access_err")'
      new: '"loc_access_err", fails_qp=True)'

- name: echo-flow-limit-off-by-one
  summary: An echo about the first flow past the last is told of no error.
  breaks: 8.7.1/reports-error-state
  caught_by: control/validation/edge-of-the-flows
  edits:
    - file: metaroce/echo.py
      old: request.flow >= flows
      new: request.flow > flows
