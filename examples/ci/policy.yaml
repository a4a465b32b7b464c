# What a buyer requires of a vendor's run. Use it like this: rdma-conform verify submission.zip --policy policy.yaml
format: 1
conformance: conformant
protocols:
  mrc:
    features: [srv6, trim_nack, nscc]
    interpretations:
      default-udp-port: port-4971
    max_slack:
      reaction_ns: 5000
      timer_slack_percent: 25
