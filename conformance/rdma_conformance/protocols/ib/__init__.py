"""What MRC takes from InfiniBand's reliable connection, and so shares with RoCEv2.

`transport` has the numbers and the arithmetic of the BTH and the AETH, `packets` judges a packet by itself, and
`connections` follows each QP from one connection to the next. A protocol passes these checks its own requirement ids.
The headers are in spec/ib/, and a protocol names its write opcodes and its acknowledgment as `transport` does.
"""
