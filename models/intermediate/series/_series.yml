version: 2

models:
  - name: int_fork_days
    description: >
      One row per repository and day with a fork or a sighting of the fork counter, with and without bots.
      A row for 1970-01-01 has the total before all of them. The series and the rankings both take `forks_total` from here.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, day]}}

  - name: int_fork_months
    description: One row per repository and month with such a day, with and without bots.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, month]}}

  - name: int_active_months
    description: One row per repository and month in which anyone did anything, with and without bots.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, month]}}

  - name: int_coverage_months
    description: One row per coverage key and month, from its first loaded month to its last.
    data_tests:
      - is_key: {arguments: {columns: [coverage_key, month]}}

  - name: int_repository_months
    description: One row per repository and month, with and without bots.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, month]}}

unit_tests:
  - name: the_fork_total_is_the_last_counter_plus_the_forks_since_or_the_first_less_those_between
    model: int_fork_days
    given:
      - input: ref('events')
        rows:
          - {occurred_at: "2020-01-01 10:00:00", repository_key: r1, event_type: ForkEvent, is_bot: false}
          - {occurred_at: "2020-01-02 09:00:00", repository_key: r1, event_type: ForkEvent, is_bot: false}
          - {occurred_at: "2020-01-02 11:00:00", repository_key: r1, event_type: ForkEvent, is_bot: false}
          - {occurred_at: "2020-01-02 12:00:00", repository_key: r1, event_type: ForkEvent, is_bot: true}
          - {occurred_at: "2020-01-03 10:00:00", repository_key: r1, event_type: ForkEvent, is_bot: false}
      - input: ref('int_events')
        rows: [{repository_key: r1, occurred_at: "2020-01-02 10:00:00", fork_counter: 50}]
      - input: ref('int_synced_spans')
        rows: [{repository_key: r1, synced_at: "2020-01-03 10:00:00", fork_count: 40}]
    expect:
      rows:
        - {with_bots: false, day: "1970-01-01", forks: 0, forks_total: 48, is_counter_seen: true}
        - {with_bots: false, day: "2020-01-01", forks: 1, forks_total: 49, is_counter_seen: true}
        - {with_bots: false, day: "2020-01-02", forks: 2, forks_total: 51, is_counter_seen: true}
        - {with_bots: false, day: "2020-01-03", forks: 1, forks_total: 40, is_counter_seen: true}
        - {with_bots: true, day: "1970-01-01", forks: 0, forks_total: 48, is_counter_seen: true}
        - {with_bots: true, day: "2020-01-01", forks: 1, forks_total: 49, is_counter_seen: true}
        - {with_bots: true, day: "2020-01-02", forks: 3, forks_total: 52, is_counter_seen: true}
        - {with_bots: true, day: "2020-01-03", forks: 1, forks_total: 40, is_counter_seen: true}

  - name: a_person_counts_once_a_month_and_once_in_the_total
    model: int_active_months
    given:
      - input: ref('people')
        rows: [{person_key: al, is_bot: false}, {person_key: bea, is_bot: false}, {person_key: ci, is_bot: true}]
      - input: ref('events')
        rows:
          - {occurred_at: "2019-12-01 00:00:00", repository_key: starred, event_type: WatchEvent, actor_key: bea, is_contribution: false}
          - {occurred_at: "2020-01-01 00:00:00", event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-01-02 00:00:00", event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-01-03 00:00:00", event_type: WatchEvent, actor_key: bea, is_contribution: false}
          - {occurred_at: "2020-03-01 00:00:00", event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-03-01 00:00:00", event_type: PushEvent, actor_key: ci, is_contribution: true}
          - {occurred_at: "2020-03-01 00:00:00", event_type: MemberEvent, actor_key: ci, member_key: bea, is_contribution: false}
    expect:
      rows:
        - {with_bots: false, month: "2019-12-01", members: 0, members_total: 0, stargazers: 1, collaborators_added: 0}
        - {with_bots: true, month: "2019-12-01", members: 0, members_total: 0, stargazers: 1, collaborators_added: 0}
        - {with_bots: false, month: "2020-01-01", members: 1, members_total: 1, stargazers: 1, collaborators_added: 0}
        - {with_bots: false, month: "2020-03-01", members: 1, members_total: 1, stargazers: 0, collaborators_added: 1}
        - {with_bots: true, month: "2020-01-01", members: 1, members_total: 1, stargazers: 1, collaborators_added: 0}
        - {with_bots: true, month: "2020-03-01", members: 2, members_total: 2, stargazers: 0, collaborators_added: 1}

  - name: a_month_with_nothing_loaded_has_a_row_and_an_assumed_one_has_no_share
    model: int_coverage_months
    given:
      - input: ref('coverage')
        rows:
          - {coverage_key: all, day: "2020-11-30", usable_hours: 18, assumed_hours: 0}
          - {coverage_key: all, day: "2021-01-01", usable_hours: 1, assumed_hours: 5}
    expect:
      rows:
        - {month: "2020-11-01", is_loaded: true, coverage: 0.025}
        - {month: "2020-12-01", is_loaded: false, coverage: 0}
        - {month: "2021-01-01", is_loaded: true, coverage: null}

  - name: a_quiet_month_is_zero_a_gap_is_null_and_totals_carry_over_both
    model: int_repository_months
    given:
      - input: ref('repositories')
        rows: [{repository_key: r1, coverage_key: all}]
      - input: ref('int_coverage_months')
        rows:
          - {coverage_key: all, month: "2020-01-01", is_loaded: true}
          - {coverage_key: all, month: "2020-02-01", is_loaded: false}
          - {coverage_key: all, month: "2020-03-01", is_loaded: true}
      - input: ref('int_fork_months')
        rows: [{repository_key: r1, with_bots: false, month: "2020-01-01", forks: 2, forks_total: 9}]
      - input: ref('int_active_months')
        rows: []
    expect:
      rows:
        - {with_bots: false, month: "2020-01-01", forks: 2, forks_total: 9}
        - {with_bots: false, month: "2020-02-01", forks: null, forks_total: null}
        - {with_bots: false, month: "2020-03-01", forks: 0, forks_total: 9}
        - {with_bots: true, month: "2020-01-01", forks: 0, forks_total: 0}
        - {with_bots: true, month: "2020-02-01", forks: null, forks_total: null}
        - {with_bots: true, month: "2020-03-01", forks: 0, forks_total: 0}
