# The rows of the table in section 5.4, in order. Rows that end in a retry are under timeout/, sack/, hrnr/ and brnr/;
# stray responses under read/, and ghost acks under discard/. Flow and port failover belong to the paths.
scenarios:
  - id: requester/error/hole-is-never-filled
    summary: A packet that is lost every time fails its work request in the end, although the rest is acknowledged.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 4, settings: {qp_timeout: $timers.qp_timeout, retry_count: 1}}
      - lose: {packets: [1], times: always}
      - post: {packets: 4}
      - expect_failed: {status: [retry_exc_err], by_ns: 4 * $timers.qp_timeout_ns + $timers.rto_max_ns}
        shows: [5.3.1/unreachable-fails-request]

  # "Approximately" is taken as from three quarters of the product to one timeout and one RTO beyond it.
  - id: requester/error/peer-is-silent
    summary: With no progress for the QP timeout times one more than retry_cnt, the work request and the QP fail.
    role: requester
    needs: [write]
    matrix:
      case:
        - {name: device, scope: device, longer: 0, retries: 0, shows: 10.4/configure-qp-timeout}
        - {name: device-longer, scope: device, longer: 2, retries: 0, shows: 10.4/configure-qp-timeout}
        - {name: qp, scope: qp, longer: 0, retries: 0, shows: 10.4/configure-qp-timeout-per-qp}
        - {name: qp-longer, scope: qp, longer: 2, retries: 0, shows: 10.4/configure-qp-timeout-per-qp}
        - {name: one-retry, scope: qp, longer: 1, retries: 1, shows: 10.4/configure-retry-count}
        - {name: three-retries, scope: qp, longer: 0, retries: 3, shows: 10.4/configure-retry-count}
        - {name: seven-retries, scope: qp, longer: 0, retries: 7, shows: 10.4/configure-retry-count}
    steps:
      - choose_timers: {}
        save: timers
      - connect:
          window: 2
          scope: $case.scope
          settings: {qp_timeout: $timers.qp_timeout + $case.longer, retry_count: $case.retries}
        shows: [$case.shows]
      - lose: {times: always}
      - post: {count: 2, packets: 1}
      - expect_pending: {ns: 3 * ($case.retries + 1) * ($timers.qp_timeout_ns << $case.longer) // 4}
        shows: [$case.shows]
      - expect_failed:
          status: [retry_exc_err]
          by_ns: 3 * ($case.retries + 1) * ($timers.qp_timeout_ns << $case.longer) // 2 + $timers.rto_ns
        shows: [$case.shows, 5.3.1/unreachable-fails-request]
      - expect_completions: {messages: [1], status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]
      - expect_state: {state: error}
        shows: [5.3.1/unreachable-fails-qp]

  - id: requester/error/progress-restarts-the-qp-timeout
    summary: A QP that makes slow progress outlives its timeout, since that is a time without progress and not a count.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - lose: {}
      - post: {flags: [fence], count: 8, packets: 1}
      - expect_completions: {}
        shows: [10.4/configure-retry-count]

  - id: requester/error/idle-qp-does-not-time-out
    summary: The QP timeout runs only while there is data to send.
    role: requester
    needs: [write]
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - wait: {ns: 4 * $timers.qp_timeout_ns}
      - lose: {}
      - post: {packets: 1}
      - expect_completions: {}
        shows: [10.4/configure-qp-timeout]

  - id: requester/error/silence-fails-every-tag
    summary: A loss of connectivity puts the whole QP in error, with tags that had nothing outstanding.
    role: requester
    needs: [write, tags]
    when: $max_tags > 1
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, tags: [1], settings: {qp_timeout: $timers.qp_timeout, retry_count: 0}}
      - lose: {times: always}
      - post: {tag: 1, packets: 1}
      - expect_failed: {status: [retry_exc_err], by_ns: 2 * $timers.qp_timeout_ns + $timers.rto_max_ns}
        shows: [5.3.1/unreachable-fails-request]
      - post: {packets: 1}
      - expect_completions: {messages: [1], status: wr_flush_err}
        shows: [5.3.1/unreachable-fails-qp]

  - id: requester/error/rnr-retry-limit
    summary: A message is retried as often as the limit allows, and the next refusal fails it.
    role: requester
    needs: [send]
    matrix:
      case:
        - name: hrnr
          action: hrnr
          scope: device
          settings: {hrnr_retry_limit: $limit}
          shows: 5.4/configure-hrnr-retry-limit
          fails: 5.4/hrnr-limit-fails
        - name: hrnr-per-qp
          action: hrnr
          scope: qp
          settings: {hrnr_retry_limit: $limit}
          shows: 5.4/configure-hrnr-retry-limit-per-qp
          fails: 5.4/hrnr-limit-fails
        - name: brnr
          action: brnr
          scope: device
          settings: {brnr_retry_limit: $limit}
          shows: 5.4/configure-brnr-retry-limit
          fails: 8.5.6/brnr-timeout-fails
        - name: brnr-per-qp
          action: brnr
          scope: qp
          settings: {brnr_retry_limit: $limit}
          shows: 5.4/configure-brnr-retry-limit-per-qp
          fails: 8.5.6/brnr-timeout-fails
      limit: [1, 3]
    steps:
      - connect: {window: 1, scope: $case.scope, settings: $case.settings}
        save: link
      - steer: {action: $case.action, messages: [0, 1], copies: $limit, backoff: 1}
      - steer: {action: $case.action, messages: [2], backoff: 1}
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
        shows: [$case.fails]
      - post: {opcode: send, packets: 1}
      - expect_completions: {}
        shows: [$case.fails]
      - post: {opcode: send, packets: 1}
      - expect_failed: {message: 2, status: [rnr_retry_exc_err], by_ns: 8 * $link.rto_ns}
        shows: [$case.fails]
      - expect_resent: {packets: [2], times: $limit, exactly: true, within: now}
        shows: [$case.fails, $case.shows]

  - id: requester/error/wqe-timeout
    summary: A work request fails when it has run for the configured time, whatever keeps it from finishing.
    role: requester
    needs: [$cause.op]
    matrix:
      scope: [{name: device, shows: 5.4/configure-wqe-timeout}, {name: qp, shows: 5.4/configure-wqe-timeout-per-qp}]
      cause:
        - {name: loss, op: write, action: drop, shows: []}
        - {name: brnr, op: send, action: brnr, shows: 8.5.6/brnr-timeout-fails}
        - {name: no-response, op: read, action: mark, shows: []}
    steps:
      - choose_timers: {}
        save: timers
      - connect: {window: 1, scope: $scope.name, settings: {wqe_timeout_ns: 4 * $timers.rto_ns}}
      - wait: {ns: 3 * $timers.rto_ns}
      - set_receiver: {responds: false}
      - steer: {action: $cause.action, backoff: $timers.backoff + 2}
      - post: {opcode: $cause.op, packets: 1}
      - expect_failed: {not_before_ns: 3 * $timers.rto_ns, by_ns: 6 * $timers.rto_ns}
        shows: [$scope.shows, $cause.shows]

  - id: requester/error/nak-fails-its-work-request
    summary: An error NAK fails the work request that it names, after the earlier one has succeeded, and flushes the next.
    role: requester
    needs: [write, $op.needs]
    matrix:
      nak:
        - {name: invalid-request, code: 0x61, status: rem_inv_req_err}
        - {name: address-invalid, code: 0x62, status: rem_access_err}
        - {name: operational-error, code: 0x63, status: rem_op_err}
      op:
        - {name: write, needs: write}
        - {name: write_imm, needs: write_imm}
        - {name: send, needs: send}
        - {name: read, needs: read}
        - {name: compare_swap, needs: atomics}
    steps:
      - connect: {window: 3}
      - hold: {}
      - post: {opcode: [write, $op.name, write], packets: 1}
      - expect_sent: {}
      - send_ack: {through: 0}
      - send_nak: {status: $nak.code, packet: 1}
      - expect_failed: {message: 1, status: [$nak.status]}
        shows: [5.3/error-completion]
      - expect_completions: {messages: [0], at_once: true}
        shows: [8.5/process-cfsn]
      - expect_completions: {messages: [2], status: wr_flush_err}
        shows: [5.3.3/flush-outstanding]

  - id: requester/error/nak-within-a-message
    summary: A NAK for any packet fails the whole message once, however many more NAKs follow, across the MSN wrap too.
    role: requester
    needs: [write]
    matrix: {packet: [0, 1, 2], first_msn: [0, 65535]}
    steps:
      - connect: {window: 3, settings: {initial_tx_msn: $first_msn}}
      - hold: {}
      - post: {packets: 3}
      - expect_sent: {}
      - send_nak: {status: 0x62, packet: $packet}
      - send_nak: {status: 0x62, packet: 2}
      - wait: {}
      - expect_failed: {status: [rem_access_err]}
        shows: [5.3/error-completion]

  - id: requester/error/unknown-status-is-a-nak
    summary: An ack status that the specification leaves undefined fails the work request that it names.
    role: requester
    needs: [write]
    matrix: {status: [0x02, 0x1F, 0x64, 0x67, 0x7F, 0x80, 0xFF]}
    steps:
      - connect: {window: 2}
      - hold: {}
      - post: {count: 2, packets: 1}
      - expect_sent: {}
      - send_nak: {status: $status}
      - expect_failed: {}
        shows: [8.5.6/unknown-status-is-nak]
      - expect_completions: {messages: [1], status: wr_flush_err}
        shows: [8.5.6/unknown-status-is-nak]

  - id: requester/error/local-protection
    summary: A work request whose buffer is outside its region or domain fails, with nothing sent from it or written to it.
    role: requester
    needs: [write, $case.op]
    matrix:
      case:
        - {name: write-past-end, op: write, fault: past_end}
        - {name: send-past-end, op: send, fault: past_end}
        - {name: write-other-domain, op: write, fault: other_domain}
        - {name: read-past-end, op: read, fault: past_end}
        - {name: read-into-read-only, op: read, fault: read_only}
    steps:
      - connect: {window: 2}
      - post_outside_region: {opcode: $case.op, fault: $case.fault}
      - expect_failed: {status: [loc_prot_err, loc_access_err, loc_len_err]}
        shows: [5.4/local-protection-fails]
      - post: {packets: 1}
      - expect_completions: {messages: [1], status: wr_flush_err}
        shows: [5.3.3/flush-later-posts]

  - id: requester/error/empty-write
    summary: A plain write of no data, which has no legal packet, is refused or fails.
    role: requester
    needs: [write]
    steps:
      - connect: {window: 1}
      - post_invalid: {opcode: write}
        shows: [8.2.3/write-has-payload, 5.4/invalid-request-fails]

  - id: requester/error/completion-queue-overflows
    summary: A send completion that does not fit raises an event on its queue, and one on its tag.
    role: requester
    needs: [write]
    steps:
      - call: {op: create_cq, cq: small, depth: 2}
      - connect: {window: 8, measured: false, create: {send_cq: small}}
      - post: {count: 20, length: 8}
      - expect_overflow: {cq: small, queue: send}
        shows: [5.3.5/cq-overflow-event]
      - expect_event: {events: [completion_lost], once: true}
        shows: [5.3.5/cq-overflow-tag-event]

  - id: requester/error/naks-are-counted
    summary: An error NAK is counted under its own code, and under no other.
    role: requester
    needs: [write]
    matrix:
      nak:
        - {name: invalid_request, code: 0x61, counter: naks_received_invalid_request, other: naks_received_address_invalid}
        - {name: address_invalid, code: 0x62, counter: naks_received_address_invalid, other: naks_received_operational_error}
        - {name: operational_error, code: 0x63, counter: naks_received_operational_error, other: naks_received_invalid_request}
      scope:
        - {name: device, qp: null, shows: 9.1/count-naks-received}
        - {name: qp, qp: qp, shows: 9.1/count-naks-received-per-qp}
    steps:
      - connect: {window: 1}
      - steer: {action: nak, status: $nak.code}
      - post: {packets: 1}
      - expect_failed: {}
      - expect_counter: {name: $nak.counter, qp: $scope.qp, value: 1}
        shows: [$scope.shows]
      - expect_counter: {name: $nak.other, qp: $scope.qp, value: 0}
        shows: [$scope.shows]
