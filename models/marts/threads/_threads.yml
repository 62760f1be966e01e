version: 2

models:
  - name: threads
    description: >
      One row per issue or pull request that any loaded event is about. What no loaded source says is NULL.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [artifact_key]}}
    columns:
      - name: artifact_key
        data_type: string
        description: "The thread, such as `r1#5`, as in `interactions` and `events`."
        data_tests:
          - relationships: {arguments: {to: ref('artifacts'), field: artifact_key}}
      - {name: repository_key, data_type: string, description: The repository's key.}
      - {name: repository, data_type: string, description: The repository's latest name.}
      - {name: number, data_type: int64, description: The issue's or pull request's number.}
      - name: context
        data_type: string
        description: "`pull_request` if any loaded event shows it to be one, else `issue`."
        data_tests:
          - accepted_values: {arguments: {values: [issue, pull_request]}}
      - name: author_key
        data_type: string
        description: Who opened it; NULL where unknown or deleted.
        data_tests:
          - relationships: {arguments: {to: ref('people'), field: person_key}}
      - {name: author_login, data_type: string, description: The author's latest login.}
      - name: author_association
        data_type: string
        description: "The author's standing in the repository as first seen, such as `MEMBER`, `CONTRIBUTOR` or `NONE`."
      - name: opened_at
        data_type: timestamp
        description: The time of its opening event, else the time of creation that a later payload gives.
      - name: closed_at
        data_type: timestamp
        description: Its last close, if it was not reopened since. NULL if it was open when last seen.
      - name: is_merged
        data_type: bool
        description: Whether a closed pull request was merged. NULL for an issue, an open pull request, and where no source says.
      - {name: merged_at, data_type: timestamp, description: When it was merged.}
      - name: merger_key
        data_type: string
        description: Who merged it; NULL where unknown or deleted.
        data_tests:
          - relationships: {arguments: {to: ref('people'), field: person_key}}
      - name: first_response_at
        data_type: timestamp
        description: >
          When its first message by a known person other than its author was posted. Bots make none. NULL if there is
          none, if the opening was not loaded, or if any hour between the two is missing or thin.
      - {name: additions, data_type: int64, description: "The lines that a pull request adds, as last seen."}
      - {name: deletions, data_type: int64, description: "The lines that it deletes, as last seen."}
      - {name: changed_files, data_type: int64, description: "The files that it changes, as last seen."}
      - {name: head_sha, data_type: string, description: "A pull request's latest commit, as last seen."}
      - {name: merge_commit_sha, data_type: string, description: The commit that merged it into its base branch.}
      - name: is_whole
        data_type: bool
        description: >
          No hour is missing or thin from its opening to its close and its last act or, if it is open, to the end of what
          is loaded. Otherwise the four counts are NULL.
      - {name: comments, data_type: int64, description: "Its comments other than inline ones, by anyone."}
      - {name: review_comments, data_type: int64, description: "A pull request's inline comments, by anyone."}
      - name: reviews
        data_type: int64
        description: >
          A pull request's reviews, less those that only wrap inline comments. NULL for the years in which GitHub had
          reviews and the archive did not, unless the repository is synced.
      - name: participants
        data_type: int64
        description: The known people among its author and those with an act on it. Bots are not counted.
      - name: has_known_labels
        data_type: bool
        description: A source listed its labels. Only then does having no row in `thread_labels` mean having no label.

  - name: thread_labels
    description: One row per issue or pull request and label that it had when its labels were last seen.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [artifact_key, label]}}
    columns:
      - {name: artifact_key, data_type: string, description: "The thread, as in `threads`."}
      - {name: repository_key, data_type: string, description: The repository's key.}
      - {name: repository, data_type: string, description: The repository's latest name.}
      - {name: number, data_type: int64, description: The issue's or pull request's number.}
      - {name: label, data_type: string, description: The label's name at that time.}

  - name: coverage_runs
    description: One row per coverage key and unbroken stretch of time that is synced, or loaded and not thin.
    data_tests:
      - is_key: {arguments: {columns: [coverage_key, start_second]}}
    columns:
      - {name: coverage_key, description: As in `repositories`.}
      - {name: start_second, description: "Its first second, counted from 1970 in UTC."}
      - {name: end_second, description: The first second after it.}
      - {name: is_last, description: No later stretch is loaded.}
