"""Devices that were written apart from the suite and the reference, and are kept outside the project.

They lie in the folder `devices`, beside the outside samples. Each model has switches in its environment: legal choices
and planted faults. `<protocol>.yaml` here lists those switches, and what each needs in the profile.
"""
