"""Running one vector against one device, in virtual time.

The lower half of this package is what protocols build on. A step gets the `Bench`, which is a `Timeline` (the clock and
the links) on top of a `Driver` (operations, watched by the rules), and it ends with one of the `outcomes`. The upper
half uses the protocols: `playing` calls a vector's steps, and `execute` draws its outcome. `trace` keeps what happened,
and `rejudge` reads that again.
"""
