# Each kind of packet that must leave work undisturbed, against each kind of work that can be under way.
state_tables:
  - id: responder/under-way
    role: responder
    # Packets 0 and 1 are the past. Each state has packets 2 to 4, and expects packet 3.
    first:
      - connect: {}
      - prepare: {opcode: [send, read]}
      - send: {}
      - expect_ack: {}
    states:
      - name: mid-write
        summary: a write has begun
        enter:
          - prepare: {packets: 3}
          - send: {packets: [2]}
          - expect_ack: {}
        leave: &rest_arrives
          - send: {packets: [3, 4]}
          - expect_delivered: {}
            shows: [$event.shows]
      - name: mid-send
        summary: a send has begun
        enter:
          - prepare: {opcode: send, packets: 3}
          - send: {packets: [2]}
          - expect_ack: {}
        leave: *rest_arrives
      - name: gap
        summary: a sequence NAK is outstanding
        enter:
          - prepare: {packets: 3}
          - send: {packets: [2, 4]}
          - expect_nak: {statuses: [sequence_error]}
        leave: *rest_arrives
      - name: not-ready
        summary: an RNR NAK is outstanding
        needs: [rnr_nak]
        enter:
          - prepare: {batch: [{}, {opcode: send, packets: 2}], receive: false}
          - send: {packets: [2, 3]}
          - expect_nak: {statuses: [rnr]}
        leave:
          - post_receives: {}
          - wait: {ns: 10000}
          - send: {packets: [3, 4]}
          - expect_delivered: {}
            shows: [$event.shows]
    events:
      - name: old-send
        summary: a copy of an earlier send is acknowledged and changes nothing
        shows: duplicates/expected-psn-stays
        steps:
          - send: {packets: [0]}
          - expect_ack: {}
            shows: [duplicates/acknowledged]
      - name: old-read
        summary: a copy of an earlier read is answered and changes nothing
        shows: duplicates/expected-psn-stays
        steps:
          - send: {packets: [1]}
          - expect_ack: {}
            shows: [duplicates/read-repeated]
      - name: damaged
        summary: the expected packet with a wrong iCRC is dropped
        shows: validation/icrc
        steps: [send_unacceptable: {packets: [3], bad_crc: true}]
      - name: early
        summary: a packet ahead of the expected one is not carried out
        shows: sequence/gap-is-recovered
        steps: [send_unacceptable: {packets: [4]}]
      - name: cnp
        summary: a CNP changes nothing
        role: both
        shows: congestion/cnp-is-harmless
        steps: [send_packet: {opcode: cnp}]
      - name: own-read
        summary: a read of the device's own completes
        role: both
        shows: sequence/expected-psn
        steps:
          - post: {opcode: read, packets: 2}
          - expect_completions: {}
            shows: [completion/on-response]

  - id: requester/under-way
    role: requester
    # PSN 0 is the past. The work of each state starts at PSN 1. The rules see to it that none succeeds too soon.
    first:
      - connect: {}
      - post: {opcode: read}
      - expect_completions: {}
    states:
      - name: write
        summary: a write is not acknowledged
        enter:
          - hold: {}
          - post: {}
          - expect_sent: {}
        leave: &all_completes
          - wait: {}
          - heal: {}
          - expect_completions: {}
            shows: [$event.shows]
      - name: atomic
        summary: an atomic is not answered, and fenced work waits for it
        needs: [atomics]
        enter:
          - hold: {}
          - post: {batch: [{opcode: fetch_add}, {flags: [fence]}]}
          - expect_sent: {packets: 2}
        leave: *all_completes
      - name: half-read
        summary: a read has only its first response
        when: $window >= 3
        enter:
          - lose_responses: {psns: [2]}
          - post: {opcode: read, packets: 2}
          - expect_sent: {}
        leave:
          - wait: {}
          # The ACK for this write tells of the loss.
          - post: {}
          - expect_completions: {}
            shows: [$event.shows]
      - name: rnr-wait
        summary: a send waits after an RNR NAK
        enter:
          - answer_with_nak: {packet: 1, status: rnr, rnr_timer: 24}
          - post: {opcode: send}
          - expect_sent: {}
        leave: *all_completes
    events:
      - name: old-ack
        summary: an ACK for earlier work is dropped
        shows: ack/duplicate-dropped
        steps: [send_packet: {opcode: ack, fields: {bth.psn: 0}}]
      - name: old-nak
        summary: a fatal NAK for earlier work is dropped
        shows: ack/duplicate-dropped
        steps: [send_packet: {opcode: ack, fields: {bth.psn: 0, aeth.syndrome: 0x62}}]
      - name: old-response
        summary: a copy of an earlier read's response is dropped
        shows: ack/duplicate-dropped
        steps: [send_packet: {opcode: read_response_only, fields: {bth.psn: 0}, length: 64}]
      - name: ghost-nak
        summary: a fatal NAK for a PSN that was never sent is dropped
        shows: ack/ghost-dropped
        steps: [send_packet: {opcode: ack, fields: {bth.psn: 9, aeth.syndrome: 0x62}}]
      - name: cnp
        summary: a CNP acknowledges nothing
        shows: congestion/cnp-is-harmless
        steps: [send_packet: {opcode: cnp}]
      - name: request
        summary: a read from the peer is answered
        role: both
        shows: completion/on-response
        steps:
          - prepare: {opcode: read}
          - send: {}
          - expect_ack: {}
            shows: [read/responses]
