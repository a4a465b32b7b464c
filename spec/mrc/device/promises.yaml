promises:
  - {role: requester, words: [write]}
  - {role: responder, words: [remote_write]}
  - {role: responder, needs: [write_imm], words: [post_recv]}
  - settings:
      sq_psn: 0 <= $value < 1 << 24
      rq_psn: 0 <= $value < 1 << 24
      mpr: 1 <= $value <= $max_mpr and $value % $mpr_resolution == 0
      mpr_dest: 1 <= $value <= $max_mpr and $value % $mpr_resolution == 0
      max_wimm: 1 <= $value <= $max_wimm
      max_wimm_dest: 1 <= $value <= $max_wimm
  - role: requester
    settings:
      timeout: $min_timeout <= $value <= 24
      linear_retries: 0 <= $value <= 7
      exponential_retries: 0 <= $value <= 25
  - {needs: [trimmable], settings: {dscp_trimmable: 0 <= $value <= 63}}
  - {needs: [retransmission_class], settings: {dscp_trimmable_retx: 0 <= $value <= 63}}
  - {needs: [trim_last_hop], settings: {dscp_trimmed_last_hop: 0 <= $value <= 63}}
  - {needs: [dynamic_mpr], settings: {dynamic_mpr: true}}
  - {needs: [trim_nack], settings: {trim_nack: true}}
  - {needs: [service_time], settings: {service_time: true, peer_service_time: true}}
  - {needs: [timestamps], settings: {timestamps: true}}
  - {needs: [srv6], settings: {srv6_segments: len($value) == 1}}
  - {needs: [receiver_penalty], settings: {receiver_penalty: 0 <= $value <= 127, restore_cwnd: true}}
  - needs: [test_hooks]
    settings:
      starve: true
      reply_delay_ns: true
      preset_received_bytes: 0 <= $value < 1 << 24
      preset_messages: 0 <= $value < 1 << 16
