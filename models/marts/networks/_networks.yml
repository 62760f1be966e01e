version: 2

models:
  - name: commit_edges
    description: One row per tie made by commenting on a commit.
    data_tests: &edge_tests
      - is_key: {arguments: {columns: [act_key]}}
    columns: &edge_columns
      - {name: act_key, description: The act in `interactions`.}
      - {name: occurred_at, description: "When, in UTC."}
      - {name: repository_key, description: The repository's key.}
      - {name: repository, description: The repository's latest name.}
      - {name: kind, description: What was done.}
      - {name: context, description: "What it was done on: `commit`, `issue` or `pull_request`."}
      - {name: artifact_key, description: The thread or commit.}
      - {name: source_key, description: The actor's key.}
      - {name: source_login, description: The actor's latest login.}
      - {name: target_key, description: The author's key.}
      - {name: target_login, description: The author's latest login.}
      - {name: outcome, description: Always `tie`.}

  - name: pull_request_edges
    description: One row per tie made by commenting on, reviewing or closing a pull request.
    data_tests: *edge_tests
    columns: *edge_columns

  - name: issue_edges
    description: One row per tie made by commenting on or closing an issue.
    data_tests: *edge_tests
    columns: *edge_columns

  - name: daily_ties
    description: One row per repository, UTC day, actor, author and kind of act.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, day, source_key, target_key, kind]}}
    columns:
      - {name: repository_key, description: The repository.}
      - {name: day, description: The day.}
      - {name: source_key, description: The actor.}
      - {name: target_key, description: The author.}
      - {name: kind, description: What was done.}
      - {name: context, description: "What it was done on: `commit`, `issue` or `pull_request`."}
      - {name: is_bot, description: Either end is a bot. Leave these out for a network of people.}
      - {name: weight, description: The number of acts.}

unit_tests:
  - name: a_days_ties_add_up_and_other_outcomes_stay_out
    model: daily_ties
    given:
      - input: ref('interactions')
        rows:
          - {repository_key: r1, occurred_at: "2020-01-01 00:00:00", source_key: al, outcome: tie}
          - {repository_key: r1, occurred_at: "2020-01-01 23:59:59", source_key: al, outcome: tie}
          - {repository_key: r1, occurred_at: "2020-01-02 00:00:00", source_key: al, outcome: tie}
          - {repository_key: r1, occurred_at: "2020-01-02 00:00:00", source_key: ci, outcome: bot}
          - {repository_key: r1, occurred_at: "2020-01-02 00:00:00", source_key: bea, outcome: self}
    expect:
      rows:
        - {day: "2020-01-01", source_key: al, is_bot: false, weight: 2}
        - {day: "2020-01-02", source_key: al, is_bot: false, weight: 1}
        - {day: "2020-01-02", source_key: ci, is_bot: true, weight: 1}
