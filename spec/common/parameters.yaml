parameters:
  - {name: ports, summary: The number of Ethernet ports., default: 1, min: 1, max: 32}
  - {name: link_gbps, summary: "The rate of each port, in Gb/s.", default: 400, min: 1, max: 12800}
  - {name: mtus, summary: "The path MTUs that a QP accepts, in bytes.", default: [4096], choices: [256, 512, 1024, 2048, 4096, 8192]}
  - {name: max_qps, summary: The number of queue pairs (QPs) that can exist at once., default: 1, min: 1}
  - name: max_memory
    summary: The number of bytes of host memory that one test may allocate.
    default: 16777216
    min: 16384
  - name: reaction_ns
    summary: The longest time that the device's data path takes to act on a frame or an operation.
    default: 2000
    min: 0
    max: 20000
    slack: true
  - name: timer_slack_percent
    summary: How late a timer may fire, as a percentage of its nominal time. The reaction time is allowed in addition.
    default: 10
    min: 0
    max: 100
    slack: true
