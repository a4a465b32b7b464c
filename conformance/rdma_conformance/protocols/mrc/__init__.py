"""OCP Multipath Reliable Connection 1.0.

MRC is InfiniBand's RDMA Write, sprayed over many paths, with a reliability layer of SACKs and NACKs beneath the
Transport ACK. What it keeps of InfiniBand is in `protocols.ib`. `rules/` watches a device, `peer/` plays the other end,
and `steps/` lets a scenario steer that peer.
"""
