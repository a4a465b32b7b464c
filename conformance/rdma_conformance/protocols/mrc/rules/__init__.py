"""The rules that watch one MRC endpoint.

The `dispatch` of `live/` or of `capture/` hands each frame to the rules in `packet/`, and then to its own. All of them
write to the `Endpoint`, which also holds the settings and readings. `triggers` matches a reply to its request for both.
"""
