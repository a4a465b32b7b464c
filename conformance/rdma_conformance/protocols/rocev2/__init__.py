"""RoCEv2, Reliable Connection only.

It is InfiniBand's transport in UDP: one path, strict order, and go-back-N. What it shares with MRC is in
`protocols.ib`. `rules/` watches a device, `peer/` plays the other end, and `steps/` lets a scenario steer that peer.

A *number* here is a PSN's distance from the first PSN of its connection, and so never wraps.
"""
