- name: migration-bit-clear
  summary: The M bit is 0, as in rxe.
  edits:
  - file: rocev2/packets.py
    old: _MIGRATED * (not is_cnp)
    new: '0'

- name: big-endian-atomics
  summary: Atomics work on big-endian numbers.
  parameters:
    atomic_target_order: big
    atomic_result_order: big

- name: one-read-at-a-time
  summary: One read or atomic is outstanding at a time, in either role.
  parameters:
    max_qp_init_rd_atom: 1
    max_qp_rd_atom: 1

- name: least-device
  summary: It has no atomics, RNR NAKs or CNPs, one QP and one MTU.
  features:
  - ipv4
  - ipv6
  parameters:
    max_qps: 1
    mtus:
    - 1024
