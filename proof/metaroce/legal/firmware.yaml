# Slow paths. The specification sets no deadline for any of these, and none of these devices declares its delay.
- name: everything-slow-in-firmware
  summary: Events, failed completions, error NAKs, RNR-Cancels and echo each take firmware 3 milliseconds.
  conflicts: [moderated-completions, errors-in-firmware, echo-in-firmware, send-completions-come-late, sluggish-acks]
  edits:
    - file: verbs/nic.py
      old: 'self._output.setdefault("events", []).append({"time": self.clock.now, "event": event, **members})'
      new: |-
        def report():
                    self._output.setdefault("events", []).append({"time": self.clock.now, "event": event, **members})

                self.clock.after(3_000_000, report)
    - file: verbs/nic.py
      old: 'self._output.setdefault("completions", []).append(completion)'
      new: |-
        def write():
                        self._output.setdefault("completions", []).append(completion | {"time": self.clock.now})

                    write() if completion["status"] == "success" else self.clock.after(3_000_000, write)
    - file: metaroce/receiving/naks.py
      old: 'transport.send_ahead(way, nak.encode(), arrival.entropy, (connection or transport).config.ack_dscp)'
      new: |-
        dscp, delay = (connection or transport).config.ack_dscp, 3_000_000 if status in NAK_NAMES else 0
            transport.nic.clock.after(delay, lambda: transport.send_ahead(way, nak.encode(), arrival.entropy, dscp))
    - file: metaroce/receiving/cancels.py
      old: transport.send_ahead(way, cancel.encode(), transport.fresh_entropy(), connection.config.ack_dscp)
      new: |-
        entropy, dscp = transport.fresh_entropy(), connection.config.ack_dscp

                def send():
                    if qp.connection is connection:
                        transport.send_ahead(way, cancel.encode(), entropy, dscp)

                connection.clock.after(3_000_000, send)
    - file: metaroce/validation.py
      old: echo.receive(transport, arrival)
      new: 'transport.nic.clock.after(3_000_000, lambda: echo.receive(transport, arrival))'
    - file: metaroce/echo.py
      old: |-
        transport.send_ahead(
                connection.routes.any_way(), request.encode(), transport.fresh_entropy(), connection.config.ack_dscp
            )
      new: |-
        way, entropy, dscp = connection.routes.any_way(), transport.fresh_entropy(), connection.config.ack_dscp

            def send():
                if tag.qp.connection is connection:
                    transport.send_ahead(way, request.encode(), entropy, dscp)

            transport.nic.clock.after(3_000_000, send)

- name: state-and-counters-by-firmware
  summary: The error state of a QP that failed by itself, and every count, show 3 milliseconds after they are first asked for.
  edits:
    - file: device.py
      old: 'return {"state": self._host.qps[qp].state}'
      new: |-
        pair, now = self._host.qps[qp], self._host.nic.clock.now
                if pair.state == "error" and now < vars(pair).setdefault("known_at", now + 3_000_000):
                    return {"state": "rts"}
                return {"state": pair.state}
    - file: device.py
      old: 'return {"counters": dict((self._host.transport if qp is None else self._host.qps[qp]).counters())}'
      new: |-
        host = self._host
                counts = dict((host.transport if qp is None else host.qps[qp]).counters())
                if counts.get("short_packets") or any(count for name, count in counts.items() if name.startswith("naks")):
                    if host.nic.clock.now < vars(host).setdefault("counted_at", host.nic.clock.now + 3_000_000):
                        counts = dict.fromkeys(counts, 0)
                return {"counters": counts}

- name: driver-loads-the-qp
  summary: A QP's receive state is not in the cache until its first data packet has had the driver load it, in 2 milliseconds.
  conflicts: [idle-qps-leave-the-cache]
  edits:
    - file: metaroce/validation.py
      old: '_act(connection, arrival, opcode, version_and_flow & FLOW_ID, data)'
      new: |-
        if data and not hasattr(connection, "loaded_at"):
                    connection.loaded_at = connection.clock.now + 2_000_000
                    connection.clock.after(2_000_000, connection.cancels.qp_is_ready)
                if data and connection.clock.now < connection.loaded_at:
                    _turn_away(transport, qp, arrival, data)
                else:
                    _act(connection, arrival, opcode, version_and_flow & FLOW_ID, data)

- name: responses-find-the-hardware-busy
  summary: The first copy of every third response packet draws an HRNR.
  conflicts: [now-and-then-busy]
  edits:
    - file: metaroce/validation.py
      old: connection.receiver.receive(arrival, data)
      new: |-
        seen = vars(connection).setdefault("responses_seen", set())
                is_new = opcode in codes.RESPONSES and (data.flow, data.fsn) not in seen
                seen.update([(data.flow, data.fsn)] * is_new)
                if is_new and len(seen) % 3 == 1:
                    send_nak(connection.transport, arrival, data, codes.HRNR | 2, connection)
                else:
                    connection.receiver.receive(arrival, data)

- name: target-rate-every-two-milliseconds
  summary: Firmware counts the senders only every 2 milliseconds.
  conflicts: [target-rate-by-firmware]
  edits:
    - file: metaroce/congestion/target_rate.py
      old: senders = len(self._last_heard) + (connection not in self._last_heard)
      new: |-
        if self._clock.now >= getattr(self, "next_count", 0):
                    self.senders, self.next_count = max(1, len(self._last_heard)), self._clock.now + 2_000_000
                senders = self.senders

- name: senders-age-out
  summary: A sender counts towards the target rate until it has been silent for a millisecond, finished or not.
  edits:
    - file: metaroce/congestion/target_rate.py
      old: self._last_heard.pop(connection, None)
      new: pass
