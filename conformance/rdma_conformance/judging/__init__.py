"""Judging: rules that watch an endpoint, the ledger that they write to, and the verdict drawn from it.

A `Watch` decodes an endpoint's frames, keeps their `history` and feeds them to a protocol's `Rules`. These credit and
blame requirements in a `Ledger`. `findings` turns one ledger into a test's result, and `verdict` sums up all tests.
"""
