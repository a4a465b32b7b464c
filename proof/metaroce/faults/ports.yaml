- name: port-migration-limit-setting-ignored
  summary: The device-wide port_migration_limit is accepted and has no effect.
  breaks: 5.4/configure-port-migration-limit
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "port_migration_limit"})'

- name: port-debounce-setting-ignored
  summary: The device-wide port_debounce_ns is accepted and has no effect.
  breaks: 7.5.7/configure-port-debounce
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "port_debounce_ns"})'

- name: ports-never-migrate
  summary: Timeouts change the entropy and never the ports.
  breaks: 5.4/configure-port-migration-limit
  edits:
    - file: metaroce/sending/timeouts.py
      old: 'if flow.entropy_changes > config.port_migration_limit:'
      new: 'if False:'

- name: filters-by-source-address
  summary: Packets from an address that the QP was not given are dropped.
  breaks: 8.1.5/accept-any-address
  edits:
    - file: metaroce/validation.py
      old: |-
        if data is not None:
                connection.receiver
      new: |-
        if all(route.way.peer_ip != arrival.way.peer_ip for route in connection.routes.all):
                return
            if data is not None:
                connection.receiver

- name: filters-acks-by-source-address
  summary: Acks from an address that the QP was not given are dropped.
  breaks: 8.1.5/accept-any-address
  edits:
    - file: metaroce/validation.py
      old: 'elif opcode == codes.ACK:'
      new: |-
        elif all(route.way.peer_ip != arrival.way.peer_ip for route in connection.routes.all):
                return
            elif opcode == codes.ACK:

- name: one-destination
  summary: Every path goes to the address of the first.
  breaks: 10.8/distinct-destinations
  edits:
    - file: metaroce/multiport.py
      old: else path.port.ipv6, path.ip
      new: else path.port.ipv6, paths[0].ip

- name: all-flows-on-one-port
  summary: A QP's flows all take its base port.
  breaks: 7.5.3/flows-across-ports
  edits:
    - file: metaroce/multiport.py
      old: divmod(self._base + flow_id,
      new: divmod(self._base,

- name: source-address-of-first-port
  summary: Every port sends with the IPv6 address of the first.
  breaks: 7.5.3/flows-across-ports
  edits:
    - file: metaroce/multiport.py
      old: else path.port.ipv6,
      new: else paths[0].port.ipv6,

- name: flow-0-always-on-port-0
  summary: Every QP begins on its first port.
  breaks: 7.5.3/even-port-assignment
  edits:
    - file: metaroce/multiport.py
      old: divmod(self._base + flow_id,
      new: divmod(flow_id,

- name: disabled-port-used
  summary: Disabled remote ports are sent to.
  breaks: 7.5.2/usable-port-pair
  edits:
    - file: metaroce/multiport.py
      old: ' & ~self._connection.config.disabled_remote_ports'
      new: ''

- name: port-set-ignored
  summary: The Active Port Set of an ack is never read.
  breaks: 7.5.2/usable-port-pair
  edits:
    - file: metaroce/sending/acks.py
      old: 'if connection.routes.learn(ack.active_ports):'
      new: 'if False:'

- name: empty-port-set-believed
  summary: An Active Port Set of 0 takes every remote port down.
  breaks: 7.5.2/usable-port-pair
  caught_by: paths/remote-failover/port-sets-that-say-nothing
  edits:
    - file: metaroce/multiport.py
      old: if not reported or reported ==
      new: if reported ==

- name: flows-stay-on-lost-link
  summary: Flows that exist when a link is lost stay on it.
  breaks: 7.5.4/failed-local-port
  edits:
    - file: metaroce/transport.py
      old: qp.connection.sender.reroute()
      new: qp.connection.windows.limit.ports_changed()

- name: lost-link-stays-ready
  summary: A port without a link still counts as ready.
  breaks: 7.5.5/link-down-not-ready
  edits:
    - file: metaroce/transport.py
      old: 1 << port.index for port in ports if port.up
      new: 1 << port.index for port in ports

- name: failover-to-next-port
  summary: A flow always moves to the port after the failed one.
  breaks: 7.5.4/not-always-next-port
  edits:
    - file: metaroce/multiport.py
      old: return usable[(self._base // len(self.local_ports) - self._failovers) % len(usable)]
      new: 'return min(usable, key=lambda route: (route.local - failed.local - 1) % MOST_PORTS)'

- name: failover-to-previous-port
  summary: A flow always moves to the port before the failed one.
  breaks: 7.5.4/failover-spread
  edits:
    - file: metaroce/multiport.py
      old: return usable[(self._base // len(self.local_ports) - self._failovers) % len(usable)]
      new: 'return min(usable, key=lambda route: (failed.local - route.local - 1) % MOST_PORTS)'

- name: failover-changes-both-ends
  summary: A flow whose link is lost gives up its remote port too.
  breaks: 7.5.4/failover-keeps-working-end
  edits:
    - file: metaroce/multiport.py
      old: route.remote == failed.remote] or
      new: route.remote != failed.remote] or

- name: drained-port-sends
  summary: A drained port goes on sending.
  breaks: 7.5/drain-plane
  edits:
    - file: metaroce/transport.py
      old: ' & ~self.config.drained_ports'
      new: ''

- name: drained-port-deaf
  summary: A drained port stops receiving too.
  breaks: 7.5/drain-plane
  edits:
    - file: metaroce/transport.py
      old: 'if arrival is not None:'
      new: 'if arrival is not None and not self.config.drained_ports >> port.index & 1:'

- name: no-debounce
  summary: A remote port is believed ready as soon as an ack says so.
  breaks: 7.5.7/ready-after-debounce
  edits:
    - file: metaroce/multiport.py
      old: ' and self.debounced(self._not_ready_since[port])'
      new: ''

- name: acks-to-configured-address
  summary: Acks go to the address that the QP was given.
  breaks: 8.1.3/ack-to-data-source
  edits:
    - file: metaroce/receiving/receiver.py
      old: connection.routes.way_back(arrival.way)
      new: connection.routes.any_way()

- name: link-loss-not-reported
  summary: A port loses its link and software is not told.
  breaks: 5.1/port-failure-reported
  edits:
    - file: metaroce/transport.py
      old: self.nic.event("port_down", port=port.index)
      new: pass

- name: port-set-acts-at-the-next-timeout
  summary: A remote port that is reported down is used until a timeout.
  breaks: 7.5.7/not-ready-at-once
  edits:
    - file: metaroce/sending/acks.py
      old: sender.reroute()
      new: pass

- name: lost-link-never-ready-again
  summary: A port whose link has returned is not used again.
  breaks: 5.1/local-failover
  edits:
    - file: metaroce/transport.py
      old: for port in ports if port.up) & ~self.config.drained_ports
      new: for port in ports if port.up) & ~self.config.drained_ports & getattr(self, "ready_ports", -1)

- name: diverted-flows-stay-away
  summary: A flow never goes back to a port that has recovered.
  breaks: 7.5.1/diverted-traffic-returns
  edits:
    - file: metaroce/sending/acks.py
      old: connection.sender.move(flow, flow.home)
      new: pass

- name: ready-port-wakes-nothing
  summary: A QP that had no port stays still when one is ready again.
  breaks: 7.5/drain-plane
  edits:
    - file: metaroce/sending/sender.py
      old: |-
        ports_changed()
                self.wake()
      new: ports_changed()

- name: debounce-from-the-first-failure
  summary: Only the first time that a remote port went down is kept.
  breaks: 7.5.7/ready-after-debounce
  edits:
    - file: metaroce/multiport.py
      old: self._not_ready_since[port] = now
      new: self._not_ready_since.setdefault(port, now)

- name: port-ready-by-time-alone
  summary: After the debounce time, any change of the port set makes a failed port ready.
  breaks: 7.5.2/usable-port-pair
  edits:
    - file: metaroce/multiport.py
      old: elif reported & bit and not before & bit and
      new: elif self._wired & bit and not before & bit and

- name: port-set-of-four-bits
  summary: Only the first four bits of an Active Port Set are read.
  breaks: 7.5.7/not-ready-at-once
  edits:
    - file: metaroce/multiport.py
      old: 'for port in range(MOST_PORTS):'
      new: 'for port in range(4):'

- name: one-port-down-stops-all
  summary: Any change of the Active Port Set marks every remote port as not ready.
  breaks: 5.1/remote-failover
  edits:
    - file: metaroce/multiport.py
      old: self._remote_ready &= ~bit
      new: self._remote_ready = 0

- name: fast-start-uses-drained-ports
  summary: With no port ready, fast start goes on using those that it had.
  breaks: 7.5/drain-plane
  edits:
    - file: metaroce/congestion/fast_start.py
      old: ' or flow not in sender.on_port[port]:'
      new: ':'

- name: last-port-acks-by-the-first
  summary: Acks for data on the highest port go to the address on the first.
  breaks: 8.1.3/ack-to-data-source
  edits:
    - file: metaroce/multiport.py
      old: '>> way.port.index & 1:'
      new: '>> way.port.index & 2:'
