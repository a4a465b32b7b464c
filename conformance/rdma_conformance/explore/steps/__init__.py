"""The steps that play an episode."""
