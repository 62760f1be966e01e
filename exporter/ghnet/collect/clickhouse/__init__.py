"""Reading chosen repositories' events from the table `github_events` on a ClickHouse server."""
