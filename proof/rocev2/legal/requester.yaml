- name: stop-and-wait
  summary: One packet is in flight at a time.
  parameters:
    window: 1

- name: asks-every-time
  summary: Every request has AckReq set.
  edits:
  - file: rocev2/requester.py
    old: ACK_EVERY = 4
    new: ACK_EVERY = 1

- name: coarse-timer
  summary: The timer takes nearly four times its nominal length.
  edits:
  - file: rocev2/requester.py
    old: self._timer.start(self._timeout_ns)
    new: self._timer.start(self._timeout_ns * 39 // 10)

- name: long-shortest-timeout
  summary: The shortest timeout is 268 ms, as on many cards.
  parameters:
    min_timeout: 16

- name: counts-transmissions
  summary: A retry count of N allows N transmissions.
  edits:
  - file: rocev2/requester.py
    old: '        if not self._retries_left:'
    new: '        if self._retries_left <= 1:'
  - file: rocev2/requester.py
    old: '        if not self._rnr_retries_left:'
    new: '        if self._rnr_retries_left <= 1:'

- name: rereads-everything
  summary: A read is always retried as a whole.
  edits:
  - file: rocev2/requester.py
    old: '        self._next, self._is_retrying = self._oldest, True'
    new: |2-
              while self._owners and self._owners[0].fetches and self._oldest > self._owners[0].first:
                  self._owners.appendleft(self._owners[0])
                  self._oldest -= 1
              self._next, self._is_retrying = self._oldest, True

- name: plain-ack-for-a-read-is-fatal
  summary: A plain ACK with the PSN of a read is a bad response.
  edits:
  - file: rocev2/requester.py
    old: |2-
              if self._oldest < covered:
                  self._on_missing
    new: |2-
              if is_plain and is_ack and psn == self._oldest:
                  self._qp.fail(status='bad_resp_err')
              elif self._oldest < covered:
                  self._on_missing
