name: ghnet
version: "0.1.0"
profile: ghnet
require-dbt-version: ">=1.11.0"

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false

on-run-start:
  - "{{ create_landing_tables() }}"

models:
  ghnet:
    +materialized: table
