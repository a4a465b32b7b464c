# Section 9.1: errors as the application sees them.
requirements:
  - id: 5.3.5/configure-cq-overflow-error
    level: may
    is_a_setting: true
    role: both
    statement: Whether a CQ overflow puts the tag in error can be set for the whole device.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 1
  - id: 5.3.5/configure-cq-overflow-error-per-qp
    level: may
    is_a_setting: true
    role: both
    statement: Whether a CQ overflow puts the tag in error can be set for each QP.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 2
  - id: 5.3/error-completion
    level: must
    role: both
    statement: A fatal error that belongs to a work request completes that request in error.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 3
  - id: 5.3/async-error
    level: must
    role: both
    statement: A fatal error that belongs to no work request is reported as an asynchronous event.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 4
  - id: 5.3.3/flush-outstanding
    level: must
    role: both
    statement: A queue that enters the error state flushes all its outstanding work requests, executed or not.
    note: The specification names one status for each case and gives them no codes, so they are not told apart.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 5
    interpretations: [unspecified-interfaces]
  - id: 5.3.3/flush-later-posts
    level: must
    role: both
    statement: A work request posted to a queue in error is flushed.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 6
  - id: 5.3.4/receive-queue-follows-qp
    level: must
    role: responder
    statement: A QP error puts a private receive queue in error and leaves a shared one as it is.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 7
  - id: 5.3.5/cq-overflow-event
    level: must
    role: both
    statement: A completion queue that overflows raises an asynchronous event.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 8
  - id: 5.3.5/cq-overflow-tag-event
    level: should
    role: both
    statement: Each tag that loses completions to an overflow raises one event of its own, however many it loses.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 9
  - id: 5.3.3/error-is-terminal
    level: must
    role: both
    statement: A queue stays in error until software resets or destroys it.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 10
  - id: 5.3/error-confined-to-tag
    level: should
    role: both
    statement: An error that belongs to one tag leaves the QP's other tags working.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 11
    needs: [tags]
  - id: 5.3.3/reset-one-tag
    level: may
    role: both
    statement: One tag's queue can be reset while the rest of the QP keeps working.
    listed: 9.1 Standard IB/RoCE error handling interface
    row: 12
    needs: [tags, tag_reset]
