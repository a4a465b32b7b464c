# How a UNA releases what a BRNR has refused (sections 4.9 and 4.10).
scenarios:
  - id: responder/brnr/frozen-until-una
    summary: The Cumulative FSN stays before a refused packet until a UNA passes it.
    role: responder
    needs: [write, send]
    matrix: {before: [1, 3]}
    steps:
      - connect: {}
      - prepare: {opcode: write, name: opening, packets: $before, last: 64}
      - prepare: {opcode: send, name: refused, receive: false}
      - prepare: {opcode: write, name: later, packets: 3, last: 64}
      - send: {messages: [opening]}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [later], packets: [0], fields: {meth.una: 0}}
      - expect_no_false_ack: {}
        shows: [4.10/cfsn-frozen]
      - expect_exact_ack: {}
        shows: [8.5.6/brnr-while-refused]
      - send: {messages: [later], packets: [1], fields: {meth.una: $before}}
      - expect_no_false_ack: {}
        shows: [4.10/cfsn-frozen]
      - send: {messages: [later], fields: {meth.una: $before + 1}}
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]

  - id: responder/brnr/posting-does-not-thaw
    summary: Posting the receive does not acknowledge the packet that was refused.
    role: responder
    needs: [write, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: refused, receive: false}
      - prepare: {opcode: write, name: later}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - send: {messages: [later], fields: {meth.una: 0}}
      - expect_no_false_ack: {}
        shows: [4.10/cfsn-frozen]

  - id: responder/brnr/una-releases-a-part
    summary: A UNA releases the refused packets before it. It does not release later ones, or a packet that was lost.
    role: responder
    needs: [write, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: refused, packets: 3, last: 64, receive: false}
      - prepare: {opcode: write, name: later, packets: 3, last: 64}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [later], packets: [1], fields: {meth.una: 2}}
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]
      - send: {messages: [later], packets: [2], fields: {meth.una: 3}}
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]

  - id: responder/brnr/una-never-pulls-back
    summary: A late packet with an old UNA does not move the Cumulative FSN back.
    role: responder
    needs: [write, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: refused, receive: false}
      - prepare: {opcode: write, name: later, packets: 3, last: 64}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [later], packets: [0, 2]}
      - send: {messages: [later], fields: {meth.una: 0}}
      - expect_delivered: {messages: [later]}
        shows: [4.9/una-no-bound]
      - expect_exact_ack: {}
        shows: [4.9/una-no-bound]

  - id: responder/brnr/released-fsn-stays-dead
    summary: A late copy of a refused packet is not delivered once a UNA has passed its FSN.
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: first, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]
      - prepare: {opcode: send, name: second}
      - reuse_memory: {messages: [first]}
      - send: {messages: [first], again: true, fields: {meth.fsn: 0, meth.una: 0}}
      - expect_dropped: {}
        shows: [2.5/deliver-once]
      - expect_completed: {messages: [first]}
        shows: [2.5/deliver-once]

  - id: responder/brnr/refused-again
    summary: A retry that still finds no receive is refused under its new FSN, and its UNA counts (Figure 4.13).
    role: responder
    needs: [send]
    steps:
      - connect: {}
      - prepare: {opcode: send, receive: false}
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send_unacceptable: {}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]
      - post_receives: {}
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/figures-4-12-and-4-13
    summary: Tag 2 has no receives while tags 0 and 1 go on, and its messages come again as FSNs 8 to 10.
    role: responder
    needs: [send, tags]
    when: $rnr_window >= 6
    steps:
      - connect: {tags: [1, 2]}
      - prepare: {opcode: send, name: early, tag: 0}
      - prepare: {opcode: send, name: early, tag: 1}
      - prepare: {opcode: send, name: probe, tag: 2, receive: false}
      - prepare: {opcode: send, name: late, tag: 0}
      - prepare: {opcode: send, name: rest, tag: 2, receive: false}
      - prepare: {opcode: send, name: late, tag: 1}
      - prepare: {opcode: send, name: late, tag: 0}
      - prepare: {opcode: send, name: rest, tag: 2, receive: false}
      - send: {messages: [early]}
      - send_unacceptable: {messages: [probe, rest], fields: {meth.una: 0}}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [late], fields: {meth.una: 0}}
      - expect_delivered: {}
        shows: [4.10/other-tags-deliver]
      - expect_exact_ack: {}
        shows: [4.10/cfsn-frozen]
      - post_receives: {}
      - send: {messages: [probe], fields: {meth.una: 8}}
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]
      - send: {}
      - expect_completed: {messages: [early, late, probe, rest]}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/refusal-is-final
    summary: A copy of a refused packet stays refused even when the receive is there by then.
    role: responder
    needs: [send, tags]
    steps:
      - connect: {}
      - prepare: {opcode: send, packets: 2, last: 64, receive: false}
      - send_unacceptable: {packets: [0]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - post_receives: {}
      - send_unacceptable: {packets: [0], fields: {meth.fsn: 0, meth.una: 0}}
      - expect_no_effect: {}
        shows: [4.10/cfsn-frozen]
      - send: {}
      - expect_delivered: {}
        shows: [4.10/retry-delivered]

  - id: responder/brnr/una-in-a-packet-that-fills-a-hole
    summary: A UNA releases a refused FSN though its packet is not the highest that has arrived.
    role: responder
    needs: [write, send]
    steps:
      - connect: {}
      - prepare: {opcode: send, name: refused, receive: false}
      - prepare: {opcode: write, name: later, packets: 2, last: 64}
      - send_unacceptable: {messages: [refused]}
      - expect_brnr: {}
        shows: [4.10/sends-brnr]
      - send: {messages: [later], packets: [1], fields: {meth.una: 0}}
      - send: {messages: [later], packets: [0], fields: {meth.una: 1}}
      - expect_exact_ack: {}
        shows: [4.10/una-releases-cfsn]
