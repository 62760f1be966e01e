"""The page that `ghnet report` writes."""
