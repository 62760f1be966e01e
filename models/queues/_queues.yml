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
      - {name: acts_waiting, description: How many acts make no tie until it is known.}
      - {name: address_key, description: "The author's address, where the commit stands for all that it wrote."}

  - name: mention_queue
    description: One row per list of readings that `ghnet mentions check` has yet to settle.
    data_tests:
      - is_key: {arguments: {columns: [host, paths, wants_suggestion]}}
    columns:
      - {name: paths, description: "Each `owner/name` that the mention may mean, the likeliest first, separated by spaces."}
      - {name: wants_suggestion, description: "The likeliest reading names a repository, so a similar name is worth looking for if it is not found."}
