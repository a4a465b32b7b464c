# Devices whose slow path takes a thousand times as long as their data path, or that speak without being asked.
- name: events-in-firmware
  summary: Every asynchronous event is raised 30 milliseconds after its cause.
  edits:
    - file: verbs/nic.py
      old: 'self._output.setdefault("events", []).append({"time": self.clock.now, "event": event, **members})'
      new: |-
        self.clock.after(30_000_000, lambda: self._output.setdefault("events", []).append(
                    {"time": self.clock.now, "event": event, **members}))

- name: error-completions-in-firmware
  summary: Completions with an error are written 5 milliseconds after the fact.
  edits:
    - file: verbs/transport.py
      old: return self.nic.complete(self.send_cq, completion)
      new: return self._complete(self.send_cq, completion)
    - file: verbs/transport.py
      old: return self.nic.complete(self.recv_cq, completion)
      new: |-
        return self._complete(self.recv_cq, completion)

            def _complete(self, cq, completion):
                if completion["status"] == "success":
                    return self.nic.complete(cq, completion)
                self.nic.clock.after(5_000_000, lambda: self.nic.complete(cq, completion))
                return True

- name: states-from-firmware
  summary: Software reads a QP's error, and an EV that has turned bad, 3 milliseconds after it first asks.
  conflicts: [bare-interface]
  edits:
    - file: device.py
      old: 'return {"state": self._host.qps[qp].state}'
      new: |-
        pair, now = self._host.qps[qp], self._host.nic.clock.now
                if pair.state == "error" and now < vars(pair).setdefault("asked_at", now) + 3_000_000:
                    return {"state": "rts"}
                return {"state": pair.state}
    - file: mrc/controller.py
      old: states.update(dict.fromkeys(entry.denied, DENIED))
      new: |-
        now = self._nic.clock.now
                if states and now < vars(entry).setdefault("asked_at", now) + 3_000_000:
                    states = {}
                states.update(dict.fromkeys(entry.denied, DENIED))

- name: endpoint-in-firmware
  summary: Endpoint requests are sent and answered, and their responses read, after 3 milliseconds each.
  conflicts: [probes-in-firmware, endpoint-reflector]
  edits:
    - file: mrc/transport.py
      old: self._endpoint.on_request(arrival)
      new: "self.nic.clock.after(3_000_000, lambda: self._endpoint.on_request(arrival))"
    - file: mrc/transport.py
      old: self._endpoint.on_response(arrival)
      new: "self.nic.clock.after(3_000_000, lambda: self._endpoint.on_response(arrival))"
    - file: mrc/endpoint.py
      old: self._nic.send(self._nic.ports[ev.port], frame)
      new: "self._nic.clock.after(3_000_000, lambda: self._nic.send(self._nic.ports[ev.port], frame))"

- name: keeps-in-touch
  summary: A connected QP sends the peer EV probes, port status updates and reliability probes of its own accord.
  conflicts: [probes-before-sending]
  edits:
    - file: mrc/queue_pair.py
      old: "self._responder = Responder(self, self.connection)"
      new: |-
        self._responder = Responder(self, self.connection)
                connection, endpoint = self.connection, self._controller._endpoint

                def keep_in_touch(turn):
                    if self.connection is connection and self.state == "rts" and (evs := self.requester.spray.active()):
                        ev = evs[turn % len(evs)]
                        if node.usable(ev.port):
                            endpoint.probe(0xBE00 + turn, connection.routes[ev.port], ev, node.settings["dscp_control"])
                            endpoint.send_port_status(0xBF00 + turn, connection.routes[ev.port], ev)
                            self.requester.spray.prober.send(ev)

                for turn in range(14):
                    self.nic.clock.after(300 << turn, lambda turn=turn: keep_in_touch(turn))
    - file: mrc/endpoint.py
      old: 'if sent_at is not None:'
      new: 'if sent_at is not None and identifier >> 9 != 0xBE00 >> 9:'

- name: infiniband-timer
  summary: A timeout is noticed after one to four times its value, by a sweep that runs freely.
  declares: {interpretations: {timer-tolerance: any}}
  edits:
    - file: mrc/requester/retries.py
      old: packet.deadline = self._clock.now + wait
      new: packet.deadline = (self._clock.now + 4 * wait) // (3 * wait) * (3 * wait)

- name: latest-infiniband-timer
  summary: Every timeout is noticed after four times its value.
  conflicts: [slowest-allowed]  # Together a timeout takes six times its value.
  declares: {interpretations: {timer-tolerance: four-times}}
  edits:
    - file: mrc/requester/retries.py
      old: packet.deadline = self._clock.now + wait
      new: packet.deadline = self._clock.now + 4 * wait
