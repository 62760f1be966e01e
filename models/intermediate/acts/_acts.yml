version: 2

models:
  - name: int_acts
    description: One row per comment, review or close, however many records repeat it.
    data_tests:
      - is_key: {arguments: {columns: [act_key]}}

unit_tests:
  - name: each_event_type_has_its_kind_and_context
    model: int_acts
    given:
      - input: ref('int_thread_openers')
        rows:
          - {thread_key: i, is_pull_request: false}
          - {thread_key: p, is_pull_request: true}
      - input: ref('int_thread_events')
        rows:
          - {actor_key: a, event_type: CommitCommentEvent, comment_id: 1}
          - {actor_key: b, event_type: IssueCommentEvent, thread_key: i, comment_id: 1}
          - {actor_key: c, event_type: IssueCommentEvent, thread_key: p, comment_id: 2, is_on_pull_request: false}
          - {actor_key: d, event_type: IssuesEvent, thread_key: i, action: closed}
          - {actor_key: e, event_type: PullRequestReviewCommentEvent, thread_key: p, comment_id: 1}
          - {actor_key: f, event_type: PullRequestReviewEvent, thread_key: p, review_id: 1}
          - {actor_key: g, event_type: PullRequestEvent, thread_key: p, action: merged}
          - {actor_key: h, event_type: PullRequestEvent, thread_key: p, action: labeled}
          - {actor_key: i, event_type: IssueCommentEvent, thread_key: i, comment_id: 3, action: deleted}
    expect:
      rows:
        - {actor_key: a, kind: commit_comment, context: commit}
        - {actor_key: b, kind: issue_comment, context: issue}
        - {actor_key: c, kind: pull_request_comment, context: pull_request}
        - {actor_key: d, kind: issue_close, context: issue}
        - {actor_key: e, kind: review_comment, context: pull_request}
        - {actor_key: f, kind: review, context: pull_request}
        - {actor_key: g, kind: pull_request_close, context: pull_request}

  - name: a_review_that_only_wraps_inline_comments_is_no_act
    model: int_acts
    given:
      - input: ref('int_thread_openers')
        rows: []
      - input: ref('int_thread_events')
        rows:
          - {repository_key: r1, event_type: PullRequestReviewEvent, review_id: 1, review_state: commented}
          - {repository_key: r1, event_type: PullRequestReviewCommentEvent, review_id: 1, comment_id: 1}
          - {repository_key: r1, event_type: PullRequestReviewEvent, review_id: 2, review_state: changes_requested}
          - {repository_key: r1, event_type: PullRequestReviewCommentEvent, review_id: 2, comment_id: 2}
          - {repository_key: r1, event_type: PullRequestReviewEvent, review_id: 3, review_state: commented}
    expect:
      rows:
        - {kind: review_comment, review_id: 1}
        - {kind: review, review_id: 2}
        - {kind: review_comment, review_id: 2}
        - {kind: review, review_id: 3}

  - name: an_act_counts_once_and_a_second_close_counts_again
    model: int_acts
    given:
      - input: ref('int_thread_openers')
        rows: []
      - input: ref('int_thread_events')
        rows:
          - {event_id: "1", event_type: IssueCommentEvent, comment_id: 5, occurred_at: "2020-01-01 00:00:00"}
          - {event_id: "2", event_type: IssueCommentEvent, comment_id: 5, occurred_at: "2020-01-01 00:00:09"}
          - {event_id: "3", event_type: PullRequestEvent, action: closed, thread_key: p, occurred_at: "2020-01-02 00:00:00"}
          - {event_id: "4", event_type: PullRequestEvent, action: merged, thread_key: p, occurred_at: "2020-01-02 00:00:00"}
          - {event_id: "4", event_type: PullRequestEvent, action: closed, thread_key: p, occurred_at: "2020-01-03 00:00:00"}
    expect:
      rows:
        - {kind: issue_comment, occurred_at: "2020-01-01 00:00:00"}
        - {kind: pull_request_close, occurred_at: "2020-01-02 00:00:00"}
        - {kind: pull_request_close, occurred_at: "2020-01-03 00:00:00"}
