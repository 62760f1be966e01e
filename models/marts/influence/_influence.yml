version: 2

models:
  - name: contributions
    description: One row per basis, person and repository to which they have contributed.
    data_tests:
      - is_key: {arguments: {columns: [basis, person_key, repository_key]}}
    columns:
      - name: basis
        description: "What is counted: `commits` from a crawl, or `activity` from events. Never add the two."
      - {name: person_key, description: The person.}
      - {name: login, description: Their latest login.}
      - {name: repository_key, description: The repository.}
      - {name: repository, description: Its name.}
      - {name: contribution_count, description: "Their commits; or their pushes, openings, reopenings and acts."}
      - {name: first_at, description: "The first of them, in UTC. Commit counts have no dates."}
      - {name: last_at, description: The last of them.}
      - {name: is_bot, description: As in `people`.}

  - name: repository_languages
    description: One row per repository and language, for its three largest if the API was asked, else its main one.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, language]}}
    columns:
      - {name: repository_key, description: The repository.}
      - {name: repository, description: Its name.}
      - {name: language, description: As GitHub spells it.}
      - {name: bytes, description: The size of its files in the language. NULL where only an event named it.}

  - name: developer_languages
    description: One row per basis, person and language of a repository to which they have contributed.
    data_tests:
      - is_key: {arguments: {columns: [basis, person_key, language]}}
    columns:
      - name: basis
        description: "What is counted: `commits` from a crawl, or `activity` from events. Never add the two."
      - {name: person_key, description: The person.}
      - {name: login, description: Their latest login.}
      - {name: language, description: The language.}
      - {name: contribution_count, description: "All their contributions to repositories that contain it, whatever files they touched."}
      - {name: repository_count, description: How many such repositories.}
      - {name: is_bot, description: As in `people`.}

  - name: acquaintances
    description: >
      One row per basis and ordered pair of people who have contributed to the same repository, without bots.
      It is a view that grows with the square of a repository's people, so filter it by a person.
    data_tests:
      # A sample, for that reason.
      - is_key: {arguments: {columns: [basis, source_key, target_key]}, config: {where: "source_key like '%00'"}}
    columns:
      - name: basis
        description: "What is counted: `commits` from a crawl, or `activity` from events. Never add the two."
      - {name: source_key, description: The person who knows.}
      - {name: source_login, description: Their latest login.}
      - {name: target_key, description: The person who is known.}
      - {name: target_login, description: Their latest login.}
      - {name: weight, description: The target's contributions to the repositories that the two share.}
      - {name: repository_count, description: How many they share.}

  - name: repository_owners
    description: One row per repository that was loaded or crawled.
    data_tests:
      - is_key: {arguments: {columns: [repository_key]}}
    columns:
      - {name: repository_key, description: The repository.}
      - {name: repository, description: "Its name in `repositories`, else the one that the crawl found."}
      - {name: owner_key, description: Its latest owner. NULL unless that is known to be a person.}
      - {name: owner_login, description: Their latest login.}

  - name: influence
    description: One row per person in each ranking that `ghnet influence` has stored. Filter it by `scope`.
    data_tests:
      - is_key: {arguments: {columns: [run_key, person_key]}}
    columns:
      - {name: scope, description: "The repositories, or `all`, then the options that chose the graph."}
      - {name: rank, description: "From 1, by `pagerank`, then `incoming`."}
      - {name: person_key, description: The person.}
      - {name: login, description: Their latest login.}
      - {name: pagerank, description: "Weighted PageRank among acquaintances, damped by 0.85. A ranking's add up to 1."}
      - {name: incoming, description: "Weighted in-degree: their contributions, once for each other person who shares them."}
      - {name: outgoing, description: "Weighted out-degree: other people's contributions to their repositories."}
      - {name: betweenness, description: "The share of shortest paths between others that pass through them, if asked for."}
      - {name: component, description: "The strongly connected component, from 1 for the largest."}
      - {name: contributions, description: Their own contributions within the scope.}
      - {name: repositories, description: How many repositories those are in.}
      - name: basis
        description: "What is counted: `commits` from a crawl, or `activity` from events. Never add the two."
      - {name: algorithm, description: "`pagerank` or `pagerank+betweenness`. Neither uses random numbers."}
      - {name: fingerprint, description: A hash of the marts that it was worked out from.}
      - {name: is_stale, description: The marts have changed since. `ghnet build` works it out again.}
      - {name: run_key, description: Identifies the run.}

  - name: graph_repositories
    description: One row per repository that was loaded or crawled, with what the API said of it.
    data_tests:
      - is_key: {arguments: {columns: [repository_key]}}

  - name: contribution_acts
    description: One row per push, opening, reopening, comment, review or close by a known account.
    data_tests:
      - is_key: {arguments: {columns: [act_key]}}

  - name: graph_fingerprints
    description: One row per build, with hashes of all that rankings, and partitions, are worked out from.
    data_tests:
      - is_key: {arguments: {columns: [of_partitions]}}

unit_tests:
  - name: an_acquaintance_weighs_the_targets_contributions_on_one_basis
    model: acquaintances
    given:
      - input: ref('contributions')
        rows:
          - {basis: commits, person_key: al, repository_key: a, contribution_count: 1000, is_bot: false}
          - {basis: commits, person_key: al, repository_key: b, contribution_count: 7, is_bot: false}
          - {basis: commits, person_key: al, repository_key: alone, contribution_count: 5, is_bot: false}
          - {basis: commits, person_key: bea, repository_key: a, contribution_count: 50, is_bot: false}
          - {basis: commits, person_key: bea, repository_key: b, contribution_count: 2, is_bot: false}
          - {basis: commits, person_key: bot, repository_key: a, contribution_count: 9, is_bot: true}
          - {basis: activity, person_key: cy, repository_key: a, contribution_count: 1, is_bot: false}
    expect:
      rows:
        - {source_key: al, target_key: bea, weight: 52, repository_count: 2}
        - {source_key: bea, target_key: al, weight: 1007, repository_count: 2}

  - name: a_language_gets_all_contributions_to_its_repositories_and_bases_stay_apart
    model: developer_languages
    given:
      - input: ref('repository_languages')
        rows: [{repository_key: a, language: C}, {repository_key: a, language: R}, {repository_key: b, language: C}]
      - input: ref('contributions')
        rows:
          - {basis: commits, person_key: al, repository_key: a, contribution_count: 10}
          - {basis: commits, person_key: al, repository_key: b, contribution_count: 5}
          - {basis: activity, person_key: al, repository_key: b, contribution_count: 2}
    expect:
      rows:
        - {basis: commits, language: C, contribution_count: 15}
        - {basis: commits, language: R, contribution_count: 10}
        - {basis: activity, language: C, contribution_count: 2}

  - name: the_apis_languages_replace_the_latest_that_an_event_named
    model: repository_languages
    given:
      - input: ref('graph_repositories')
        rows:
          - {repository_key: a, fetched_languages: '[{"name": "C", "bytes": 9}, {"name": "R", "bytes": 1}]'}
          - {repository_key: b}
      - input: ref('int_events')
        rows:
          - {repository_key: a, language: Perl}
          - {repository_key: b, language: Perl, occurred_at: "2012-01-01 00:00:00"}
          - {repository_key: b, language: Raku, occurred_at: "2020-01-01 00:00:00"}
    expect:
      rows:
        - {repository_key: a, language: C, bytes: 9}
        - {repository_key: a, language: R, bytes: 1}
        - {repository_key: b, language: Raku, bytes: null}

  - name: an_owner_is_a_person_only_on_evidence
    model: repository_owners
    given:
      - input: ref('graph_repositories')
        rows:
          - {repository_key: own, repository: Al/app}
          - {repository_key: firms, repository: firm/app}
          - {repository_key: unknown, repository: idle/app}
          - {repository_key: moved, repository: al/lib, fetched_name: firm/lib}
      - input: ref('int_names')
        rows:
          - {entity_key: first_al, name_key: al, is_latest: false}
          - {entity_key: second_al, name_key: al, is_latest: true}
          - {entity_key: firm, name_key: firm, is_latest: true}
          - {entity_key: idle, name_key: idle, is_latest: true}
      - input: ref('people')
        rows: [{person_key: first_al}, {person_key: second_al}, {person_key: firm}, {person_key: idle}]
      - input: ref('contributions')
        rows: [{person_key: first_al, repository_key: own}, {person_key: firm, repository_key: firms}]
      - input: ref('interactions')
        rows: [{target_key: second_al}]
      - input: ref('archive_events')
        rows: [{org_login: Firm}]
    expect:
      rows:
        - {repository_key: own, owner_key: first_al}
        - {repository_key: firms, owner_key: null}
        - {repository_key: unknown, owner_key: null}
        - {repository_key: moved, owner_key: null}

  - name: activity_is_acts_pushes_and_openings_once_each
    model: contribution_acts
    given:
      - input: ref('people')
        rows: [{person_key: al, is_bot: false}]
      - input: ref('interactions')
        rows:
          - {source_key: al, repository_key: commented}
          - {source_key: null, repository_key: deleted_account}
      - input: ref('events')
        rows:
          - {event_key: a, actor_key: al, repository_key: commented, event_type: IssueCommentEvent, is_contribution: true}
          - {event_key: b, actor_key: al, repository_key: pushed, event_type: PushEvent, is_contribution: true}
          - {event_key: c, actor_key: al, repository_key: opened, action: opened, artifact_key: t, is_contribution: true}
          - {event_key: d, actor_key: al, repository_key: opened, action: opened, artifact_key: t, is_contribution: true}
          - {event_key: e, actor_key: al, repository_key: starred, event_type: WatchEvent, is_contribution: false}
    expect:
      rows: [{repository_key: commented}, {repository_key: pushed}, {repository_key: opened}]
