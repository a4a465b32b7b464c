"""The core steps for RoCEv2, and the few that it adds."""
