promises:
  - settings:
      rq_psn: 0 <= $value < 1 << 24
      min_rnr_timer: 0 <= $value <= 31
      max_dest_rd_atomic: 1 <= $value <= $max_qp_rd_atom
      traffic_class: 0 <= $value <= 255
  - role: requester
    words: [write, write_imm, send, send_imm, read, fence, solicited, unsignalled]
    settings:
      sq_psn: 0 <= $value < 1 << 24
      timeout: 0 <= $value <= 31
      retry_cnt: 0 <= $value <= 7
      rnr_retry: 0 <= $value <= 7
      max_rd_atomic: 1 <= $value <= $max_qp_init_rd_atom
  - {role: responder, words: [post_recv, remote_write, remote_read]}
  - {needs: [atomics], words: [fetch_add, compare_swap, remote_atomic]}
