- name: in-order-receiver
  summary: It keeps no packet out of order, marks one refused packet and tracks one message.
  parameters: {rx_window: 1, rnr_window: 1, msn_window: 1, responder_resources: 1, max_rd_atomic_limit: 1}
  edits: &sends-many-messages
    - file: metaroce/sending/send_queue.py
      old: connection.limits["msn_window"]
      new: '1024'

- name: tiny-trackers
  summary: It tracks 8 packets out of order, 2 refused ones and 4 messages.
  parameters: {rx_window: 8, rnr_window: 2, msn_window: 4, responder_resources: 3, max_rd_atomic_limit: 3}
  edits: *sends-many-messages

- name: one-read-at-a-time
  summary: It serves one read or atomic at a time, and its HRNR asks for an immediate retry.
  parameters: {responder_resources: 1, max_rd_atomic_limit: 1}
  edits:
    - file: metaroce/config.py
      old: 'hrnr_backoff: int = 4'
      new: 'hrnr_backoff: int = 0'

- name: contexts-freed-late
  summary: It tracks 16 messages, and frees the context of one a microsecond after it is delivered.
  parameters: {msn_window: 16, reaction_ns: 2000}
  conflicts: [lagging-cdmsn]
  edits:
    - file: metaroce/receiving/responder.py
      old: self._progress(message)
      new: 'self.connection.clock.after(1000, lambda: self.tag.state != "error" and self._progress(message))'

- name: idle-qps-leave-the-cache
  summary: A QP that is new, or has been idle for half a millisecond, sends HRNRs for the 3 microseconds that loading it takes.
  edits:
    - file: metaroce/validation.py
      old: '_act(connection, arrival, opcode, version_and_flow & FLOW_ID, data)'
      new: |-
        now, sending = connection.clock.now, connection.sender.in_flight or connection.backlog.packets
                if now > getattr(connection, "cached_until", -1) and data and not sending and opcode not in codes.RESPONSES:
                    connection.loaded_at = now + 3000
                    connection.clock.after(3000, connection.cancels.qp_is_ready)
                connection.cached_until = now + (500_000 if now >= getattr(connection, "loaded_at", 0) else 1 << 40)
                if data and now < getattr(connection, "loaded_at", 0):
                    _turn_away(transport, qp, arrival, data)
                else:
                    _act(connection, arrival, opcode, version_and_flow & FLOW_ID, data)

- name: srq-admits-by-length
  summary: A shared queue admits a CSN only within its present length of the next one expected.
  conflicts: [srq-reserves]
  edits:
    - file: metaroce/receiving/receives.py
      old: ' - sum(matched < place for matched in self._matched_ahead)'
      new: ''

- name: flows-on-demand
  summary: It takes on any flow that it has room for, whatever count was set, as section 5.2.1 prefers.
  edits:
    - file: metaroce/receiving/receiver.py
      old: ' if config.adaptive_rx_flows else config.rx_flow_count'
      new: ''
    - file: metaroce/offer.py
      old: '"flow-id-unsupported": "nak"'
      new: '"flow-id-unsupported": "allocate"'

- name: trusts-its-peer
  summary: It makes none of the checks on a peer's messages that the specification leaves to it.
  edits:
    - file: metaroce/offer.py
      old: OFFER = Offer(
      new: |-
        FEATURES -= {"reth_consistency_check", "posn_duplicate_filter", "unpadded_payloads"}
        OFFER = Offer(
    - file: metaroce/receiving/responder.py
      old: 'if packet.posn not in message.posns:'
      new: 'if True:'
    - file: metaroce/receiving/operations.py
      old: 'if packet.posn:'
      new: 'if False:'
    - file: metaroce/receiving/operations.py
      old: '    self._invalidate(only_check=True)'
      new: ''
    - file: metaroce/receiving/placement.py
      old: len(payload) != min(mtu, len(memory) - offset) or (offset and not payload)
      new: 'False'

- name: now-and-then-busy
  summary: The third request packet of a QP finds the hardware busy, and draws an HRNR.
  edits:
    - file: metaroce/receiving/receiver.py
      old: return channel.responder.receive(arrival, packet)
      new: |-
        self.requests = getattr(self, "requests", 0) + 1
                if self.requests == 3:
                    raise HardwareNotReady
                return channel.responder.receive(arrival, packet)

- name: one-message-each-way
  summary: It tracks one message, and as a sender keeps within that too.
  parameters: {msn_window: 1}
