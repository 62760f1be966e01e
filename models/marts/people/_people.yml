version: 2

models:
  - name: careers
    description: >
      One row per repository and person who contributed to it, for a survival model. Bots are left out, and so are those
      who only commit. All times are of what is loaded.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, person_key]}}
    columns:
      - &repository_key {name: repository_key, data_type: string, description: The repository's key.}
      - &repository {name: repository, data_type: string, description: The repository's latest name.}
      - &person_key
        name: person_key
        data_type: string
        description: As in `people`.
        data_tests:
          - relationships: {arguments: {to: ref('people'), field: person_key}}
      - &login {name: login, data_type: string, description: "As in `people`."}
      - {name: first_at, data_type: timestamp, description: Their first contribution.}
      - {name: last_at, data_type: timestamp, description: Their last contribution.}
      - {name: contributions, data_type: int64, description: How many they made.}
      - {name: first_thread_number, data_type: int64, description: The first issue or pull request that they opened. NULL if they opened none.}
      - name: hours_to_first_response
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: From that thread's opening. NULL if it had no response, or a gap hides the first. See `is_answered`.
      - name: returned_at
        data_type: timestamp
        description: >
          Their first contribution outside that thread and after its day. For someone who opened none, the thread and the
          day are those of their first contribution.
      - name: observed_until
        data_type: timestamp
        description: "The censoring date: the end of what is loaded, or the first gap of over a week after `last_at`."
      - {name: first_thread_at, data_type: timestamp, description: When that thread was opened. It is `first_at` for someone who began with it.}
      - {name: is_answered, data_type: bool, description: "As in `threads`, of that thread."}
      - {name: has_returned, data_type: bool, description: "They returned, and no gap of over a week came first."}
      - name: days_to_return
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: >
          From that thread's opening, or else from `first_at`, to the return if they `has_returned`, and otherwise to the
          end of what is loaded or that gap.
      - name: days_loaded_before
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: From the start of what is loaded to `first_at`. Where it is small, the person may be no newcomer.
      - {name: maintainer_since, data_type: timestamp, description: When they first merged or closed someone else's pull request.}

  - name: wave_first_authors
    description: >
      One row per repository, unit and wave, of the people who opened their first issue or pull request in it. Bots are
      left out. Every figure is NULL in a gap, and where nothing earlier is usable.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, unit, wave]}}
    columns:
      - *repository_key
      - *repository
      - {name: unit, data_type: string, description: "As in `waves`."}
      - {name: wave_start, data_type: date, description: The wave's first day.}
      - {name: wave, data_type: int64, description: "As in `waves`."}
      - {name: first_authors, data_type: int64, description: "Those whose `first_thread_at` in `careers` falls in the wave."}
      - {name: watched_for_answer, data_type: int64, description: Those of them whose thread's first seven days are loaded whole.}
      - name: answered_share
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: The share of those who had a first response in that time. NULL if under half were watched.
      - {name: watched_for_return, data_type: int64, description: "Those whose next 90 days are loaded, with no gap of over a week."}
      - name: returned_share
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: "The share of those who returned in that time, as `careers` has it. NULL if under half were watched."

  - name: affiliations
    description: >
      One row per person and stretch of time in an organisation. A person's rows never overlap, and on a day without one
      their organisation is not known.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [person_key, "coalesce(starts_on, date '1970-01-01')"]}}
    columns:
      - *person_key
      - *login
      - {name: organisation, data_type: string, description: "As the file of attributes names it, or else a domain."}
      - {name: starts_on, data_type: date, description: The first day. NULL if the file gives none.}
      - {name: ends_on, data_type: date, description: The last day. NULL if the file gives none.}
      - name: source
        data_type: string
        description: "`attributes` for the file that ghnet.toml names, or `domain` for the addresses of commits."
        data_tests:
          - accepted_values: {arguments: {values: [attributes, domain]}}

  - name: role_moves
    description: >
      One row per repository, unit, wave, kind of core and move from the wave before, if anyone made it. There are none
      where either wave is a gap, and none for those who are absent from both.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, unit, wave, core, from_role, to_role]}}
    columns:
      - *repository_key
      - *repository
      - &unit {name: unit, data_type: string, description: "As in `wave_measures`."}
      - &wave_start {name: wave_start, data_type: date, description: The wave's first day.}
      - &wave {name: wave, data_type: int64, description: "As in `wave_measures`."}
      - {name: core, data_type: string, description: "`contributions`, `commits`, or `degree` under the rule `author`, as for `--core`."}
      - name: from_role
        data_type: string
        description: "In the wave before: `core`, `periphery`, or `absent` for someone with no contribution, commit or tie."
      - {name: to_role, data_type: string, description: The same in this wave.}
      - {name: people, data_type: int64, description: How many made the move.}
      - &caveats {name: caveats, data_type: string, description: "As in `wave_measures`."}

  - name: wave_organisations
    description: One row per repository, unit, wave and rule, with how far its ties stay within organisations.
    config: {contract: {enforced: true}}
    data_tests:
      - is_key: {arguments: {columns: [repository_key, unit, wave, rule]}}
    columns:
      - *repository_key
      - *repository
      - *unit
      - *wave_start
      - *wave
      - {name: rule, data_type: string, description: The rule of ties.}
      - {name: ties_within_share, data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}", description: "Of the ties whose two organisations are known, the share within one."}
      - {name: ties_affiliated_share, data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}", description: The share of the ties whose two organisations are known. NULL if none is.}
      - *caveats

  - name: domain_affiliations
    description: One row per person and stretch of time in which they commit from an organisation's domain.
    data_tests:
      - is_key: {arguments: {columns: [person_key, starts_on]}}
    columns:
      - {name: person_key, description: "As in `people`."}
      - {name: organisation, description: "The domain, without its subdomains."}
      - {name: starts_on, description: The day of the first such commit.}
      - {name: ends_on, description: "The day before their next commit from elsewhere, and at most 365 days after the last."}

  - name: person_aliases
    description: One row per text that a file of attributes may give for a person, and person whom it fits best.
    data_tests:
      - is_key: {arguments: {columns: [alias, person_key]}}
    columns:
      - {name: alias, description: "In lower case: a key or a login, else a former login, else a name in commits."}
      - {name: person_key, description: "As in `people`."}
