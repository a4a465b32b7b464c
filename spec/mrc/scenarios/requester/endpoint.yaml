scenarios:
  - id: requester/endpoint/ev-probe
    summary: An EV probe goes out on the EV and in the class that were asked for, and its round trip is reported.
    role: requester
    needs: [ev_probes, $case.encapsulation, $case.needs]
    matrix:
      probe:
        - {name: control, id: 0, dscp: 46}
        - {name: data, id: 0xFFFF, dscp: 8}
      case:
        - {name: ecmp-ipv6, format: ecmp, encapsulation: ipv6, needs: ipv6}
        - {name: ecmp-ipv4, format: ecmp, encapsulation: ipv4, needs: ipv4}
        - {name: structured, format: structured, encapsulation: ipv6, needs: structured_ev}
        - {name: usid, format: srv6, encapsulation: srv6, needs: srv6}
        - {name: usid-srh, format: srv6_srh, encapsulation: srv6_srh, needs: srv6}
    steps:
      - expect_ev_probe:
          {probe_id: $probe.id, dscp: $probe.dscp, format: $case.format, encapsulation: $case.encapsulation}
        shows: [7.4.7/probe-as-asked, 7.4.7/controller-probes]
      - expect_reported: {answer: [$probe.id], reported: [$probe.id], after_ns: 200000}
        shows: [7.4.7/probe-as-asked, 7.4.7/controller-probes]

  - id: requester/endpoint/unreliable-answers
    summary: Answers that are reordered, lost, repeated or unasked for are matched by id, and block no later probe.
    role: requester
    needs: [ev_probes]
    matrix:
      network:
        - {name: reordered, answer: [3, 1, 2], reported: [3, 1, 2]}
        - {name: first-lost, answer: [2, 3], reported: [2, 3]}
        - {name: repeated, answer: [1, 1, 2], reported: [1, 2]}
        - {name: unasked, answer: [9, 1], reported: [1]}
    steps:
      - expect_ev_probe: {probe_id: 1}
      - expect_ev_probe: {probe_id: 2}
        shows: [7.3/best-effort]
      - expect_ev_probe: {probe_id: 3}
        shows: [7.3/best-effort]
      - expect_reported: {answer: $network.answer, reported: $network.reported}
        shows: [7.3/best-effort]
      - expect_ev_probe: {probe_id: 4}
        shows: [7.3/best-effort]

  - id: requester/endpoint/probe-takes-no-psn
    summary: An EV probe between two writes leaves their PSNs consecutive.
    role: requester
    needs: [ev_probes]
    steps:
      - connect: {}
      - post: {length: 4}
      - expect_completions: {}
      - expect_ev_probe: {probe_id: 1}
      - post: {length: 4}
      - expect_completions: {}
        shows: [7.3/best-effort]

  - id: requester/endpoint/port-status
    summary: A port status update has a bit for each port, and its answer is reported.
    role: requester
    needs: [port_status]
    steps:
      - expect_port_status: {probe_id: 0x4321}
        shows: [7.4.8/port-status-sent]
      - expect_reported: {answer: [0x4321], reported: [0x4321]}
        shows: [7.4.8/port-status-sent]

  - id: requester/endpoint/port-status-with-a-port-down
    summary: The bit of a port that is down is clear.
    role: requester
    needs: [port_status]
    when: $ports >= 2
    matrix: {down: [0, 1]}
    steps:
      - expect_port_status: {probe_id: 7, down: [$down], port: 1 - $down}
        shows: [7.4.8/port-status-sent]

  - id: requester/endpoint/ev-probe-on-each-plane
    summary: An EV probe takes the port and IP version that were named, and service time does not add to its round trip.
    role: requester
    needs: [ev_probes, $encapsulation]
    when: $ports > $port
    matrix: {encapsulation: [ipv6, ipv4], port: [0, 1]}
    steps:
      - expect_ev_probe: {probe_id: 0x8001, encapsulation: $encapsulation, port: $port}
        shows: [7.4.7/probe-as-asked]
      - expect_reported: {answer: [0x8001], reported: [0x8001], after_ns: 400000, service_ns: 256000}
        shows: [7.4.7/probe-as-asked]
