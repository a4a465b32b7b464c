state_tables:
  - id: responder/states
    role: responder
    # Packet 0 is the past, and the host has reused its memory. Each state has packets 1 to 3, and an event's write is 4.
    first:
      - connect: {}
      - prepare: {length: 8}
      - send: {}
      - expect_ack: {}
      - overwrite: {}
    states:
      - name: idle
        summary: nothing is missing
        enter:
          - prepare: {packets: 3}
          - send: {}
        leave: &rest_arrives
          - finish: {}
            shows: [$event.shows]
      - name: mid-message
        summary: the last packet of a write has not come
        enter:
          - prepare: {packets: 3}
          - send: {packets: [1, 2]}
        leave: *rest_arrives
      - name: hole
        summary: the first packet of a write is missing
        enter:
          - prepare: {packets: 3}
          - send: {packets: [2, 3]}
        leave: *rest_arrives
      - name: stashed
        summary: an immediate waits for an earlier write
        needs: [write_imm]
        enter:
          - prepare: {batch: [{packets: 2}, {opcode: write_imm}]}
          - send: {packets: [2, 3]}
        leave:
          - expect_receives: {count: 0}
            shows: [6.3.2/immediate-after-data]
          - finish: {}
            shows: [$event.shows]
          - expect_receives: {count: 1}
            shows: [6.3.3/immediate-stashed]
      - name: trimmed
        summary: a trimmed packet has not been resent
        enter:
          - prepare: {packets: 3}
          - send_trimmed: {packets: [1]}
          - send: {packets: [2, 3]}
        leave: *rest_arrives
    events:
      - name: old-copy
        summary: a copy of an executed packet is not executed again
        shows: 6.3.1/duplicate-not-executed
        steps: [send: {packets: [0]}]
      - name: old-resend
        summary: a marked retransmission of an executed packet is not executed again
        shows: 6.3.1/duplicate-not-executed
        steps: [send: {packets: [0], rtx: true, marked: true}]
      - name: recent-copy
        summary: a copy of a packet that has just arrived changes nothing
        shows: 6.3.1/duplicate-not-executed
        steps: [send: {packets: [2]}]
      - name: trimmed-copy
        summary: a trimmed copy of a packet that has arrived changes nothing
        shows: 7.5.3/trim-not-executed
        steps: [send_trimmed: {packets: [2]}]
      - name: later-write
        summary: a later, marked write is placed
        shows: 6.3.1/direct-placement
        steps:
          - prepare: {length: 7}
          - send: {packets: [4], marked: true}
      - name: damaged-write
        summary: a write with a wrong iCRC is dropped
        shows: 6.3.1/validation
        steps:
          - prepare: {length: 7}
          - send_unacceptable: {packets: [4], bad_crc: true}
          - expect_untouched: {}
            shows: [6.3.1/validation]
      - name: far-write
        summary: a write beyond the window is dropped
        shows: 6.3.1/outside-window-dropped
        steps:
          - prepare: {length: 7}
          - send_unacceptable: {packets: [4], shift: {bth.psn: 0x10000}}
          - expect_untouched: {}
            shows: [6.3.1/outside-window-dropped]
      - name: probe
        summary: a reliability probe is answered and changes nothing
        shows: 6.5.1/probe-takes-no-psn
        steps:
          - send_probe: {}
          - expect_probe_answer: {}
            shows: [7.4.6/probe-answered]
      - name: own-write
        summary: a write of the device's own completes
        role: both
        shows: 6.3.1/direct-placement
        steps:
          - post: {packets: 2}
          - expect_completions: {}
            shows: [6.2.1/completion]
