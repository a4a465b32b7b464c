format: 1
settings: {dscp_trimmed: 44}
hosts:
  nic0: ["fd00::1", "fd00:1::1"]
numbers: {ethertype: 0x88B5}
