"""Measuring a device's profile.

`probing` goes through the stages and keeps their `values`. Parameters that have an experiment of their own are found by
`parameters`, and `features` and `choices` by trying the vectors that bear on them. `misfits` uses the same experiments
during a run, to tell a wrong profile from a wrong device.
"""
