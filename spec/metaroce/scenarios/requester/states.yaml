state_tables:
  - id: requester/states
    role: requester
    needs: [write]
    # Message 0 is the past. The work that is in each state is message 1.
    first:
      - connect: {window: 4}
        save: link
      - post: {length: 8}
      - expect_completions: {}
    states:
      - name: idle
        summary: nothing is outstanding
        enter: []
        leave:
          - post: {packets: 2}
          - expect_completions: {}
            shows: [$event.shows]
      - name: unacked
        summary: a write is unacknowledged
        enter:
          - steer: {action: hold, messages: [1]}
          - post: {packets: 1}
          - expect_sent: {}
        leave:
          - expect_pending: {messages: [1], ns: 2 * $link.round_trip_ns}
            shows: [3.1/complete-after-ack]
          - heal: {}
          - expect_completions: {}
            shows: [$event.shows]
      - name: reading
        summary: a read is acknowledged and awaits its response
        needs: [read]
        enter:
          - set_receiver: {responds: false}
          - post: {opcode: read, packets: 2}
          - expect_sent: {}
        leave: &response_comes
          - expect_pending: {messages: [1], ns: 2 * $link.round_trip_ns}
            shows: [3.1/complete-after-ack]
          - send_response: {message: 1}
          - expect_completions: {}
            shows: [$event.shows]
      - name: half-read
        summary: a read has half of its response
        needs: [read]
        enter:
          - set_receiver: {responds: false}
          - post: {opcode: read, packets: 2}
          - expect_sent: {}
          - send_response: {message: 1, posns: [1]}
        leave: *response_comes
      - name: atomic
        summary: an atomic is acknowledged and awaits its response
        needs: [atomics]
        enter:
          - set_receiver: {responds: false}
          - post: {opcode: fetch_add}
          - expect_sent: {}
        leave: *response_comes
      - name: brnr
        summary: a BRNR holds a send
        needs: [send]
        enter:
          - steer: {action: brnr, backoff: $link.backoff, messages: [1], copies: 1}
          - post: {opcode: send, packets: 1}
          - expect_sent: {}
        leave: &hold_ends
          - expect_completions: {}
            shows: [$event.shows]
      - name: hrnr
        summary: an HRNR holds a write
        enter:
          - steer: {action: hrnr, backoff: $link.backoff, messages: [1], copies: 1}
          - post: {packets: 1}
          - expect_sent: {}
        leave: *hold_ends
    events:
      - name: old-ack
        summary: a copy of an earlier ack changes nothing
        shows: 5.4/ghost-ack-dropped
        steps: [send_ack: {through: 0, cdmsn: 0, pretend: true}]
      - name: unsent-ack
        summary: an ack of an FSN that was never sent changes nothing
        shows: 4.2.3/discard-unsent-cfsn
        steps: [send_ack: {through: 100, cdmsn: 1, pretend: true}]
      - name: cancel
        summary: an RNR-Cancel that finds nothing held changes nothing
        shows: 4.10.1/idle-cancel-dropped
        steps: [send_cancel: {}]
      - name: later-write
        summary: a later write is acknowledged and completes in its turn
        shows: 3.3.1/ordered-completion
        steps: [post: {length: 8}]
      - name: peer-writes
        summary: a write of the peer is carried out
        role: both
        shows: 3.1/one-completion
        steps:
          - prepare: {packets: 2}
          - send: {}
        afterwards:
          - expect_delivered: {}
            shows: [2.3/placement]
      - name: peer-reads
        summary: a read of the peer is answered
        role: both
        needs: [read]
        shows: 3.1/one-completion
        steps:
          - prepare: {opcode: read, length: 8}
          - send: {}
        afterwards:
          - expect_delivered: {}
            shows: [8.1.1/read]
    left_out:
      - {states: [brnr], events: [cancel], see: requester/cancel/ends-a-brnr}
      - {states: [hrnr], events: [cancel], see: requester/cancel/ends-an-hrnr}
