"""The steps of MRC scenarios. Packets go by number: their PSN's distance from the first of the connection.

For a device that responds, `sending` sends and `replies` awaits its answers. For one that requests, `steering` posts
work and steers the suite's responder, and `requests`, `timers`, `spraying` and `congestion` say what has to follow.
"""
