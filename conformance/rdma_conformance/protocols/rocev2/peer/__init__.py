"""The other end of a device's connections, as the suite plays it."""
