version: 2

models:
  - name: int_thread_states
    description: One row per issue or pull request, with when it was opened, closed and merged, as far as any source says.
    data_tests:
      - is_key: {arguments: {columns: [thread_key]}}

  - name: int_thread_facts
    description: >
      One row per issue or pull request that a payload or a sync describes, with its labels, size and commits as last
      seen, and its author's association as first seen.
    data_tests:
      - is_key: {arguments: {columns: [thread_key]}}
