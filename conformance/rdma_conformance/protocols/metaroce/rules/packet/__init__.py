"""Rules that a packet has to meet by itself. They run both in a live test and on a capture."""
