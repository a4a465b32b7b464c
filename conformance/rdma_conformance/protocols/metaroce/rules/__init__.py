"""The rules that watch one MetaRoCE endpoint: all of section 9.2, and whatever else its frames and verbs decide.

`dispatch` hands each frame to the rules in `packet/`, and then to those in `live/` or in `capture/`. All of them write
to the `Endpoint`, which also holds the settings and the QPs, whose flows `trackers` describes.

Rules give the endpoint the benefit of every doubt. A packet that reached it counts as received and an ack as
believed, even one that it should have dropped: whether it did is for a scenario to judge, under the proper clause.
"""
