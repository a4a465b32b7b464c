format: 1
title: Small
transports: [mrc]
topology:
  planes: 1
  nics_per_leaf: 2
  leaves: 2
  spines: 2
workload:
  kind: stream
  ranks: 2
  bytes: 4096
  messages: 2
cases:
  - name: lossy
    faults: [{kind: loss, rate: 0.01}]
