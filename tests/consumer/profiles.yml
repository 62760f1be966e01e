consumer:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: consumer.duckdb
      schema: analytics
      threads: 2
      attach:
        - {path: workspace/ghnet.duckdb, read_only: true}
      config_options:
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
