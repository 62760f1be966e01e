version: 2

models:
  - name: int_contribution_acts
    description: One row per push, opening, reopening, comment, review or close by a known account.
    data_tests:
      - is_key: {arguments: {columns: [act_key]}}

  - name: int_commit_counts
    description: One row per person and crawled repository to which they have committed.
    data_tests:
      - is_key: {arguments: {columns: [person_key, repository_key]}}

  - name: int_graph_repositories
    description: One row per repository that was loaded or crawled, with what the API said of it.
    data_tests:
      - is_key: {arguments: {columns: [repository_key]}}

  - name: int_appointments
    description: One row per review request or assignment, from whoever made it, else from the thread's author.
    data_tests:
      - is_key: {arguments: {columns: [kind, artifact_key, source_key, target_key, occurred_at]}}

  - name: int_interests
    description: One row per follow, and per star or watch of a repository that a person owns.
    data_tests:
      - is_key: {arguments: {columns: [kind, source_key, target_key, "coalesce(repository_key, '')"]}}

  - name: int_relation_acts
    description: One row per act that makes or renews a relation. Two acts of one second look alike.

  - name: int_graph_fingerprint
    description: One row per build, with hashes of all that rankings, and partitions, are worked out from.
    data_tests:
      - is_key: {arguments: {columns: [of_partitions]}}

unit_tests:
  - name: activity_is_acts_pushes_and_openings_once_each
    model: int_contribution_acts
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

  - name: commits_count_once_and_only_in_repositories_that_were_reached
    model: int_commit_counts
    given:
      - input: source('github', 'visits')
        rows: [{list_name: contributors, subject_id: 1}, {list_name: commits, subject_id: 2}]
      - input: source('github', 'commit_counts')
        rows:
          - {list_name: commits, user_id: 1, repository_id: 1, commits: 12}
          - {list_name: contributors, user_id: 1, repository_id: 1, commits: 10}
          - {list_name: commits, user_id: 2, repository_id: 1, commits: 3}
          - {list_name: commits, user_id: 2, repository_id: 2, commits: 5}
    expect:
      rows:
        - {person_key: u1, repository_key: r1, commits: 10}
        - {person_key: u2, repository_key: r1, commits: 3}

  - name: an_appointment_is_from_whoever_is_known_to_have_made_it
    model: int_appointments
    given:
      - input: ref('gestures')
        rows: [{kind: review_requested, artifact_key: t, source_key: requester, target_key: u1}]
      - input: ref('artifacts')
        rows: [{artifact_key: t, author_key: author}]
      - input: ref('int_thread_events')
        rows:
          - {record_key: a, thread_key: t, actor_key: bystander, occurred_at: "2020-01-01 00:00:00"}
          - {record_key: b, thread_key: t, actor_key: assigner, occurred_at: "2020-01-02 00:00:00"}
      - input: ref('stg_gharchive__listings')
        rows:
          - {record_key: a, kind: review_request, user_id: 1, is_actors_doing: false}
          - {record_key: a, kind: review_request, user_id: 2, is_actors_doing: false}
          - {record_key: b, kind: review_request, user_id: 2, is_actors_doing: false}
          - {record_key: a, kind: assignment, user_id: 3, is_actors_doing: false}
          - {record_key: b, kind: assignment, user_id: 3, is_actors_doing: true}
    expect:
      rows:
        - {kind: review_request, source_key: requester, target_key: u1}
        - {kind: review_request, source_key: author, target_key: u2}
        - {kind: assignment, source_key: assigner, target_key: u3}

  - name: a_star_points_at_a_person_who_owns_the_repository_and_counts_once
    model: int_interests
    given:
      - input: ref('int_events')
        rows: []
      - input: ref('repository_owners')
        rows: [{repository_key: r1, owner_key: u9}, {repository_key: r2, owner_key: null}]
      - input: source('github', 'interests')
        rows:
          - {kind: star, user_id: 1, target_id: 9, repository_id: 1}
          - {kind: watch, user_id: 1, target_id: 8, repository_id: 3}
      - input: ref('events')
        rows:
          - {event_type: WatchEvent, actor_key: u1, repository_key: r1}
          - {event_type: WatchEvent, actor_key: u2, repository_key: r1}
          - {event_type: WatchEvent, actor_key: u2, repository_key: r2}
    expect:
      rows:
        - {kind: star, source_key: u1, target_key: u9}
        - {kind: star, source_key: u2, target_key: u9}
        - {kind: watch, source_key: u1, target_key: u8}

  - name: a_follow_is_seen_from_both_ends_and_an_inline_comment_is_a_review
    model: int_relation_acts
    given:
      - input: ref('gestures')
        rows: []
      - input: ref('int_appointments')
        rows: []
      - input: ref('int_interests')
        rows: [{kind: follow, source_key: al, target_key: bea}]
      - input: ref('interactions')
        rows:
          - {kind: review_comment, source_key: al, target_key: bea}
          - {kind: issue_comment, source_key: al, target_key: al}
          - {kind: issue_close, source_key: al, target_key: bea}
    expect:
      rows:
        - {kind: following, source_key: al, target_key: bea}
        - {kind: follower, source_key: bea, target_key: al}
        - {kind: review, source_key: al, target_key: bea}
