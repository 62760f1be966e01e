"""Collects texts that cite repositories, and checks those repositories with their hosts."""
