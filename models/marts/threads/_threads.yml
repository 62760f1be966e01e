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
        description: Who opened it; NULL where unknown or deleted, and for an imported thread.
        data_tests:
          - relationships: {arguments: {to: ref('people'), field: person_key}}
      - {name: author_login, data_type: string, description: The author's latest login.}
      - name: author_association
        data_type: string
        description: "The author's standing in the repository as first seen, such as `MEMBER`, `CONTRIBUTOR` or `NONE`. See `is_association_of_its_time`."
      - name: opened_at
        data_type: timestamp
        description: The time of its opening event, else the time of creation that a later payload gives. NULL for an imported thread.
      - name: closed_at
        data_type: timestamp
        description: Its last close, if it was not reopened since. NULL if it was open when last seen. See also `is_gone`.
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
      - name: is_landed
        data_type: bool
        description: >
          A closed pull request was merged, or the git history has its head or, within a week of its close, a commit that
          names it as its own. NULL for an issue, an open pull request, and an unmerged one whose close no history covers.
      - {name: is_imported, data_type: bool, description: "It was copied from another tracker, so its author and opening are unknown."}
      - {name: was_draft, data_type: bool, description: "The pull request was opened as a draft. NULL for an issue, and where no source says."}
      - name: is_first_thread
        data_type: bool
        description: No loaded thread of its author in the repository has a lower number. NULL where the author is unknown.
      - {name: is_first_pull_request, data_type: bool, description: "The same among pull requests alone, whatever issues came before. NULL for an issue."}
      - {name: ready_at, data_type: timestamp, description: When a draft was first marked as ready for review. The archive does not say.}
      - name: importer_key
        data_type: string
        description: The account that imported it.
        data_tests:
          - relationships: {arguments: {to: ref('people'), field: person_key}}
      - name: is_gone
        data_type: bool
        description: >
          The issue was transferred, deleted or made a discussion, and no source has a close. `closed_at` is then the time
          of the transfer if that is known, and otherwise the last time that the issue was seen.
      - name: is_association_of_its_time
        data_type: bool
        description: >
          `author_association` was seen within a day of the opening, and before the close. A later one, such as a sync
          gives, can reveal the outcome.
      - {name: watched_until, data_type: timestamp, description: "The first gap after its opening, or the end of what is loaded. NULL if the opening is not loaded."}
      - name: is_answered
        data_type: bool
        description: A response is loaded, even if a gap hides whether it was the first. NULL if none is and the thread is not whole.

  - name: thread_months
    description: >
      One row per repository, month and context, from the first month with events to the last. Threads that bots opened
      are left out. Every count is NULL in a month that is a gap.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, month, context]}}
    columns:
      - {name: repository_key, data_type: string, description: The repository's key.}
      - {name: repository, data_type: string, description: The repository's latest name.}
      - {name: month, data_type: date, description: The month's first day.}
      - {name: context, data_type: string, description: "`issue` or `pull_request`."}
      - {name: opened, data_type: int64, description: The threads opened in the month. An imported thread has no opening.}
      - name: closed
        data_type: int64
        description: Those whose `closed_at` in `threads` falls in the month. One that was reopened counts only at its last close.
      - name: landed
        data_type: int64
        description: >
          The closed pull requests that are known to have landed. NULL for issues, and where no source says of some whether
          they were merged.
      - name: open_at_end
        data_type: int64
        description: >
          The threads that were opened by the month's end and not yet closed. One without a loaded event or a known opening
          is not counted. NULL from the first month whose gap may hide the close of a thread that still seems open.
      - name: unanswered
        data_type: int64
        description: Those opened in the month that have no first response, as in `thread_waits`. NULL if none can be judged.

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

unit_tests:
  - name: the_first_response_is_the_first_message_by_another_known_person
    model: threads
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - {input: "ref('coverage')", rows: []}
      - {input: "source('github', 'omissions')", rows: []}
      - input: ref('int_thread_events')
        rows: []
      - input: ref('int_thread_facts')
        rows: []
      - input: ref('int_synced_spans')
        rows: []
      - input: ref('repositories')
        rows:
          - {repository_key: r1, coverage_key: all}
      - input: ref('people')
        rows:
          - {person_key: al, is_bot: false}
          - {person_key: bea, is_bot: false}
          - {person_key: ci, is_bot: true}
      - input: ref('coverage_runs')
        rows:
          - {coverage_key: all, start_second: 1609459200, end_second: 1609545600, is_last: true}
      - input: ref('int_threads')
        rows:
          - {thread_key: a, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00"}
          - {thread_key: quiet, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00"}
      - input: ref('interactions')
        rows:
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_comment, source_key: al, target_key: al, occurred_at: "2021-01-01 01:00:00", posted_at: "2021-01-01 01:00:00"}
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_comment, source_key: ci, target_key: al, occurred_at: "2021-01-01 02:00:00", posted_at: "2021-01-01 02:00:00"}
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_comment, source_key: null, target_key: al, occurred_at: "2021-01-01 03:00:00", posted_at: "2021-01-01 03:00:00"}
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_close, source_key: bea, target_key: al, occurred_at: "2021-01-01 04:00:00", posted_at: null}
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-01 05:00:00", posted_at: "2021-01-01 05:00:00"}
          - {artifact_key: a, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-01 06:00:00", posted_at: "2021-01-01 06:00:00"}
    expect:
      rows:
        - {artifact_key: a, first_response_at: "2021-01-01 05:00:00", comments: 5, participants: 2, reviews: null}
        - {artifact_key: quiet, first_response_at: null, comments: 0, participants: 1, reviews: null}

  - name: a_gap_or_a_missing_opening_leaves_the_response_and_the_counts_unknown
    model: threads
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - {input: "ref('coverage')", rows: []}
      - {input: "source('github', 'omissions')", rows: []}
      - input: ref('int_thread_events')
        rows: []
      - input: ref('int_thread_facts')
        rows: []
      - input: ref('int_synced_spans')
        rows: []
      - input: ref('repositories')
        rows:
          - {repository_key: r1, coverage_key: all}
      - input: ref('people')
        rows:
          - {person_key: al, is_bot: false}
          - {person_key: bea, is_bot: false}
          - {person_key: ci, is_bot: true}
      - input: ref('coverage_runs')
        rows:
          - {coverage_key: all, start_second: 1609459200, end_second: 1609545600, is_last: false}
          - {coverage_key: all, start_second: 1609632000, end_second: 1609804800, is_last: true}
      - input: ref('int_threads')
        rows:
          - {thread_key: before_gap, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00", closed_at: "2021-01-01 09:00:00"}
          - {thread_key: still_open, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00"}
          - {thread_key: across, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00", closed_at: "2021-01-04 00:00:00"}
          - {thread_key: unopened, repository_key: r1, author_key: al, context: issue, is_opening_loaded: false, is_first_shape: false, opened_at: "2021-01-04 00:00:00"}
          - {thread_key: of_2011, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: true, opened_at: "2021-01-04 00:00:00"}
          - {thread_key: unplaced, repository_key: r1, author_key: al, context: issue, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-04 00:00:00"}
      - input: ref('interactions')
        rows:
          - {artifact_key: before_gap, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-01 01:00:00", posted_at: "2021-01-01 01:00:00"}
          - {artifact_key: still_open, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-01 01:00:00", posted_at: "2021-01-01 01:00:00"}
          - {artifact_key: across, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-04 00:00:00", posted_at: "2021-01-04 00:00:00"}
          - {artifact_key: unopened, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-04 01:00:00", posted_at: "2021-01-04 01:00:00"}
          - {artifact_key: of_2011, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-04 01:00:00", posted_at: "2021-01-04 01:00:00"}
          - {artifact_key: null, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-04 02:00:00", posted_at: "2021-01-04 02:00:00"}
          - {artifact_key: unplaced, repository_key: r1, context: issue, kind: issue_comment, source_key: bea, target_key: al, occurred_at: "2021-01-04 03:00:00", posted_at: "2021-01-04 03:00:00"}
    expect:
      rows:
        - {artifact_key: before_gap, first_response_at: "2021-01-01 01:00:00", is_whole: true, comments: 1}
        - {artifact_key: still_open, first_response_at: "2021-01-01 01:00:00", is_whole: false, comments: null}
        - {artifact_key: across, first_response_at: null, is_whole: false, comments: null}
        - {artifact_key: unopened, first_response_at: null, is_whole: false, comments: null}
        - {artifact_key: of_2011, first_response_at: null, is_whole: false, comments: null}
        - {artifact_key: unplaced, first_response_at: null, is_whole: false, comments: null}

  - name: reviews_are_unknown_in_the_years_when_the_archive_had_none
    model: threads
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - {input: "ref('coverage')", rows: []}
      - {input: "source('github', 'omissions')", rows: []}
      - input: ref('int_thread_events')
        rows: []
      - input: ref('int_thread_facts')
        rows: []
      - input: ref('int_synced_spans')
        rows:
          - {repository_key: r2, first_hour: 0, end_second: 1609545600}
          # The year 2018 alone.
          - {repository_key: r3, first_hour: 420768, end_second: 1546300800}
      - input: ref('repositories')
        rows:
          - {repository_key: r1, coverage_key: all}
          - {repository_key: r2, coverage_key: all}
          - {repository_key: r3, coverage_key: all}
      - input: ref('people')
        rows:
          - {person_key: al, is_bot: false}
          - {person_key: bea, is_bot: false}
          - {person_key: ci, is_bot: true}
      - input: ref('coverage_runs')
        rows:
          - {coverage_key: all, start_second: 1420070400, end_second: 1609545600, is_last: true}
      - input: ref('int_threads')
        rows:
          - {thread_key: of_2015, repository_key: r1, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2015-01-01 00:00:00", closed_at: "2015-01-02 00:00:00"}
          - {thread_key: of_2018, repository_key: r1, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2018-01-01 00:00:00"}
          - {thread_key: synced, repository_key: r2, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2018-01-01 00:00:00"}
          - {thread_key: within_a_period, repository_key: r3, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2018-06-01 00:00:00", closed_at: "2018-07-01 00:00:00"}
          - {thread_key: past_a_period, repository_key: r3, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2018-06-01 00:00:00", closed_at: "2019-07-01 00:00:00"}
          - {thread_key: of_2021, repository_key: r1, author_key: al, context: pull_request, is_opening_loaded: true, is_first_shape: false, opened_at: "2021-01-01 00:00:00"}
      - input: ref('interactions')
        rows:
          - {artifact_key: of_2021, repository_key: r1, context: pull_request, kind: review, source_key: bea, target_key: al, occurred_at: "2021-01-01 01:00:00", posted_at: "2021-01-01 01:00:00"}
    expect:
      rows:
        - {artifact_key: of_2015, reviews: 0, review_comments: 0}
        - {artifact_key: of_2018, reviews: null, review_comments: 0}
        - {artifact_key: synced, reviews: 0, review_comments: 0}
        - {artifact_key: within_a_period, reviews: 0, review_comments: 0}
        - {artifact_key: past_a_period, reviews: null, review_comments: 0}
        - {artifact_key: of_2021, reviews: 1, review_comments: 0}

  - name: each_listed_label_is_one_row
    model: thread_labels
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - input: ref('threads')
        rows:
          - {artifact_key: a}
          - {artifact_key: b}
          - {artifact_key: c}
      - input: ref('int_thread_facts')
        rows:
          - {thread_key: a, labels: '[{"name":"bug"},{"name":"ui"},{"name":"bug"}]'}
          - {thread_key: b, labels: "[]"}
          - {thread_key: c}
    expect:
      rows:
        - {artifact_key: a, label: bug}
        - {artifact_key: a, label: ui}

  - name: a_missing_or_thin_hour_ends_a_run_unless_another_source_covers_it
    model: coverage_runs
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - input: ref('coverage_scopes')
        rows:
          - {coverage_key: k, scope_key: all}
      - input: ref('repositories')
        rows:
          - {repository_key: r1, coverage_key: k}
      - input: ref('int_archive_hours')
        rows:
          - {scope_key: all, hour_number: 0, state: usable, is_extract: false}
          - {scope_key: all, hour_number: 1, state: usable, is_extract: false}
          - {scope_key: all, hour_number: 1, state: usable, is_extract: false}
          - {scope_key: all, hour_number: 2, state: thin, is_extract: false}
          - {scope_key: all, hour_number: 3, state: usable, is_extract: false}
          - {scope_key: all, hour_number: 6, state: usable, is_extract: false}
      - input: ref('coverage_extracts')
        rows:
          - {coverage_key: k, first_hour: 4, last_hour: 5, state: assumed}
      - input: ref('int_synced_spans')
        rows:
          - {repository_key: r1, first_hour: 10, end_second: 37801}
    expect:
      rows:
        - {start_second: 0, end_second: 7200, is_last: false}
        - {start_second: 10800, end_second: 25200, is_last: false}
        - {start_second: 36000, end_second: 37801, is_last: true}
