"""Loads GH Archive files into `landing_events`, and records a receipt for each file."""
