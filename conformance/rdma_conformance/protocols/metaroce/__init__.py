"""MetaRoCE 1.0.

A QP sends on several flows, each with its own sequence numbers (FSNs) and acks, and orders its messages within tags.
`rules/` watches a device, `peer/` plays the other end, and `steps/` lets a scenario steer that peer.
"""
