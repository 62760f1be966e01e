# Another project that has installed ghnet, and that happens to use some of its names.
name: consumer
profile: consumer

flags:
  send_anonymous_usage_stats: false
  require_ref_searches_node_package_before_root: true

dispatch:
  - {macro_namespace: ghnet, search_order: [ghnet]}

vars:
  ghnet_landing_database: ghnet
  ghnet_landing_schema: main
  repositories: [our/own]
  from: the north

models:
  ghnet:
    +schema: github

seeds:
  ghnet:
    +schema: github
