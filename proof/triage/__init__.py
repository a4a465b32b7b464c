"""Measuring triage: whether one fault is shown as one cause, and under the right clause."""
