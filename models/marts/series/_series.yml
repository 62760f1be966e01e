version: 2

models:
  - name: repository_months
    description: >
      One row per repository and month, from the first month loaded for it to the last. Bots are left out.
      Every count is NULL in a month with nothing loaded. `committers`, `collaborators_added` and `stargazers` are
      NULL too in a synced month that the archive has under half of.
    data_tests:
      - is_key: {arguments: {columns: [repository_key, month]}}
    columns:
      - {name: repository_key, description: The repository's key.}
      - {name: repository, description: The repository's latest name.}
      - {name: month, description: The month's first day.}
      - {name: forks, description: Fork events in the month.}
      - name: forks_total
        description: >
          GitHub's fork counter as last seen by the month's end, plus fork events since. Before its first sighting, that
          counter less the fork events between. Fork events alone where it was never seen.
      - {name: members, description: "People who pushed, opened, closed, reopened, commented or reviewed in the month."}
      - {name: members_total, description: Such people up to the month's end.}
      - {name: pull_requesters, description: People who opened a pull request in the month.}
      - {name: committers, description: "Accounts that pushed in the month. A push names no author accounts."}
      - {name: collaborators_added, description: People added by a MemberEvent in the month.}
      - {name: stargazers, description: People who starred in the month.}
      - {name: coverage, description: "The share of the month's hours that are usable, or NULL if that is unknown."}
      - {name: counter_seen, description: "False if GitHub's fork counter was never seen, so that `forks_total` is only the forks loaded."}
