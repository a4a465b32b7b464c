"""The steps of MetaRoCE scenarios.

The steps in `responder/` send to the device and follow what they sent in a `Script`. Those in `requester/`, `paths/`
and `congestion/` post work on the device, and `steering` decides what the suite's receiver does with its packets.
"""
