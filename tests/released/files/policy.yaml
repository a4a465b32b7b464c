format: 1
conformance: partial
strict: true
all_traces: true
protocols:
  mrc:
    roles: [responder]
    features: [srv6, trim_nack]
    requirements: [7.5.3/trim-nack]
    interpretations: {bitmap-bit-order: [low-first]}
    max_slack: {reaction_ns: 2500}
