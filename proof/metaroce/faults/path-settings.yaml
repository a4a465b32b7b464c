- name: beta-of-qp-ignored
  summary: A QP's own beta_permille is accepted, and the device's is used.
  breaks: 6.1.2/configure-beta-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "beta_permille"})'

- name: lambda-of-qp-ignored
  summary: A QP's own lambda_permille is accepted, and the device's is used.
  breaks: 6.1.2/configure-lambda-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "lambda_permille"})'

- name: fwnd-max-of-qp-ignored
  summary: A QP's own fwnd_max is accepted, and the device's is used.
  breaks: 6.1.1/configure-fwnd-max-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "fwnd_max"})'

- name: initial-qwnd-max-of-qp-ignored
  summary: A QP's own initial_qwnd_max is accepted, and the device's is used.
  breaks: 6.1.3/configure-initial-qwnd-max-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "initial_qwnd_max"})'

- name: burst-of-qp-ignored
  summary: A QP's own fast_start_burst is accepted, and the device's is used.
  breaks: 6.1.3/configure-fast-start-burst-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "fast_start_burst"})'

- name: default-rtt-of-qp-ignored
  summary: A QP's own initial_rtt_ns is accepted, and the device's is used.
  breaks: 6.1.3/configure-default-rtt-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "initial_rtt_ns"})'

- name: omega-of-qp-ignored
  summary: A QP's own omega_ns is accepted, and the device's is used.
  breaks: 6.3.2/configure-omega-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "omega_ns"})'

- name: flow-count-of-qp-ignored
  summary: A QP's own flow_count is accepted, and the device's is used.
  breaks: 7.3/configure-flow-count-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "flow_count"})'

- name: rx-flow-count-of-qp-ignored
  summary: A QP's own rx_flow_count is accepted, and the device's is used.
  breaks: 7.3/configure-rx-flow-count-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "rx_flow_count"})'

- name: tx-flow-count-of-qp-ignored
  summary: A QP's own tx_flow_count is accepted, and the device's is used.
  breaks: 7.3/configure-tx-flow-count-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "tx_flow_count"})'

- name: migration-limit-of-qp-ignored
  summary: A QP's own port_migration_limit is accepted, and the device's is used.
  breaks: 5.4/configure-port-migration-limit-per-qp
  edits:
    - file: metaroce/queue_pair.py
      old: transport.config.changed(settings)
      new: 'transport.config.changed({k: v for k, v in settings.items() if k != "port_migration_limit"})'

- name: rx-flow-count-setting-ignored
  summary: The device-wide rx_flow_count is accepted and has no effect.
  breaks: 7.3/configure-rx-flow-count
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "rx_flow_count"})'

- name: tx-flow-count-setting-ignored
  summary: The device-wide tx_flow_count is accepted and has no effect.
  breaks: 7.3/configure-tx-flow-count
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "tx_flow_count"})'

- name: burst-of-five-bits
  summary: The fast start burst is cut to five bits.
  breaks: 6.1.3/burst-100
  edits:
    - file: metaroce/congestion/fast_start.py
      old: '< config.fast_start_burst:'
      new: '< config.fast_start_burst & 31:'

- name: receive-flows-never-adapt
  summary: adaptive_rx_flows is accepted and has no effect.
  breaks: 5.2.1/adaptive-rx-flows
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "adaptive_rx_flows"})'

- name: lambda-of-1-refused
  summary: Lambda has to be below 1, though that is its default.
  breaks: 6.1.2/configure-lambda
  edits:
    - file: metaroce/config.py
      old: _closed(125, 1000)
      new: _closed(125, 999)

- name: later-entropy-changes-come-early
  summary: After the first change of entropy, each further one comes a timeout early.
  breaks: 4.8/configure-entropy-retries
  edits:
    - file: metaroce/sending/timeouts.py
      old: "flow.timeouts_on_entropy = 0\n        connection"
      new: "flow.timeouts_on_entropy = 1\n        connection"
