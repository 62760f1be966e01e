"""Reading git repositories, for `ghnet history` and `ghnet libraries mine`."""
