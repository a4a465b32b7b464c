state_tables:
  - id: requester/states
    role: requester
    # Packet 0 is the past. The work that is in each state is the write in packets 1 and 2.
    first:
      - connect: {}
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
      - name: unanswered
        summary: a write is unanswered
        enter:
          - hold: {packets: [1, 2]}
          - post: {packets: 2}
          - expect_sent: {}
        leave: &stays_pending_until_healed
          - wait: {ns: 10000}
          - expect_completions: {statuses: [success], within: now}
            shows: [$event.shows]
          - heal: {}
          - expect_completions: {}
            shows: [$event.shows]
      - name: half-sacked
        summary: only the later packet of a write has arrived
        enter:
          - hold: {packets: [1]}
          - post: {packets: 2}
          - expect_sent: {}
          - wait: {ns: 10000}
        leave: *stays_pending_until_healed
      - name: nacked
        summary: the retransmission of a NACKed packet is unanswered
        enter:
          - hold: {packets: [1]}
          - post: {packets: 2}
          - expect_sent: {}
          - send_nack: {packet: 1, reason: no_pkt_buffer}
          - wait: {ns: 10000}
        leave: *stays_pending_until_healed
    events:
      - name: old-ack
        summary: a copy of an earlier Transport ACK changes nothing
        shows: 6.2.4/ghost-acknowledge
        steps: [forge: {kind: ack, packet: 0}]
      - name: old-nak
        summary: a NAK of completed work changes nothing
        shows: 6.2.4/ghost-acknowledge
        steps: [forge: {kind: nak, packet: 0}]
      - name: old-nack
        summary: a NACK of a completed packet changes nothing
        shows: 6.2.4/ghost-acknowledge
        steps: [forge: {kind: nack, packet: 0}]
      - name: unsent-ack
        summary: a Transport ACK of a PSN that was never sent changes nothing
        shows: 6.2.4/ghost-acknowledge
        steps: [forge: {kind: ack, packet: 100}]
      - name: damaged-ack
        summary: a Transport ACK with a wrong iCRC changes nothing
        shows: 6.2.4/response-validation
        steps: [forge: {kind: ack, packet: 2, bad_crc: true}]
      - name: later-write
        summary: a later write is posted and completes in its turn
        shows: 6.2.1/completion-order
        steps: [post: {length: 8}]
      - name: peer-writes
        summary: a write of the peer is carried out
        role: both
        shows: 6.2.1/completion
        steps:
          - prepare: {packets: 2}
          - send: {}
        afterwards:
          - finish: {}
            shows: [6.3.1/direct-placement]
      - name: peer-probes
        summary: a reliability probe of the peer is answered
        role: both
        shows: 6.2.1/completion
        steps: [send_probe: {}]
        afterwards:
          - expect_probe_answer: {}
            shows: [7.4.6/probe-answered]
