"""Devices on real Linux interfaces, in real time."""
