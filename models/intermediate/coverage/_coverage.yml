version: 2

models:
  - name: int_file_spans
    description: >
      One row per file, with the hours that it stands for (counted from 1970) and its state: `usable`, `thin`, or
      `assumed` for a file that is not named as an archive hour.
    data_tests:
      - is_key: {arguments: {columns: [file_key]}}

  - name: int_repository_scopes
    description: One row per repository and filtered scope that holds its id or any of its names.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, scope_key]}}

  - name: int_coverage_files
    description: One row per coverage key and file that was read for its repositories.
    data_tests:
      - is_key: {arguments: {columns: [coverage_key, file_key]}}

  - name: int_synced_spans
    description: One row per repository that was synced to the end, with the whole hours that this covers.
    data_tests:
      - is_key: {arguments: {columns: [repository_key]}}

unit_tests:
  - name: an_hour_is_thin_by_its_counts_and_not_by_its_date
    model: int_file_spans
    given:
      - input: ref('thin_hour_limits')
        rows:
          - {first_year: 2021, last_year: 2099, min_thread_percent: 2, min_thread_events: 2500}
      - input: ref('stg_gharchive__files')
        rows:
          - {file_name: mirror, hour_at: "2026-06-01 00:00:00", events_read: 150000, thread_events: 20000, repositories_seen: 1000}
          - {file_name: cut_off, hour_at: "2026-06-01 01:00:00", events_read: 1, thread_events: 1, repositories_seen: 1}
          - {file_name: pushes, hour_at: "2026-07-01 00:00:00", events_read: 150000, thread_events: 2600, repositories_seen: 1000}
          - {file_name: collapsed, hour_at: "2025-10-10 00:00:00", events_read: 1700, thread_events: 300, repositories_seen: 1000}
          - {file_name: extract, hour_at: "2026-08-01 00:00:00", events_read: 3, thread_events: 0, repositories_seen: 1}
          - {file_name: capture, events_read: 300, thread_events: 0, repositories_seen: 1}
    expect:
      rows:
        - {file_name: mirror, state: usable}
        - {file_name: cut_off, state: thin}
        - {file_name: pushes, state: thin}
        - {file_name: collapsed, state: thin}
        - {file_name: extract, state: usable}
        - {file_name: capture, state: assumed}

  - name: a_scope_that_lacks_a_repositorys_id_did_not_look_for_it
    model: int_repository_scopes
    given:
      - input: ref('int_names')
        rows:
          - {entity: repository, entity_key: r7, github_id: 7, name_key: o/new}
          - {entity: repository, entity_key: r7, github_id: 7, name_key: o/old}
          - {entity: repository, entity_key: r7, github_id: 7, name_key: o/today}
      - input: ref('int_name_sightings')
        rows:
          - {entity: repository, github_id: 7, name: o/new, is_archived: true}
          - {entity: repository, github_id: 7, name: o/today, is_archived: false}
      - input: ref('int_name_links')
        rows: [{entity: repository, entity_key: r7, name: O/Old}]
      - input: ref('stg_gharchive__scopes')
        rows:
          - {scope_key: narrow, term: o/new, is_asked: true, is_enough: false}
          - {scope_key: by_id, term: "7", is_asked: false, is_enough: true}
          - {scope_key: wide, term: o/new, is_asked: true}
          - {scope_key: wide, term: o/old, is_asked: false}
          - {scope_key: wide, term: "7", is_asked: false}
    expect:
      rows:
        - {scope_key: narrow, is_looked_for: false}
        - {scope_key: by_id, is_looked_for: true}
        - {scope_key: wide, is_looked_for: true}
