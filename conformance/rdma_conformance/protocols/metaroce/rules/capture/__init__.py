"""Rules for a capture, which may miss frames. They compare only packets that were seen and surely belong together."""
