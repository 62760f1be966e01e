"""GH Archive files to `landing_events`, with a receipt for each."""
