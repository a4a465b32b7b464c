state_tables:
  - id: responder/states
    role: responder
    needs: [write]
    # The message `old` is the past, and the host has reused its memory. The message `work` is in each state.
    first:
      - connect: {}
      - prepare: {name: old, length: 8}
      - send: {}
      - expect_delivered: {}
      - reuse_memory: {}
    states:
      - name: idle
        summary: nothing is missing
        enter:
          - prepare: {name: work}
          - send: {}
        leave: &rest_arrives
          - send: {}
          - expect_delivered: {messages: [work]}
            shows: [$event.shows]
          - expect_no_stray_write: {}
            shows: [$event.shows]
      - name: hole
        summary: the first packet of a write is missing
        enter:
          - prepare: {name: work, packets: 3}
          - send: {messages: [work], packets: [1, 2]}
        leave: *rest_arrives
      - name: mid-send
        summary: the middle of a send is missing
        needs: [send]
        enter:
          - prepare: {name: work, opcode: send, packets: 3, last: 64}
          - send: {messages: [work], packets: [0, 2]}
        leave: &completes_only_now
          - expect_completed: {messages: []}
            shows: [3.3.1/ordered-completion]
          - send: {}
          - expect_completed: {messages: [work]}
            shows: [$event.shows]
      - name: imm-waits
        summary: an immediate waits for an earlier write
        needs: [write_imm]
        enter:
          - prepare: {name: earlier}
          - prepare: {name: work, opcode: write_imm}
          - send: {messages: [work]}
        leave: *completes_only_now
      - name: refused
        summary: a BRNR has refused a send
        needs: [send]
        enter:
          - prepare: {name: work, opcode: send, receive: false}
          - send_unacceptable: {messages: [work]}
          - expect_brnr: {}
        leave:
          - post_receives: {}
          - send: {}
          - expect_completed: {messages: [work]}
            shows: [$event.shows]
      - name: responding
        summary: a read response is unacknowledged
        needs: [read]
        enter:
          - hold: {packets: [0]}
          - prepare: {name: work, opcode: read}
          - send: {}
          - expect_responding: {messages: [work]}
        leave:
          - heal: {}
          - send: {}
          - expect_delivered: {messages: [work]}
            shows: [$event.shows]
          - expect_answered_once: {}
            shows: [2.5/deliver-once]
    events:
      - name: old-copy
        summary: a marked copy of a delivered packet is not delivered again
        shows: 2.5/deliver-once
        steps: [send: {messages: [old], again: true, marked: true}]
      - name: later-write
        summary: a later write is placed
        shows: 2.3/placement
        steps:
          - prepare: {name: later, length: 7}
          - send: {messages: [later]}
        afterwards: &later_is_delivered
          - expect_delivered: {messages: [later]}
            shows: [$event.shows]
      - name: damaged-write
        summary: a write with a wrong mCRC is dropped
        shows: 4.1/discard-bad-crc
        steps:
          - prepare: {name: later, length: 7}
          - send_unacceptable: {messages: [later], bad_crc: true}
          - expect_untouched: {}
            shows: [4.1/discard-bad-crc]
        afterwards: *later_is_delivered
      - name: cancel
        summary: an RNR-Cancel that finds nothing held changes nothing
        role: both
        shows: 4.10.1/idle-cancel-dropped
        steps: [send_cancel: {}]
      - name: own-write
        summary: a write of the device's own completes
        role: both
        shows: 2.3/placement
        steps: [post: {length: 8}]
        afterwards:
          - expect_completions: {}
            shows: [8.1.1/write]
