promises:
  - {role: responder, needs: [write], words: [remote_write]}
  - {role: responder, needs: [write_imm], words: [post_recv]}
  - {role: responder, needs: [send], words: [post_recv]}
  - {needs: [read], words: [remote_read]}
  - {needs: [atomics], words: [fetch_add, compare_swap, remote_atomic]}
  - {needs: [tags], words: [parent]}
  - {needs: [tag_reset], words: [reset_tag]}
  - {needs: [srq], words: [create_srq]}
  - {needs: [unordered_completion], settings: {unordered_send: true, unordered_recv: true}}
  # Keys of 256 bits are optional in PSP.
  - needs: [psp]
    settings: {psp_tx_spi: true, psp_tx_key: len($value) == 32, psp_rx_spi: true, psp_rx_key: len($value) == 32}
  - {needs: [port_wiring], settings: {remote_ports: max($value) < $ports}}
  - {needs: [adaptive_rx_flows], settings: {adaptive_rx_flows: true}}
  - {needs: [hrnr_retry_limit], settings: {hrnr_retry_limit: 1 <= $value <= 6}}
  - {needs: [fast_start], settings: {fast_start_burst: 1 <= $value <= $max_fast_start_burst}}
  - {needs: [read], settings: {max_rd_atomic: 1 <= $value <= $max_rd_atomic_limit}}
  - settings:
      initial_tx_csn: 0 <= $value <= $max_initial_csn
      initial_rx_csn: 0 <= $value <= $max_initial_csn
      flow_count: "1 <= $value <= min($max_tx_flows, $max_rx_flows)"
      rto_min_ns: $shortest_rto_min_ns <= $value <= $longest_rto_min_ns
      rto_max_ns: $shortest_rto_max_ns <= $value <= $longest_rto_max_ns
