- reason: Any anchor of the SACK bitmap is legal, and the bits stay true.
  mutants:
    - "mrc/responder/tracker.py Tracker.next_bitmap: self.max_rcv_psn - BITMAP_BITS + 1 -> self.max_rcv_psn - BITMAP_BITS - 1"
- reason: The specification does not say in which order waiting retransmissions are sent.
  mutants:
    - "mrc/requester/requester.py Requester._next_resend: min(waiting) -> max(waiting)"
- reason: The device chooses the addresses of its buffers.
  mutants:
    - "verbs/memory.py Memory.allocate: length // PAGE -> length * PAGE"
- reason: The data class of a probe is the device's choice (7.4.6).
  mutants:
    - "mrc/entropy/probing.py Prober.send: True -> False"
- reason: An ack request that came in order draws one SACK more, which section 7.5.2 does not forbid.
  mutants:
    - "mrc/responder/responder.py Responder._track_ack_requests: psn > cack_psn -> psn >= cack_psn"
- reason: Neither specification says in which order free ports take their turns.
  mutants:
    - "verbs/nic.py Nic._start: 1 -> 2"
- reason: The hint `next` of the device protocol is optional, and no requirement rests on it.
  mutants:
    - "verbs/nic.py Nic.advance: None if upcoming == NEVER else upcoming -> upcoming if upcoming == NEVER else None"
- reason: A region is found by its R_Key, so the addresses of different buffers may overlap.
  mutants:
    - "verbs/memory.py Memory.allocate: (length // PAGE + 2) * PAGE -> (length // PAGE + 2) // PAGE"
