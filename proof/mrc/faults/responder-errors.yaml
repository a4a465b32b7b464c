- name: rnr-nak-sent
  summary: A WriteIMM without a receive draws an RNR NAK.
  breaks: 6.3.3/no-receive-posted
  edits:
    - file: mrc/responder/responder.py
      old: self._execution.executed_psn + 1, nak,
      new: self._execution.executed_psn + 1, 0x21 if nak == 0x63 else nak,

- name: missing-receive-ignored
  summary: A WriteIMM without a receive is acknowledged and forgotten.
  breaks: 6.3.3/no-receive-posted
  edits:
    - file: mrc/responder/execution.py
      old: "if receive is None:\n            return NAK_REMOTE_OPERATION"
      new: "if receive is None:\n            return None"

- name: unknown-opcode-dropped
  summary: A request with an unsupported opcode is dropped in silence.
  breaks: 6.3.5/unsupported-opcode
  edits:
    - file: mrc/responder/responder.py
      old: 'if not tracker.is_valid(psn):'
      new: 'if write is None or not tracker.is_valid(psn):'

- name: access-rights-unchecked
  summary: A region without remote write access is written.
  breaks: 6.3.5/rkey-violation
  edits:
    - file: mrc/responder/execution.py
      old: size, "remote_write")
      new: size, None)

- name: protection-domain-unchecked
  summary: A region of another protection domain is written.
  breaks: 6.3.5/rkey-violation
  edits:
    - file: verbs/memory.py
      old: 'if pd != self.pd:'
      new: 'if False:'

- name: deregistered-key-works
  summary: A key still works after its region was deregistered.
  breaks: 6.3.5/rkey-violation
  edits:
    - file: verbs/memory.py
      old: "entry.valid = False\n        del self._by_rkey[entry.rkey]"
      new: pass

- name: refused-write-lands
  summary: A write without permission draws its NAK, but lands all the same.
  breaks: 6.3.5/rkey-violation
  edits:
    - file: mrc/responder/execution.py
      old: 'except AccessFault:'
      new: |-
        except AccessFault as fault:
                        if fault.cause == "rights":
                            self._qp.nic.memory.remote(write.rkey, self._qp.pd, write.address, size, None)[:] = write.payload

- name: empty-write-checked
  summary: The key of a write of no bytes is checked.
  breaks: 6.3.5/empty-write-unchecked
  edits:
    - file: mrc/responder/execution.py
      old: 'if size:'
      new: 'if True:'

- name: only-length-unchecked
  summary: An Only packet is not compared with its dmalen.
  breaks: 6.3.5/length-error
  edits:
    - file: mrc/responder/execution.py
      old: return size == whole <= mtu
      new: return size <= mtu

- name: oversized-only-accepted
  summary: An Only packet may exceed the path MTU.
  breaks: 6.3.5/length-error
  edits:
    - file: mrc/responder/execution.py
      old: return size == whole <= mtu
      new: return size == whole

- name: short-middle-accepted
  summary: First and Middle packets may be shorter than the path MTU.
  breaks: 6.3.5/length-error
  edits:
    - file: mrc/responder/execution.py
      old: return size == mtu
      new: return size <= mtu

- name: empty-last-accepted
  summary: A Last packet may be empty.
  breaks: 6.3.5/length-error
  edits:
    - file: mrc/responder/execution.py
      old: return size == (whole - 1) % mtu + 1
      new: return size in (0, (whole - 1) % mtu + 1)

- name: immediate-limit-wrong-nak
  summary: One WriteIMM too many draws a remote operational error.
  breaks: 6.3.5/immediate-limit
  edits:
    - file: mrc/responder/execution.py
      old: "max_wimm_dest:\n            return NAK_INVALID_REQUEST"
      new: "max_wimm_dest:\n            return NAK_REMOTE_OPERATION"

- name: sequence-nak-sent
  summary: A packet ahead of a gap also draws RC's sequence error NAK.
  breaks: 6.3.5/no-sequence-errors
  caught_by: connection/error-flushes-receives
  edits:
    - file: mrc/responder/responder.py
      old: 'elif ack_wanted:'
      new: |-
        elif psn > tracker.cack_psn:
                    self._replies.acknowledge(arrival, tracker.cack_psn + 1, 0x60, self._execution.msn)
                elif ack_wanted:

- name: region-last-byte-refused
  summary: A write that ends on the region's last byte is refused.
  breaks: 6.3.5/no-unfounded-nak
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: verbs/memory.py
      old: 'if offset < 0 or offset + length > len(self.data):'
      new: 'if offset < 0 or offset + length + (right == "remote_write") > len(self.data):'

- name: runs-on-after-nak
  summary: The QP stays ready after it has sent a NAK.
  breaks: 6.3.5/error-state
  edits:
    - file: mrc/responder/responder.py
      old: self._qp.fail(ERROR_EVENTS[nak])
      new: self._execution.executed_psn += 1

- name: receives-not-flushed
  summary: Posted receives are not flushed after an error.
  breaks: 6.3.5/error-state
  edits:
    - file: mrc/queue_pair.py
      old: self.flush_receives()
      new: pass

- name: credits-advertised
  summary: Transport ACKs advertise credits.
  breaks: 6.4/credit-field
  caught_by: connection/responder-needs-no-exchange
  edits:
    - file: mrc/wire/codes.py
      old: ACK_WITHOUT_CREDITS = 0x1F
      new: ACK_WITHOUT_CREDITS = 0x08

- name: nak-names-last-good-packet
  summary: A NAK has the PSN of the packet before the one that it refuses.
  breaks: 6.3.5/nak-names-request
  caught_by: responder/error/bad-key
  edits:
    - file: mrc/responder/responder.py
      old: self._execution.executed_psn + 1, nak,
      new: self._execution.executed_psn, nak,

- name: failure-without-event
  summary: A responder that fails tells the requester, and not its own software.
  breaks: 6.3.5/error-event
  edits:
    - file: mrc/responder/responder.py
      old: self._qp.fail(ERROR_EVENTS[nak])
      new: self._qp.fail()
