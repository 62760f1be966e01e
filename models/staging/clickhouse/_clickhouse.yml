version: 2

models:
  - name: stg_clickhouse__events
    description: >
      One row per distinct row of ClickHouse's table, with NULL for what is absent. An event under a former name has the
      repository's latest as `repository_name`.
    data_tests:
      - is_key: {arguments: {columns: [record_key]}}
