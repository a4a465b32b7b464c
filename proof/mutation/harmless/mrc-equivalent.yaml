- reason: >-
    The highest PSN only anchors the bitmap, 63 below itself and never below the cumulative PSN, which hides a start two
    higher.
  mutants:
    - "mrc/responder/tracker.py Tracker.__init__: first_psn - 1 -> first_psn + 1 #2"
- reason: The send queue is discarded right after its flush.
  mutants:
    - "mrc/requester/send_queue.py SendQueue.flush: self._unsent.clear() -> pass"
- reason: Transmissions are numbered only to be compared with each other, and all move up by one.
  mutants:
    - "mrc/requester/scoreboard.py Scoreboard.__init__: 0 -> 1 #2"
- reason: No multiple of 128 equals 32.
  mutants:
    - "mrc/entropy/profiles.py make_ev: 32 < 128 * len(value) <= width -> 32 <= 128 * len(value) <= width"
- reason: The connection and the responder are set and cleared together.
  mutants:
    - "mrc/queue_pair.py MrcQueuePair.configure: self.connection is None or self._responder is None -> self.connection is None and self._responder is None"
- reason: Either value for never lies beyond every time that can be reached.
  mutants:
    - "verbs/clock.py top: 1 -> 2"
- reason: The size is set on the first transmission, before anything reads it.
  mutants:
    - "mrc/requester/scoreboard.py SentPacket: 0 -> 1"
- reason: A frame of just this length is read alike with and without the cache.
  mutants:
    - "mrc/wire/framing.py parse: len(frame) > PLAIN_HEADERS -> len(frame) >= PLAIN_HEADERS"
- reason: The key of the header cache is one byte longer.
  mutants:
    - "mrc/wire/framing.py top: 14 -> 15"
- reason: Only faulty devices read the cause.
  mutants:
    - "verbs/memory.py AccessFault.__init__: self.cause = cause -> pass"
- reason: The restore flag has no effect until a test sets a penalty, and such a test sets the flag too.
  mutants:
    - "mrc/offer.py qp_settings: False -> True #6"
- reason: The first SACK sets it before it is read.
  mutants:
    - "mrc/requester/loss_detection.py LossDetector.__init__: self._bitmap = range(0) -> pass"
- reason: The scheduler asks again whether the QP is ready before it takes a frame.
  mutants:
    - "mrc/requester/requester.py Requester.wake: self.qp.requester is self and self.is_ready() -> self.qp.requester is self or self.is_ready()"
