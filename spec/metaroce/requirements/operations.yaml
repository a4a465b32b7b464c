# Section 9.1: operations, atomics, the RETH and Send Last.
requirements:
  - id: 5.5/configure-max-rd-atomic
    level: may
    role: both
    statement: The limit on outstanding reads and atomics can be set for the whole device.
    listed: 9.1 RDMA Operations
    row: 1
    needs: [read]
  - id: 5.5/configure-max-rd-atomic-per-qp
    level: must
    role: both
    statement: The limit on outstanding reads and atomics can be set for each QP.
    listed: 9.1 RDMA Operations
    row: 2
    needs: [read]
  - id: 8.1.1/send
    level: must
    role: both
    statement: The device carries out Send.
    listed: 9.1 RDMA Operations
    row: 3
  - id: 8.1.1/send-imm
    level: should
    role: both
    statement: The device carries out Send with immediate.
    listed: 9.1 RDMA Operations
    row: 4
  - id: 8.8.4/send-invalidate
    level: may
    role: both
    statement: The device carries out Send with Invalidate.
    listed: 9.1 RDMA Operations
    row: 5
    needs: [send_invalidate]
  - id: 8.1.1/write
    level: must
    role: both
    statement: The device carries out RDMA Write.
    listed: 9.1 RDMA Operations
    row: 6
  - id: 8.1.1/write-imm
    level: must
    role: both
    statement: The device carries out RDMA Write with immediate.
    listed: 9.1 RDMA Operations
    row: 7
  - id: 8.1.1/read
    level: should
    role: both
    statement: The device carries out RDMA Read.
    listed: 9.1 RDMA Operations
    row: 8
  - id: 8.1.1/read-imm
    level: should
    role: both
    statement: The device carries out RDMA Read with immediate.
    listed: 9.1 RDMA Operations
    row: 9
  - id: 8.1.1/atomics
    level: should
    role: both
    statement: The device carries out atomic operations.
    listed: 9.1 RDMA Operations
    row: 10
  - id: 8.8.3/short-send
    level: should
    role: responder
    statement: A send smaller than its receive buffer is accepted, and the completion gives the length that arrived.
    listed: 9.1 Responder capabilities
    row: 1
  - id: 3.2.3/concurrent-reads
    level: should
    role: responder
    statement: The responder serves several reads at once.
    listed: 9.1 Responder capabilities
    row: 2
    needs: [read]
  - id: 8.1.1/fetch-add
    level: must
    role: both
    statement: The device carries out FetchAdd.
    listed: 9.1 Atomic Operations
    row: 1
    needs: [atomics]
    interpretations: [atomic-memory-order]
  - id: 8.1.1/compare-swap
    level: must
    role: both
    statement: The device carries out CmpSwap.
    listed: 9.1 Atomic Operations
    row: 2
    needs: [atomics]
    interpretations: [atomic-memory-order]
  - id: 5.5/invalid-atomic
    level: must
    role: responder
    statement: An atomic that is misaligned or unsupported is answered with an Invalid Request NAK and puts the QP in error.
    listed: 9.1 Atomic Operations
    row: 3
    needs: [atomics]
  - id: 5.5/concurrent-atomics
    level: should
    role: responder
    statement: The responder holds several atomics at once.
    listed: 9.1 Atomic Operations
    row: 4
    needs: [atomics]
  - id: 8.3/sends-identical-reth
    level: must
    role: requester
    statement: The requester repeats the same address, R_Key and length in each packet of a write.
    listed: 9.1 Read and Write Headers
    row: 1
  - id: 8.3/validates-reth
    level: must
    role: responder
    statement: The responder checks each message's RETH, on one packet at least.
    listed: 9.1 Read and Write Headers
    row: 2
  - id: 8.3/inconsistent-reth-error
    level: may
    role: responder
    statement: A write whose packets disagree on the RETH is treated as an error.
    listed: 9.1 Read and Write Headers
    row: 3
    needs: [reth_consistency_check]
  - id: 8.8.3/configure-send-last
    level: must
    role: requester
    statement: Whether Send Last is used can be set for the whole device.
    listed: 9.1 Send Last opcode
    row: 1
    needs: [send_last]
  - id: 8.8.3/configure-send-last-per-qp
    level: must
    role: requester
    statement: Whether Send Last is used can be set for each QP.
    listed: 9.1 Send Last opcode
    row: 2
    needs: [send_last]
  - id: 8.8.3/ends-with-last-opcode
    level: must
    role: requester
    statement: With Send Last enabled, the final packet of each send has one of the three last-packet opcodes.
    listed: 9.1 Send Last opcode
    row: 3
    needs: [send_last]
    presupposes: [8.8.3/configure-send-last]
