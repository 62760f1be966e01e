version: 2

models:
  - name: relations
    description: One row per kind of relation, ordered pair of people, and thread or repository where it arose.
    data_tests:
      - is_key: {arguments: {columns: [relation_key]}}
    columns:
      - {name: relation_key, description: Identifies the relation.}
      - {name: kind, description: As in the `relation_weights` seed.}
      - {name: source_key, description: "Who reviewed, commented, asked, follows and so on. For `follower`, who has one."}
      - {name: source_login, description: Their latest login.}
      - {name: target_key, description: "The author, the one asked, the owner, the one followed or the follower."}
      - {name: target_login, description: Their latest login.}
      - {name: weight, description: "The kind's weight, however many acts there were."}
      - {name: repository_key, description: Where. NULL for follows.}
      - {name: repository, description: Its name.}
      - {name: artifact_key, description: "The thread, as in `artifacts`. NULL for follows, stars and watches."}
      - {name: acts, description: How many acts made it.}
      - {name: first_at, description: "The first of them, in UTC. NULL for follows and watches."}
      - {name: last_at, description: The last of them.}
      - {name: is_bot, description: Either end is a bot.}

  - name: communities
    description: >
      One row per person in each partition that `ghnet communities` has stored.
      Filter it by `scope`, `algorithm` and `seed`.
    data_tests:
      - is_key: {arguments: {columns: [run_key, person_key]}}
    columns:
      - {name: scope, description: "The repositories, or `all`, then the options that chose the graph."}
      - {name: algorithm, description: "`leiden`, `louvain`, `label-propagation` or `components`."}
      - {name: seed, description: The random seed.}
      - {name: person_key, description: The person.}
      - {name: login, description: Their latest login.}
      - {name: community, description: From 1 for the largest.}
      - {name: strength, description: "The weight of all their relations, in either direction."}
      - {name: modularity, description: The whole partition's weighted modularity.}
      - {name: fingerprint, description: A hash of the marts that it was worked out from.}
      - {name: is_stale, description: The marts have changed since. `ghnet build` works it out again.}
      - {name: run_key, description: Identifies the run.}

unit_tests:
  - name: a_relation_counts_once_per_thread_at_the_workspaces_weight
    model: relations
    given:
      - input: ref('int_graph_repositories')
        rows: []
      - input: ref('relation_weights')
        rows: [{kind: review, weight: 20}, {kind: following, weight: 3}]
      - input: source('workspace', 'weight_overrides')
        rows: [{kind: review, weight: 2.5}]
      - input: ref('people')
        rows: [{person_key: al}, {person_key: bea}]
      - input: ref('int_relation_acts')
        rows:
          - {relation_key: a, kind: review, source_key: al, target_key: bea}
          - {relation_key: a, kind: review, source_key: al, target_key: bea}
          - {relation_key: b, kind: following, source_key: al, target_key: bea}
          - {relation_key: c, kind: following, source_key: al, target_key: stranger}
    expect:
      rows:
        - {relation_key: a, weight: 2.5, acts: 2}
        - {relation_key: b, weight: 3, acts: 1}
