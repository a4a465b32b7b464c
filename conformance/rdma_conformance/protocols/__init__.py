"""All that the suite knows of the protocols beyond spec/.

`common/` holds what any RDMA transport needs, and `ib/` what comes from InfiniBand. Each protocol's folder has the same
parts: `constants`, `rules/`, `peer/`, `steps/` and `pairing`. Its `protocol` module gathers them in one `Protocol`, and
the rest of the suite gets that from `registry`.
"""
