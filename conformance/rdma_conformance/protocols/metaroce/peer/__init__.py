"""The other end of a MetaRoCE device's connections, as the suite plays it.

A `Connection` is a `Link`, which builds frames, with a `Sender` and a `Receiver` on it. The receiver acknowledges and
answers by itself unless a scenario steers it; `Lockstep` makes it hold everything, so that windows can be counted. The
sender sends when told to: `Script` keeps the messages that a scenario has prepared, and what the device has to do
with them.
"""
