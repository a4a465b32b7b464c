promises:
  # `configure` and `control` promise nothing by themselves: their settings and calls decide.
  - words: [allocate, register, write_memory, read_memory, create_qp, connect, configure, control, local_write]
    settings: {mtu: $value in $mtus}
  - {role: requester, words: [post_send]}
