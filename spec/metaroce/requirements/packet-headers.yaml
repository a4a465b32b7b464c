# Section 9.2: what every transmitted header satisfies. The table gives these rules no level; they count as MUST.
requirements:
  - id: 8/reserved-zero
    level: must
    role: both
    statement: Every reserved field is sent as zero.
    listed: 9.2 All headers
    row: 1
  - id: 8/length-multiple-of-4
    level: must
    role: both
    statement: A packet is a whole number of 32-bit words long.
    listed: 9.2 All headers
    row: 2
    interpretations: [ethernet-padding]
  - id: 8.1.2/version-zero
    level: must
    role: both
    statement: Packets are sent with version 0.
    listed: 9.2 Base header
    row: 1
  - id: 8.1.4/qp-fields-without-tag
    level: must
    role: both
    statement: Both QP fields hold plain QP numbers; a tag is never packed into them.
    listed: 9.2 Base header
    row: 2
  - id: 8.1.4/reply-swaps-qps
    level: must
    role: both
    statement: An ack or an echo response goes to the source QP of the packet that it answers and comes from that packet's destination QP.
    listed: 9.2 Base header
    row: 3
  - id: 8.8.3/last-opcode-only-last
    level: must
    role: requester
    statement: Send Last, Send with Immediate Present and Send with Invalidate are used for no packet but the final one of a send.
    listed: 9.2 Base header
    row: 4
  - id: 4.9/una-not-after-fsn
    level: must
    role: both
    statement: A data packet's UNA does not lie beyond its own FSN.
    listed: 9.2 Data header (METH)
    row: 1
    interpretations: [stale-duplicate-ack]
  - id: 8.2/tag-of-work-request
    level: must
    role: requester
    statement: A data packet names the tag on which its work request was posted.
    listed: 9.2 Data header (METH)
    row: 2
  - id: 8.2/timeout-resend-marks
    level: must
    role: both
    statement: A packet resent on a timeout has R and T set and keeps its FSN, POSN and MSN.
    note: Section 9.1 makes the T bit a Should, so a missing T is reported under 4.6/resend-t-bit alone.
    listed: 9.2 Data header (METH)
    row: 3
    interpretations: [level-conflicts]
  - id: 8/pad-count-exact
    level: must
    role: both
    statement: A Padding field other than zero equals the number of pad bytes that follow the payload.
    listed: 9.2 Data header (METH)
    row: 4
  - id: 2.2/response-carries-request-msn
    level: must
    role: responder
    needs: [read]
    statement: A read response or an atomic ack has the MSN of its request.
    listed: 9.2 Data header (METH)
    row: 5
  - id: 8.2.3/write-has-payload
    level: must
    role: requester
    statement: No Write or non-final Write with Immediate packet is sent empty.
    listed: 9.2 Data header (METH)
    row: 6
  - id: 8.2.1/desired-rate-range
    level: must
    role: both
    statement: The desired rate in a data packet is 0, or from 1 to the link's capacity in Gb/s.
    listed: 9.2 Data header (METH)
    row: 7
  - id: 8.2.2/resend-fresh-timestamp
    level: must
    role: both
    statement: A resent packet is stamped with the time of the resend, not of the first attempt.
    listed: 9.2 Data header (METH)
    row: 8
  - id: 8.3/reth-same-in-message
    level: must
    role: requester
    statement: Address, R_Key and length are the same in all packets of one write.
    listed: 9.2 Read and write header (RETH)
    row: 1
  - id: 8.3/reth-whole-length
    level: must
    role: requester
    statement: The RETH length is that of the entire message, whichever packet carries it.
    listed: 9.2 Read and write header (RETH)
    row: 2
  - id: 8.3/packet-within-length
    level: must
    role: both
    statement: A packet's data, placed at POSN times the MTU, stays inside the message length.
    listed: 9.2 Read and write header (RETH)
    row: 3
  - id: 8.3/last-packet-ends-at-length
    level: must
    role: both
    statement: The final packet of a write or of a read's data stops exactly at the message length.
    listed: 9.2 Read and write header (RETH)
    row: 4
  - id: 8.1.1/write-imm-opcodes
    level: must
    role: requester
    statement: A write with immediate uses Write with Immediate on its earlier packets and Write with Immediate Present on its final one.
    listed: 9.2 Immediate data
    row: 1
  - id: 8.4/immediate-in-last-packet
    level: must
    role: requester
    statement: Only the final packet of a message carries its immediate.
    listed: 9.2 Immediate data
    row: 2
  - id: 8.4/immediate-position
    level: must
    role: requester
    statement: The immediate sits right after the RETH, or right after the METH in a send.
    listed: 9.2 Immediate data
    row: 3
  - id: 8.4/immediate-not-swapped
    level: must
    role: requester
    statement: The immediate's bytes go out in the order in which the application gave them.
    listed: 9.2 Immediate data
    row: 4
  - id: 8.8.1/atomic-single-packet
    level: must
    role: both
    statement: An atomic request or an atomic ack is one packet with POSN 0, and its CSN is unused.
    listed: 9.2 Atomic headers
    row: 1
    needs: [atomics]
    interpretations: [atomic-header-stack]
  - id: 8.8.1/addend-in-swap-field
    level: must
    role: requester
    statement: A FetchAdd puts its addend in the swap-or-add field.
    listed: 9.2 Atomic headers
    row: 2
    needs: [atomics]
  - id: 8.8.1/fetch-add-compare-zero
    level: must
    role: requester
    statement: A FetchAdd leaves the compare field zero.
    listed: 9.2 Atomic headers
    row: 3
    needs: [atomics]
  - id: 8.8.2/original-value
    level: must
    role: responder
    statement: An atomic ack returns what the target held before the operation.
    listed: 9.2 Atomic headers
    row: 4
    needs: [atomics]
    interpretations: [atomic-memory-order]
    presupposes: [3.4.3/atomic-waits]
