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
