version: 2

# ghnet builds what `+exposure:export` selects for an export, so that list has to hold all that an export reads.
exposures:
  - name: export
    label: Exported networks
    type: application
    description: >
      The GraphML, GEXF and CSV files of networks in waves that `ghnet export` and `ghnet run` write.
    owner: {name: ghnet}
    depends_on:
      - ref('act_kinds')
      - ref('affiliations')
      - ref('agent_commits')
      - ref('archive_files')
      - ref('artifacts')
      - ref('author_links')
      - ref('commit_people')
      - ref('commits')
      - ref('coverage')
      - ref('coverage_spans')
      - ref('default_repositories')
      - ref('domain_affiliations')
      - ref('events')
      - ref('file_acts')
      - ref('file_changes')
      - ref('files')
      - ref('histories')
      - ref('interactions')
      - ref('loaded_files')
      - ref('lookup_queue')
      - ref('non_organisations')
      - ref('path_patterns')
      - ref('people')
      - ref('person_aliases')
      - ref('releases')
      - ref('repositories')
      - ref('repository_names')
      - ref('searched_terms')
      - ref('shared_commits')
      - ref('thread_waits')
      - ref('threads')
      - ref('tie_acts')
      - ref('tie_rules')
      - ref('touches')
      - ref('visits')

  - name: report
    label: The report
    type: dashboard
    description: >
      The page that `ghnet report` writes. It also reads all that an export does, and names these as its sources.
    owner: {name: ghnet}
    depends_on:
      - ref('careers')
      - ref('thread_months')
      - ref('wave_coverage')
      - ref('wave_first_authors')
      - ref('wave_measures')
      - ref('wave_ties')

  - name: explorer
    label: The explorer
    type: dashboard
    description: >
      The web page that `ghnet explore` serves.
    owner: {name: ghnet}
    depends_on:
      - ref('acquaintances')
      - ref('active_months')
      - ref('affiliations')
      - ref('commit_people')
      - ref('communities')
      - ref('contribution_acts')
      - ref('contributions')
      - ref('coverage')
      - ref('coverage_spans')
      - ref('daily_ties')
      - ref('developer_languages')
      - ref('events')
      - ref('files')
      - ref('fork_months')
      - ref('graph_fingerprints')
      - ref('influence')
      - ref('interactions')
      - ref('people')
      - ref('person_logins')
      - ref('relation_acts')
      - ref('relations')
      - ref('repositories')
      - ref('repository_languages')
      - ref('repository_names')
      - ref('repository_owners')
      - ref('tie_acts')

  - name: graph_files
    label: Rankings, communities and graph files
    type: analysis
    description: >
      The listings of `ghnet influence`, `ghnet communities` and `ghnet path`, and the files of the graph of people,
      repositories and languages.
    owner: {name: ghnet}
    depends_on:
      - ref('artifacts')
      - ref('communities')
      - ref('contribution_acts')
      - ref('contributions')
      - ref('coverage')
      - ref('coverage_spans')
      - ref('graph_fingerprints')
      - ref('graph_repositories')
      - ref('influence')
      - ref('interactions')
      - ref('people')
      - ref('person_logins')
      - ref('relation_acts')
      - ref('relations')
      - ref('repositories')
      - ref('repository_languages')
      - ref('repository_names')
      - ref('repository_owners')

  - name: activity_reports
    label: Reports on activity
    type: analysis
    description: >
      The listings of `ghnet status`, `ghnet series`, `ghnet events` and `ghnet top`.
    owner: {name: ghnet}
    depends_on:
      - ref('active_months')
      - ref('artifacts')
      - ref('commits')
      - ref('coverage')
      - ref('coverage_spans')
      - ref('default_repositories')
      - ref('events')
      - ref('fork_days')
      - ref('fork_months')
      - ref('histories')
      - ref('identity_settings')
      - ref('interactions')
      - ref('load_totals')
      - ref('loaded_files')
      - ref('loaded_spans')
      - ref('lookup_queue')
      - ref('repositories')
      - ref('repository_names')
      - ref('searched_terms')

  - name: mention_reports
    label: Reports on mentions
    type: analysis
    description: >
      The listings of `ghnet mentions`.
    owner: {name: ghnet}
    depends_on:
      - ref('cited_repositories')
      - ref('host_mentions')
      - ref('publications')
      - ref('repository_citations')
      - ref('repository_mentions')
      - ref('unreadable_answers')

  - name: library_reports
    label: Reports on libraries
    type: analysis
    description: >
      The summary and the files that `ghnet libraries` writes.
    owner: {name: ghnet}
    depends_on:
      - ref('field_changes')
      - ref('file_annotations')
      - ref('file_revisions')
      - ref('library_files')
      - ref('library_projects')
      - ref('mined_repositories')
      - ref('schema_changes')
