- name: fewest-ack-requests
  summary: The A bit is set only where section 9.1 makes it a MUST.
  conflicts: [sparing-ack-requests]
  edits:
    - file: metaroce/sending/sender.py
      old: flags=flags | ack_request,
      new: flags=flags | (ACK_REQUEST if flags or fsn == 0 or not connection.backlog.next_source() else 0),

- name: highest-tag-first
  summary: Of the tags that have data, the highest always sends, after a doorbell that takes 300 ns.
  parameters: {reaction_ns: 1000}
  conflicts: [slow-doorbell]
  edits:
    - file: metaroce/sending/backlog.py
      old: source = next(iter(self.ready))
      new: 'source = max(self.ready, key=lambda source: (not source.initiates, source.tag.number))'
    - file: metaroce/sending/send_queue.py
      old: self.add(work.message)
      new: 'self.connection.clock.after(300, lambda: self.closed or self.add(work.message))'

- name: transmit-pipeline
  summary: A data packet is stamped, and its timer set, 1.5 microseconds before it leaves.
  parameters: {reaction_ns: 2000}
  edits:
    - file: metaroce/sending/sender.py
      old: timestamp=transport.timestamp(),
      new: timestamp=transport.timestamp() - 1500 & 0xFFFF_FFFF,
    - file: metaroce/sending/sender.py
      old: flow.timer.start(connection.timeouts.interval(flow))
      new: flow.timer.start(max(1, connection.timeouts.interval(flow) - 1500))

- name: reads-wait-for-earlier-work
  summary: A read or an atomic starts only when the earlier writes and sends are complete, as chapter 3 permits.
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: |-
        if work.awaits_response and any(m < msn and not other.awaits_response for m, other in self._incomplete.items()):
                    return False
                if ahead and work.has_flag("fence"):

- name: send-completions-come-late
  summary: A send completion is written 3 microseconds after its cause.
  parameters: {reaction_ns: 4000}
  edits:
    - file: metaroce/queue_pair.py
      old: return super().complete_send(request, status) or self._completion_lost()
      new: |-
        write = super().complete_send
                self.nic.clock.after(3000, lambda: write(request, status) or self._completion_lost())
                return True
