version: 2

models:
  - name: stg_papers__snippets
    description: One row per landed text, with a key for its document.
    data_tests:
      - is_key: {arguments: {columns: [snippet_key]}}
