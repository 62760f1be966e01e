version: 2

models:
  - name: repository_months
    description: >
      One row per repository and month, from the first month with events or git history to the last. Bots are left out.
      Every count of events is NULL in a month with none loaded. `committers`, `collaborators_added` and `stargazers` are
      NULL too in a synced month that the archive has under half of.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, month]}}
    columns:
      - {name: repository_key, data_type: string, description: The repository's key.}
      - {name: repository, data_type: string, description: The repository's latest name.}
      - {name: month, data_type: date, description: The month's first day.}
      - {name: forks, data_type: int64, description: Fork events in the month.}
      - name: forks_total
        data_type: int64
        description: >
          GitHub's fork counter as last seen by the month's end, plus fork events since. Before its first sighting, that
          counter less the fork events between. Fork events alone where it was never seen.
      - name: members
        data_type: int64
        description: People who pushed, opened, closed, reopened, commented or reviewed in the month.
      - {name: members_total, data_type: int64, description: Such people up to the month's end.}
      - {name: pull_requesters, data_type: int64, description: People who opened a pull request in the month.}
      - name: committers
        data_type: int64
        description: Accounts that pushed in the month. A push names no author accounts.
      - {name: collaborators_added, data_type: int64, description: People added by a MemberEvent in the month.}
      - {name: stargazers, data_type: int64, description: People who starred in the month.}
      - name: coverage
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: >
          The share of the month's hours that are usable, or NULL if that is unknown. In a month that is `cut short`, it is
          the share of the part that is loaded.
      - name: counter_seen
        data_type: bool
        description: False if GitHub's fork counter was never seen, so that `forks_total` is only the forks loaded.
      - name: commit_authors
        data_type: int64
        description: >
          People who wrote a commit in the month, merges aside. It needs no events, and is NULL where the git history
          covers under half of the month.
      - name: caveats
        data_type: string
        description: >
          `cut short` where what is loaded begins or ends within the month, and `hours missing`, `issues missing` or
          `pull requests missing` where the month is a gap. Empty if there is nothing.

  - name: fork_days
    description: >
      One row per repository and day with a fork or a sighting of the fork counter, with and without bots.
      A row for 1970-01-01 has the total before all of them. The series and the rankings both take `forks_total` from here.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, day]}}
    columns:
      - &repository_key {name: repository_key, description: The repository's key.}
      - &with_bots {name: with_bots, description: Whether this row counts bots too.}
      - {name: day, description: The day.}
      - {name: forks, description: Fork events in the day.}
      - {name: forks_total, description: "As in `repository_months`, at the day's end."}
      - &is_counter_seen {name: is_counter_seen, description: GitHub's fork counter was seen at some time.}

  - name: fork_months
    description: One row per repository and month that has a row in `fork_days`, with and without bots.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, month]}}
    columns:
      - *repository_key
      - *with_bots
      - &month {name: month, description: The month's first day.}
      - {name: forks, description: Fork events in the month.}
      - {name: forks_total, description: As in `repository_months`.}
      - *is_counter_seen
      - &next_month {name: next_month, description: The repository's next month in this table.}

  - name: active_months
    description: One row per repository and month in which anyone did anything, with and without bots.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, with_bots, month]}}
    columns:
      - *repository_key
      - *with_bots
      - *month
      - {name: members, description: As in `repository_months`.}
      - {name: new_members, description: Members who were none in any earlier month that is loaded.}
      - {name: pull_requesters, description: As in `repository_months`.}
      - {name: committers, description: As in `repository_months`.}
      - {name: collaborators_added, description: As in `repository_months`.}
      - {name: stargazers, description: As in `repository_months`.}
      - {name: commit_authors, description: As in `repository_months`.}
      - {name: members_total, description: As in `repository_months`.}
      - *next_month

unit_tests:
  - name: the_fork_total_is_the_last_counter_plus_the_forks_since_or_the_first_less_those_between
    model: fork_days
    config: {enabled: "{{ project_name == 'ghnet' }}"}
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
    model: active_months
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - input: ref('commit_people')
        rows: []
      - input: ref('people')
        rows: [{person_key: al, is_bot: false}, {person_key: bea, is_bot: false}, {person_key: ci, is_bot: true}]
      - input: ref('repositories')
        rows: [{repository_key: r1}, {repository_key: starred}]
      - input: ref('int_distinct_events')
        rows:
          - {occurred_at: "2020-01-01 00:00:00", repository_key: unasked, event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2019-12-01 00:00:00", repository_key: starred, event_type: WatchEvent, actor_key: bea, is_contribution: false}
          - {occurred_at: "2020-01-01 00:00:00", repository_key: r1, event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-01-02 00:00:00", repository_key: r1, event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-01-03 00:00:00", repository_key: r1, event_type: WatchEvent, actor_key: bea, is_contribution: false}
          - {occurred_at: "2020-03-01 00:00:00", repository_key: r1, event_type: PushEvent, actor_key: al, is_contribution: true}
          - {occurred_at: "2020-03-01 00:00:00", repository_key: r1, event_type: PushEvent, actor_key: ci, is_contribution: true}
          - {occurred_at: "2020-03-01 00:00:00", repository_key: r1, event_type: MemberEvent, actor_key: ci, member_key: bea, is_contribution: false}
    expect:
      rows:
        - {with_bots: false, month: "2019-12-01", members: 0, members_total: 0, stargazers: 1, collaborators_added: 0}
        - {with_bots: true, month: "2019-12-01", members: 0, members_total: 0, stargazers: 1, collaborators_added: 0}
        - {with_bots: false, month: "2020-01-01", members: 1, members_total: 1, stargazers: 1, collaborators_added: 0}
        - {with_bots: false, month: "2020-03-01", members: 1, members_total: 1, stargazers: 0, collaborators_added: 1}
        - {with_bots: true, month: "2020-01-01", members: 1, members_total: 1, stargazers: 1, collaborators_added: 0}
        - {with_bots: true, month: "2020-03-01", members: 2, members_total: 2, stargazers: 0, collaborators_added: 1}

  - name: a_quiet_month_is_zero_a_gap_is_null_and_totals_carry_over_both
    model: repository_months
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - input: ref('repositories')
        rows: [{repository_key: r1, coverage_key: all}]
      - input: ref('coverage_spans')
        rows: [{coverage_key: all, first_hour: 700, last_hour: 1500}]
      - input: ref('coverage')
        rows:
          - {coverage_key: all, day: "1970-01-30", usable_hours: 0, assumed_hours: 4, thin_hours: 0}
          - {coverage_key: all, day: "1970-03-02", usable_hours: 17, assumed_hours: 0, thin_hours: 0}
      - input: ref('fork_months')
        rows: [{repository_key: r1, with_bots: false, month: "1970-01-01", forks: 2, forks_total: 9}]
      - input: ref('active_months')
        rows: []
    expect:
      rows:
        - {month: "1970-01-01", forks: 2, forks_total: 9, coverage: null}
        - {month: "1970-02-01", forks: null, forks_total: null, coverage: 0}
        - {month: "1970-03-01", forks: 0, forks_total: 9, coverage: 0.2}

  - name: commit_authors_leave_out_merges_and_undated_commits_and_are_no_members
    model: active_months
    config: {enabled: "{{ project_name == 'ghnet' }}"}
    given:
      - input: ref('people')
        rows: [{person_key: al, is_bot: false}, {person_key: bea, is_bot: false}, {person_key: ci, is_bot: true}]
      - input: ref('repositories')
        rows: [{repository_key: r1}]
      - input: ref('int_distinct_events')
        rows: []
      - input: ref('commit_people')
        format: csv
        rows: |
          repository_key,authored_at,person_key,is_merge,outcome
          r1,2020-01-01 00:00:00,al,false,counted
          r1,2020-01-02 00:00:00,al,false,large
          r1,2020-01-02 00:00:00,ci,false,bot
          r1,2020-01-03 00:00:00,bea,true,merge
          r1,1970-01-01 00:00:00,bea,false,undated
    expect:
      rows:
        - {with_bots: false, month: "2020-01-01", commit_authors: 1, members: 0, committers: 0}
        - {with_bots: true, month: "2020-01-01", commit_authors: 2, members: 0, committers: 0}
