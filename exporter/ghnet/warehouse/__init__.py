"""The only code that knows the databases and how to run dbt."""
