"""Who uses a library, and the history of the files that do."""
