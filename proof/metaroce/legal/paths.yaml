- name: late-activation
  summary: A further flow is activated only at a mean window of 32.
  parameters: {average_window: 32}

- name: eager-activation
  summary: A further flow is activated at a mean window of 2.
  parameters: {average_window: 2}

- name: four-packets-for-each-turn
  summary: A QP sends up to four packets each time that it has the link.
  edits:
    - file: metaroce/transport.py
      old: turns[sender] = None
      new: |-
        turns[sender] = None
                            if sum(flow.nxt for flow in sender.flows) % 4:
                                turns.move_to_end(sender, last=False)

- name: lowest-ready-flow-first
  summary: The lowest flow with room always sends first.
  edits:
    - file: metaroce/sending/sender.py
      old: flows.append(flows.pop(place))
      new: pass

- name: entropy-in-flow-label
  summary: Under IPv6 the entropy is in the flow label, and the source port is fixed.
  edits:
    - file: metaroce/wire/framing.py
      old: udp, protocol, label = UDP.pack(entropy, udp_port, UDP.size + len(body), 0), PROTOCOL_UDP, 0
      new: |-
        port, label = (entropy, 0) if len(way.peer_ip) == 4 else (50000, entropy)
                    udp, protocol = UDP.pack(port, udp_port, UDP.size + len(body), 0), PROTOCOL_UDP
    - file: metaroce/offer.py
      old: '"average_window": 8,'
      new: |-
        "average_window": 8,
            "entropy_field": "flow_label",

- name: entropy-changes-at-third-timeout
  summary: By default two timeouts are retried on the old entropy.
  parameters: {default_rto_entropy_retries: 2}

- name: entropy-changes-when-congested
  summary: A flow that marks take down to one packet tries another path.
  edits:
    - file: metaroce/congestion/windows.py
      old: self.resize(flow, -1)
      new: |-
        self.resize(flow, -1)
                    if flow.fwnd == 1:
                        self._sender.change_entropy(flow)

- name: random-failover
  summary: A flow fails over to a usable pair drawn at random.
  edits:
    - file: metaroce/multiport.py
      old: return usable[(self._base // len(self.local_ports) - self._failovers) % len(usable)]
      new: return self._connection.transport.nic.random.choice(usable)

- name: failover-counts-down-from-base
  summary: Failover counts down from the base port and skips what is unusable, as 7.5.4 recommends.
  edits:
    - file: metaroce/multiport.py
      old: return usable[(self._base // len(self.local_ports) - self._failovers) % len(usable)]
      new: |-
        ports = self.local_ports
                while not (found := [r for r in usable if r.local == ports[(self._base - self._failovers) % len(ports)]]):
                    self._failovers += 1
                return found[0]

- name: flows-never-move-back
  summary: A flow stays where it has failed over to.
  edits:
    - file: metaroce/sending/acks.py
      old: connection.sender.move(flow, flow.home)
      new: pass

- name: remote-status-at-timeout
  summary: A remote port that is reported down is left only at the next timeout.
  edits:
    - file: metaroce/sending/acks.py
      old: sender.reroute()
      new: pass
    - file: metaroce/sending/timeouts.py
      old: flow.timeouts += 1
      new: |-
        flow.timeouts += 1
                    connection.sender.reroute()

- name: migrates-when-limit-is-reached
  summary: A flow changes ports when the migration limit is reached, not when it is exceeded.
  edits:
    - file: metaroce/sending/timeouts.py
      old: flow.entropy_changes > config.port_migration_limit
      new: flow.entropy_changes >= config.port_migration_limit

- name: two-ports-without-port-set
  summary: Two ports, one wiring, and no Active Port Set in acks.
  parameters: {ports: 2}
  edits:
    - file: metaroce/offer.py
      old: '"multi_port", "port_wiring", "active_port_set",'
      new: '"multi_port",'

- name: echo-in-firmware
  summary: An echo request is answered 200 microseconds later.
  edits:
    - file: metaroce/echo.py
      old: _answer(transport, qp, arrival, echo)
      new: 'transport.nic.clock.after(200_000, lambda: _answer(transport, qp, arrival, echo))'

- name: ethernet-padded-to-48
  summary: Directly on Ethernet, a short packet is padded to 48 bytes where the Padding field can count that far.
  edits:
    - file: metaroce/wire/packets.py
      old: padding = shortest - length if length < shortest else -length % 4
      new: |-
        padding = shortest - length if length < shortest else -length % 4
                padding += 2 if length + padding == 46 and padding < 14 else 0
    - file: metaroce/offer.py
      old: '"to-46"'
      new: '"to-48"'

- name: ports-in-blocks
  summary: The lowest flows share the base port, the next as many the port after it, and so on.
  conflicts: [port-chosen-by-hash]  # Together they can leave a port without a flow.
  edits:
    - file: metaroce/multiport.py
      old: divmod(self._base + flow_id,
      new: divmod(self._base + flow_id * min(len(self.local_ports), self._connection.config.tx_flow_count) // self._connection.config.tx_flow_count,

- name: entropy-changes-at-any-congestion
  summary: Each ack with a mark or a hole moves its flow to new entropy.
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if flow is self._bootstrapping:'
      new: |-
        if not flow.timeouts:
                    self._sender.change_entropy(flow)
                if flow is self._bootstrapping:

- name: entropy-changes-with-the-port
  summary: A flow that takes other ports takes new entropy too.
  edits:
    - file: metaroce/sending/sender.py
      old: 'if route is not flow.route:'
      new: |-
        if route is not flow.route:
                    self.change_entropy(flow)

- name: acks-leave-a-drained-port
  summary: An ack takes its ports from its packet, as 7.3.1 allows, even if that port is drained.
  edits:
    - file: metaroce/multiport.py
      old: 'if self._connection.transport.ready_ports >> way.port.index & 1:'
      new: 'if way.port.up:'

- name: one-new-flow-in-a-round-trip
  summary: A further flow is activated once in a round trip at most.
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if flow.fwnd == 0 and not flow.outstanding:'
      new: |-
        if flow.fwnd == 0 and not flow.outstanding and asking.una >= getattr(self, "marks", {}).get(asking, 0):
                        self.marks = {other: other.nxt for other in sender.flows}

- name: activation-at-every-chance
  summary: Every increase goes to an inactive flow while there is one.
  edits:
    - file: metaroce/congestion/windows.py
      old: 'if not enough_window and'
      new: 'if False and'

- name: failover-resends-at-once
  summary: When a port fails, the timers of its flows expire at once, so what was in flight there is sent again.
  edits:
    - file: metaroce/sending/sender.py
      old: self.move(flow, flow.route if routes.usable(flow.route) else routes.alternative(flow.route))
      new: |-
        was = flow.route
                    self.move(flow, flow.route if routes.usable(flow.route) else routes.alternative(flow.route))
                    if flow.outstanding and flow.route is not was and not was.way.port.up:
                        flow.timer.start(0)

- name: failover-retires-flows
  summary: A flow with nothing in flight on a failed port gives its window to a flow that works, if there is one.
  edits:
    - file: metaroce/sending/sender.py
      old: 'routes = self._connection.routes'
      new: |-
        routes, windows = self._connection.routes, self._connection.windows
                heirs = [flow for flow in self.flows if flow.fwnd and flow.una and routes.usable(flow.route)]
                for flow in self.flows:
                    if heirs and not flow.outstanding and not routes.usable(flow.route):
                        windows.resize(heirs[0], min(flow.fwnd, self._connection.config.fwnd_max - heirs[0].fwnd))
                        windows.resize(flow, -flow.fwnd)

- name: port-chosen-by-hash
  summary: Each flow's port is a hash of the QP and the flow, once every port has a flow.
  edits:
    - file: metaroce/multiport.py
      old: 'reachable = [route for'
      new: |-
        if flow_id >= len(self.local_ports):
                    place = hash((self._base, flow_id)) % len(self.local_ports)
                reachable = [route for

- name: one-message-at-a-time
  summary: A message starts only when the earlier ones of its tag are complete, as chapter 3 permits.
  edits:
    - file: metaroce/sending/send_queue.py
      old: 'if ahead and work.has_flag("fence"):'
      new: 'if ahead:'
