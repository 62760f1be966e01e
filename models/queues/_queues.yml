version: 2

models:
  - name: lookup_queue
    description: >
      One row per thing that `ghnet enrich` has yet to settle: a commit's author, a thread's opener, or a
      repository's id and present name.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, kind, reference]}}
    columns:
      - {name: kind, description: "`commit`, `thread` or `repository`."}
      - {name: reference, description: "The commit's hash, the thread's number or the repository's name."}
      - {name: acts_waiting, description: The acts that make no tie for want of it.}

  - name: mention_queue
    description: One row per list of readings that `ghnet mentions check` has yet to settle.
    data_tests:
      - is_key: {arguments: {columns: [host, paths, wants_suggestion]}}
    columns:
      - {name: paths, description: "The readings in order, with spaces between."}
      - {name: wants_suggestion, description: "The likeliest reading has a name, so a near one is worth looking for."}
