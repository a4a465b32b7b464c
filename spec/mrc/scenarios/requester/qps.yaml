# Several QPs that share a link or a window.
scenarios:
  - id: requester/qps/take-turns
    summary: A QP with little work is not starved by one to the same destination that never runs out of it.
    role: requester
    when: $max_qps >= 2
    steps:
      - connect: {}
      - connect: {qp: second}
      - stream: {packets: 64}
      - post: {packets: 4, qp: second}
      - expect_completions: {qp: second, within: feedback}
        shows: [8.3/qps-take-turns]

  - id: requester/qps/share-a-small-window
    summary: Two QPs with one CC profile both finish, and neither has more in flight than the window.
    role: requester
    needs: [nscc]
    when: $max_qps >= 2
    steps:
      - nscc: {window: 6}
      - connect: {settings: {cc_profile: 1}}
      - connect: {qp: other, settings: {cc_profile: 1}}
      - post: {packets: 30}
      - post: {packets: 30, qp: other}
      - expect_completions: {within: feedback}
        shows: [8.3/qps-take-turns]
      - expect_completions: {within: feedback, qp: other}
        shows: [8.3/qps-take-turns]
      - expect_within_window: {}
        shows: [8.3.1/inflight]
      - expect_within_window: {qp: other}
        shows: [8.3.1/inflight]

  - id: requester/qps/state-outlives-a-neighbour
    summary: A QP with a lost packet finishes although another to the same destination fails or is reset meanwhile.
    role: requester
    when: $max_qps >= 2
    matrix: {state: [error, reset]}
    steps:
      - connect: {settings: {timeout: short}}
      - connect: {qp: other}
      - lose: {packets: [0], times: 2}
      - post: {length: 8}
      - expect_sent: {packets: 1}
      - hold: {qp: other}
      - post: {packets: 20, qp: other}
      - wait: {}
      - set_state: {state: $state, qp: other}
      - expect_completions: {}
        shows: [8.3/state-kept]
      - post: {packets: 8}
      - expect_completions: {}
        shows: [8.3/state-kept]

  - id: requester/qps/neighbour-frees-its-share
    summary: What a QP had in flight when it failed no longer fills a window that it shared.
    role: requester
    needs: [nscc]
    when: $max_qps >= 2
    steps:
      - nscc: {window: 6}
      - connect: {settings: {cc_profile: 1}}
      - connect: {qp: other, settings: {cc_profile: 1}}
      - hold: {qp: other}
      - post: {packets: 12, qp: other}
      - expect_stall: {qp: other}
      - post: {packets: 12}
      - set_state: {state: error, qp: other}
      - expect_completions: {}
        shows: [8.3/qps-take-turns]

  - id: requester/qps/state-outlasts-a-silence
    summary: A QP that has sent all it has keeps its state through a long wait for the answer.
    role: requester
    steps:
      - connect: {}
      - hold: {}
      - post: {length: 8, count: 2}
      - wait: {ns: 10000000}
      - heal: {}
      - expect_completions: {}
        shows: [8.3/state-kept]

  - id: requester/qps/take-turns-on-a-full-link
    summary: A QP that keeps the link busy by itself still lets two others send.
    role: requester
    when: $max_qps >= 3
    steps:
      - connect: {mtu: "max($mtus)"}
      - connect: {mtu: "max($mtus)", qp: second}
      - connect: {mtu: "max($mtus)", qp: third}
      - peer: {rtt: 1000}
      - stream: {packets: 96}
      - expect_sent: {packets: 5}
      - post: {packets: 3, qp: second}
      - post: {packets: 3, qp: third}
      - expect_completions: {qp: second, within: feedback}
        shows: [8.3/qps-take-turns]
      - expect_completions: {qp: third, within: feedback}
        shows: [8.3/qps-take-turns]
