"""The other end of an MRC device's connections, as the suite plays it.

`Node` holds the suite's addresses and builds its frames. For each QP, `Peer` has a requester that sends exactly the
packets which a scenario names, and a responder that answers by itself unless a scenario steers it. Packets go by
number: their PSN's distance from the first of the connection, which never wraps.
"""
