"""From the findings of a run to the few bugs behind them.

`grouping` gathers findings by their likely cause, and `suspicion` picks the requirement that heads each.
`patterns` says where a cause shows and where it does not, and `slips` which usual mistake would give a wrong value.
All are general rules, and none of them changes a verdict.
"""
