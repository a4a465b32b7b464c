# Section 9.1: ordering, unordered completion and shared receive queues.
requirements:
  - id: 3.2.1/write-imm-after-writes
    level: must
    role: responder
    statement: A write with immediate completes only once the writes before it are in memory.
    listed: 9.1 Ordering
    row: 1
  - id: 3.4.3/atomic-waits
    level: must
    role: responder
    statement: An atomic is executed only after all earlier messages of its tag are complete.
    listed: 9.1 Ordering
    row: 2
    needs: [atomics]
  - id: 3.4/send-matches-receive
    level: must
    role: responder
    statement: However the network reorders them, each send lands in the receive that its CSN selects.
    listed: 9.1 Ordering
    row: 3
    presupposes: [10.3/configure-rx-csn]
  - id: 4.2.2/ack-after-memory
    level: must
    role: responder
    statement: By the time an ack reaches the sender, the data that it covers is in memory.
    listed: 9.1 Ordering
    row: 4
    interpretations: [ack-before-memory]
  - id: 3.1/execution-fence
    level: must
    role: requester
    statement: A fenced work request, and all behind it, start only when the earlier ones have completed.
    listed: 9.1 Ordering
    row: 5
  - id: 3.3.1/ordered-completion
    level: must
    role: both
    statement: In ordered mode a message completes only when all its data is delivered and every earlier message is complete.
    listed: 9.1 Ordering
    row: 6
    interpretations: [read-holds-completions]
  - id: 3.3.2/unordered-per-queue
    level: must
    role: both
    statement: Unordered completion is chosen separately for each tag, and for its send and receive queues.
    listed: 9.1 Unordered completion mode
    row: 1
    needs: [unordered_completion]
  - id: 3.3.2/unordered-receives
    level: must
    role: responder
    statement: In unordered mode a receive completes without waiting for earlier ones.
    listed: 9.1 Unordered completion mode
    row: 2
    needs: [unordered_completion]
  - id: 3.3.2/unordered-sends
    level: should
    role: requester
    statement: In unordered mode a send work request completes without waiting for earlier ones.
    listed: 9.1 Unordered completion mode
    row: 3
    needs: [unordered_completion]
  - id: 3.3.3/completion-fence
    level: should
    role: both
    statement: A work request with the completion fence completes after all earlier ones, and holds back no later one.
    listed: 9.1 Unordered completion mode
    row: 4
    needs: [unordered_completion, completion_fence]
  - id: 3.4.1/srq-arrival-order
    level: must
    role: responder
    statement: Messages take buffers from a shared receive queue in the order in which they arrive.
    listed: 9.1 Shared receive queue
    row: 1
    needs: [srq]
    note: A device that reserves buffers for skipped CSNs takes those at the same moment.
  - id: 3.4.1/srq-no-deadlock
    level: must
    role: responder
    statement: >-
      Messages that arrive early cannot use up the shared buffers that earlier messages need. The device either limits
      their admission or reserves buffers.
    listed: 9.1 Shared receive queue
    row: 2
    needs: [srq]
  - id: 3.4.1/srq-mixed-tags
    level: may
    role: responder
    statement: One QP can have tags on private and on shared receive queues.
    listed: 9.1 Shared receive queue
    row: 3
  - id: 5.3.4/srq-drawn-buffer-flushed
    level: must
    role: responder
    statement: A shared buffer taken for a message that will never complete is flushed, not put back.
    listed: 9.1 Shared receive queue
    row: 4
    needs: [srq]
