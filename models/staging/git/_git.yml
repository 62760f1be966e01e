version: 2

models:
  - name: stg_git__revisions
    description: One row per commit and file that it changes, with the file's earlier versions to compare it with.
    data_tests:
      - is_key: {arguments: {columns: [revision_key]}}
