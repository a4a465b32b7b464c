- reason: >-
    Only a value outside the setting's range, or wider than its field, would show it; no requirement has those refused.
  mutants:
    - "metaroce/config.py _closed: 1 -> 2"
    - "metaroce/config.py _ranges: 1 -> 2 #12"
    - "metaroce/calls.py _echo: 1 -> 2 #2"
- reason: Only asking a device for a feature that its profile does not list would reach it.
  mutants:
    - "metaroce/sending/send_queue.py SendQueue._check_supported: self.tag.nic.offer.require('completion_fence') -> pass"
    - "metaroce/transport.py MetaRoce.create_qp: self.nic.offer.require('srq') -> pass"
- reason: The device protocol sets a further tag's numbers in create_qp and reset_tag, and connects only the QP itself.
  mutants:
    - "metaroce/queue_pair.py Tag.connect: self._start_at(settings) -> pass"
- reason: Only a setting beyond its range, or one that the call does not have, would show it.
  mutants:
    - "metaroce/config.py _ranges: 65535 -> 65536"
    - "metaroce/config.py _ranges: 100 -> 101"
    - "metaroce/config.py _ranges: 15 -> 16"
    - "metaroce/queue_pair.py Tag.reestablish: self.qp.transport.scopes.check(SEQUENCE_STARTS, settings) -> pass"
- reason: Only a controller call for a feature that the profile does not list would show it.
  mutants:
    - "metaroce/calls.py run: feature is not None -> feature is None"
- reason: Only invalidating a region of no bytes would show it.
  mutants:
    - "verbs/memory.py Memory.invalidatable: 0 -> 1"
- reason: Every tag has failed too, so only resetting one tag of a failed QP would show it.
  mutants:
    - "metaroce/queue_pair.py Qp.fail: self.state = 'error' -> pass"
- reason: The device protocol connects only the QP itself, and never a further tag.
  mutants:
    - "metaroce/queue_pair.py Tag.connect: return -> pass"
    - "metaroce/queue_pair.py Tag._start_at: connection is not None -> connection is None"
    - "metaroce/queue_pair.py Tag._start_at: self.config = replace(self.config, **_sequence_starts(settings)) -> pass"
- reason: Only an argument that is missing, unknown or beyond its range would show it.
  mutants:
    - "metaroce/config.py _ranges: 32 -> 33 #2"
    - "metaroce/calls.py run: signature(function).bind(transport, **arguments) -> pass"
    - "metaroce/calls.py _echo: 16 -> 17"
    - "metaroce/queue_pair.py Qp.add_tag: 255 -> 256"
    - "metaroce/calls.py _cc_telemetry: 0 -> 1"
