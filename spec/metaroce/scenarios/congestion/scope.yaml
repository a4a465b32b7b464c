# Section 6.1.1: a window counts packets of any kind and size, and belongs to one QP with all its tags.
scenarios:
  - id: congestion/scope/short-packets-count-whole
    summary: A packet of a few bytes takes as much of the window as a full one.
    role: requester
    steps:
      - connect_in_lockstep: {window: 8}
      - open_window: {target: 8}
        save: window
      - drain_held: {keep: 1}
      - post_packets: {packets: 14, short: true}
      - expect_in_flight: {at_most: $window + 1}
        shows: [7.2/send-within-window]

  - id: congestion/scope/tags-share-the-window
    summary: A second tag finds no room in a window that the first has filled.
    role: requester
    needs: [tags]
    steps:
      - connect_in_lockstep: {window: 8, tags: [1]}
      - open_window: {}
        save: window
      - post_packets: {packets: 4, tag: 1}
      - expect_in_flight: {at_most: $window}
        shows: [7.2/send-within-window]

  - id: congestion/scope/read-response-shares-the-window
    summary: A read response finds no room in a window that writes have filled.
    role: both
    needs: [read]
    steps:
      - connect_in_lockstep: {window: 8}
      - open_window: {}
        save: window
      - request_read: {packets: 4}
      - expect_in_flight: {at_most: $window}
        shows: [7.2/send-within-window]

  - id: congestion/scope/read-response-yields
    summary: Marks and a low target rate slow a read response as they do a write.
    role: responder
    needs: [fast_start, read]
    matrix:
      signal:
        - {name: marks, marked: 4, target: 256, row: 6.1.2/cnp-reduces-window}
        - {name: target, marked: 0, target: 8, row: 6.3.3/rate-waiting}
    steps:
      - connect_in_lockstep: {window: 32, settings: {beta_permille: 1000}}
      - request_read: {packets: 64}
      - expect_in_flight: {at_least: 31}
      - ack_held: {packets: 2, target: $signal.target}
      - ack_held: {packets: 12, per_ack: 4, marked: $signal.marked}
      - expect_in_flight: {at_most: 22}
        shows: [$signal.row]

  - id: congestion/scope/other-qp-is-unaffected
    summary: Marks or a low target rate on one QP take nothing from the window of another.
    role: requester
    when: $max_qps >= 2
    matrix:
      signal:
        - {name: marks, marked: 4, target: 256, row: 6.1.2/cnp-reduces-window}
        - {name: target, marked: 0, target: 8, row: 6.3.2/converges-on-target}
    steps:
      - connect_in_lockstep: {window: 16, usual: {epsilon: 8}}
      - connect_in_lockstep: {window: 16, usual: {epsilon: 8}, qp: second}
      - open_window: {}
      - turn_to: {qp: second}
      - open_window: {}
      - ack_held: {packets: 12, per_ack: 4, marked: $signal.marked, target: $signal.target}
      - turn_to: {qp: qp}
      - ack_held: {packets: 16, per_ack: 8, rate_hint: 0}
      - expect_window: {}
        shows: [$signal.row]
