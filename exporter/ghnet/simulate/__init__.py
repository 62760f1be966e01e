"""Seeded GH Archive files whose right answer is known."""
