"""What any RDMA transport needs, so that each protocol's folder holds only what is its own.

A protocol has two sides here. Its *rules* watch one endpoint and judge every frame, whoever the other end is. Its
*peer* is the other end as the suite plays it, and its *steps* let a scenario steer that peer. `vocabulary` lists the
core steps, which mean the same in every protocol; `steps/` holds those that need no knowledge of any, and `checks` what
all steps judge with.

Rules build on `endpoint` (settings, readings and blame), `sequence`, `outer` (Ethernet, IP and UDP), `verbs` and
`queue_pairs` (following operations and completions), and `capture`. `protocol` gathers a protocol's parts.
"""
