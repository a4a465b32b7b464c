"""The steps that are the same code in every protocol. What they need of one, they ask of its `Peer`."""
