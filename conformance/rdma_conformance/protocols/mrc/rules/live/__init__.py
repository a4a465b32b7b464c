"""Rules for an endpoint of which every frame and operation is seen, so that its state can be followed."""
