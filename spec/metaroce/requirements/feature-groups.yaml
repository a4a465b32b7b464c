# Section 9.1: the headings that give a level to a whole feature. Their rows bind only a device that has it.
requirements:
  - id: 9.1/atomic-operations
    level: should
    role: both
    statement: The device has atomic operations.
    listed: 9.1 Atomic Operations
  - id: 9.1/unordered-completion
    level: may
    role: both
    statement: The device has the unordered completion mode.
    listed: 9.1 Unordered completion mode
  - id: 9.1/shared-receive-queue
    level: may
    role: responder
    statement: The device has shared receive queues.
    listed: 9.1 Shared receive queue
  - id: 9.1/ethernet-encapsulation
    level: may
    role: both
    statement: The device has the direct Ethernet encapsulation.
    listed: 9.1 Ethernet Encapsulation
  - id: 9.1/rnr-cancel
    level: should
    role: responder
    statement: The device has RNR-Cancel.
    listed: 9.1 RNR-Cancel
  - id: 9.1/fast-start
    level: should
    role: requester
    statement: The device has fast start.
    listed: 9.1 Fast Start
  - id: 9.1/programmable-outputs
    level: should
    role: requester
    statement: The device lets an algorithm steer its congestion control.
    listed: 9.1 Advanced / Programmable Congestion Control, Outputs
  - id: 9.1/programmable-inputs
    level: should
    role: requester
    statement: The device gives congestion signals to a programmable congestion control algorithm.
    listed: 9.1 Advanced / Programmable Congestion Control, Inputs
  - id: 9.1/programmable-state
    level: should
    role: requester
    statement: The device gives a programmable congestion control algorithm somewhere to keep state.
    listed: 9.1 Advanced / Programmable Congestion Control, Internal State
  - id: 9.1/multi-port
    level: may
    role: both
    statement: The device spreads a QP over several ports.
    listed: 9.1 Multi-port
  - id: 9.1/control-packets
    level: should
    role: both
    statement: The device has control packets.
    listed: 9.1 Control Packets
  - id: 9.1/send-last
    level: should
    role: both
    statement: The device has the Send Last opcode.
    listed: 9.1 Send Last opcode
