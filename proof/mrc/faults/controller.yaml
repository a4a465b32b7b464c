- name: probe-on-the-slow-path
  summary: A reliability probe is answered fifty microseconds later than a write would be.
  breaks: 7.4.6/probe-in-fast-path
  edits:
    - file: mrc/queue_pair.py
      old: responder.on_probe(arrival)
      new: 'self.nic.clock.after(50_000, lambda: responder.on_probe(arrival))'

- name: endpoint-without-service-time
  summary: Service time is accounted for on QPs, and not in endpoint responses.
  breaks: 7.3/endpoint-service-time
  caught_by: responder/endpoint/service-time
  edits:
    - file: mrc/endpoint.py
      old: '"service_time" in node.features'
      new: 'False'

- name: endpoint-response-keeps-the-macs
  summary: An endpoint response has its Ethernet addresses the way that the request had them.
  breaks: 7.5.5/framing
  caught_by: responder/endpoint/ev-probe
  edits:
    - file: mrc/endpoint.py
      old: datagram.source_mac + port.mac
      new: port.mac + datagram.source_mac

- name: endpoint-response-on-default-port
  summary: Endpoint responses go to UDP port 4971 whichever is set.
  breaks: 7.5.5.2/udp-port
  caught_by: settings/endpoint-responses
  edits:
    - file: mrc/endpoint.py
      old: node.settings["udp_port"], node.control_class()
      new: 4971, node.control_class()

- name: one-neighbour-for-all-planes
  summary: Every plane's frames go to the MAC address behind the first port.
  breaks: 7.5.5/framing
  caught_by: responder/write/several-planes
  edits:
    - file: mrc/connection.py
      old: route_along(path, encapsulation) for
      new: route_along(Path(path.port, paths[0].mac, path.ip), encapsulation) for

- name: service-time-added-to-probe-rtt
  summary: The service time in an EV probe's answer is added to its round-trip time.
  breaks: 7.4.7/probe-as-asked
  edits:
    - file: mrc/endpoint.py
      old: sent_at - response.timestamp
      new: sent_at + response.timestamp

- name: ev-probe-on-another-ev
  summary: Every EV probe has the same UDP source port, whichever EV was named.
  breaks: 7.4.7/probe-as-asked
  edits:
    - file: mrc/endpoint.py
      old: traffic_class, ev.entropy,
      new: traffic_class, 0xC000,

- name: generated-without-fields
  summary: A generated profile goes online without fields, and every EV is zero.
  breaks: 10.2.2/profile-complete
  edits:
    - file: mrc/entropy/profiles.py
      old: if not fields or not all
      new: if not all

- name: offline-change-ignored
  summary: A profile keeps its first list of EVs.
  breaks: 10.2.2/profile-life-cycle
  caught_by: controller/changed-while-offline
  edits:
    - file: mrc/controller.py
      old: 'old if not members.keys() & {"mode", "format", "evs", "count", "fields"} else None'
      new: old

- name: going-online-forgets-denials
  summary: An EV that was denied while its profile was offline is good again once it is online.
  breaks: 9.3.1/only-active-evs
  caught_by: requester/entropy/denied-while-offline
  edits:
    - file: mrc/controller.py
      old: profile.denied = unchanged.denied
      new: pass

- name: init-keeps-the-configuration
  summary: A profile that is taken back to INIT can go online as it was.
  breaks: 10.2.2/profile-life-cycle
  caught_by: requester/entropy/profile-configured-anew
  edits:
    - file: mrc/controller.py
      old: 'if state != "init":'
      new: 'if state != "init" or old:'

- name: minimum-above-count-accepted
  summary: A profile goes online that has fewer EVs than must stay active.
  breaks: 10.2.2/profile-life-cycle
  caught_by: requester/entropy/minimum-within-the-count
  edits:
    - file: mrc/controller.py
      old: max(new.configuration["min_active"], 1)
      new: '1'

- name: nscc-reported-but-absent
  summary: The profile reports NSCC, and the controller knows no such algorithm.
  breaks: 10.2.2/cc-profile
  caught_by: controller/reported-kind-of-profile
  edits:
    - file: mrc/controller.py
      old: not in (NSCC, NO_ALGORITHM)
      new: '!= NO_ALGORITHM'

- name: endpoint-response-marked-as-resent
  summary: Endpoint responses always have the rtx bit.
  breaks: 7.5.5.3/control-bth
  caught_by: responder/endpoint/ev-probe
  edits:
    - file: mrc/endpoint.py
      old: arrival.bth.psn & 0xFFFF)
      new: arrival.bth.psn & 0xFFFF, rtx=True)
