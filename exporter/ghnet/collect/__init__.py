"""From the outside world to landing tables."""
