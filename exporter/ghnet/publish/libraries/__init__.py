"""What was learnt of libraries' users, as files."""
