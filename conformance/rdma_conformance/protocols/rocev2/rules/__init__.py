"""Rules for a packet by itself, for a device that the suite drives, and for a capture."""
