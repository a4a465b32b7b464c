"""Several runs on one page: devices side by side, or the builds of one device in time order."""
