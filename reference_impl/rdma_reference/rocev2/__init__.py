"""RoCEv2, Reliable Connection only: one path, strict order, and go-back-N.

transport.py     takes frames in and hands them to a QP, and lets the QPs take turns at sending
queue_pair.py    the verbs states, and the checks that come before the PSN
requester.py     segmentation, acknowledgments, retries and completions
responder.py     the expected PSN, duplicates, placement and NAKs
packets.py       the codec
"""

from rdma_reference.rocev2.transport import Rocev2Transport

TRANSPORT = Rocev2Transport
