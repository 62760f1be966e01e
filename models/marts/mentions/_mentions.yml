version: 2

models:
  - name: repository_mentions
    description: One row per mention of a repository or an owner.
    data_tests:
      - is_key: {arguments: {columns: [mention_key]}}
    columns:
      - {name: mention_key, description: "Identifies the mention."}
      - {name: document_id, description: "xDD's id, the user's, or one made from the file's name."}
      - {name: host, description: "`github.com`, `gitlab.com` or `bitbucket.org`."}
      - {name: owner, description: "As it was read. On GitLab it includes subgroups."}
      - {name: name, description: "As it was read. NULL for an owner alone."}
      - {name: status, description: "`valid`, `renamed`, `not found`, `owner only` or `unchecked`."}
      - {name: repository, description: "The present `owner/name` if it was found, else the one that was read."}
      - {name: suggestion, description: "For one that is not found, the owner's repository with the nearest name. It is not a match."}
      - {name: suggestion_score, description: "How near, from 0 to 100."}
      - {name: form, description: "`address`, `pages`, `gist`, or `bare` for a name without an address."}
      - {name: printed, description: "The text from the host on, in plain characters."}
      - {name: reading, description: "Which reading was chosen, from 1 for the likeliest."}
      - {name: readings, description: "How many there are."}
      - {name: may_be_cut, description: "xDD's snippet ends in the name, which may be only part of one."}
      - {name: cited_key, description: "Identifies the repository, across renames once it is checked."}
      - {name: publication_key, description: "Joins to `publications`."}

  - name: publications
    description: One row per article or other document that was read. Those with one DOI are one.
    data_tests:
      - is_key: {arguments: {columns: [publication_key]}}
    columns:
      - {name: publication_key, description: "The DOI, else made from the id."}
      - {name: document_id, description: "As in `repository_mentions`."}
      - {name: doi, description: "In lower case."}
      - {name: title, description: "The title."}
      - {name: journal, description: "The journal."}
      - {name: published, description: "The date, as it was given."}
      - {name: licence, description: "The terms under which the text came. From xDD they are its snippets', not the article's."}
      - {name: year, description: "From the date."}
      - {name: mentions, description: "How many it has."}
      - {name: repositories, description: "How many different ones they name."}

  - name: repository_citations
    description: One row per repository and publication that mentions it.
    data_tests:
      - is_key: {arguments: {columns: [cited_key, publication_key]}}
    columns:
      - {name: cited_key, description: "Identifies the repository, across renames once it is checked."}
      - {name: host, description: "`github.com`, `gitlab.com` or `bitbucket.org`."}
      - {name: repository, description: "As in `cited_repositories`."}
      - {name: status, description: "As in `cited_repositories`."}
      - {name: publication_key, description: "Joins to `publications`."}
      - {name: document_id, description: "The publication's."}
      - {name: doi, description: "The publication's."}
      - {name: year, description: "The publication's."}
      - {name: mention_count, description: "How often it is mentioned there."}

  - name: cited_repositories
    description: One row per repository that is mentioned, with what its host says of it.
    data_tests:
      - is_key: {arguments: {columns: [cited_key]}}
    columns:
      - {name: cited_key, description: "Identifies the repository, across renames once it is checked."}
      - {name: host, description: "`github.com`, `gitlab.com` or `bitbucket.org`."}
      - {name: repository, description: "The present `owner/name` if it was found, else the one that was read."}
      - {name: status, description: "`valid`, `renamed` if it is only cited by former names, `not found` or `unchecked`."}
      - {name: citations, description: "How many publications mention it."}
      - {name: mentions, description: "How often."}
      - {name: owner, description: "From `repository`."}
      - {name: created_at, description: "When it was made, in UTC."}
      - {name: language, description: "Its main language, as the host spells it."}
      - {name: licence, description: "The licence's key, such as `mit`. Bitbucket gives none."}
      - {name: stars, description: "Bitbucket has none."}
      - {name: forks, description: "Not asked of Bitbucket."}
      - {name: suggestion, description: "For one that is not found, the owner's repository with the nearest name. It is not a match."}
      - {name: suggestion_score, description: "How near, from 0 to 100."}
      - {name: repository_key, description: "For one found on GitHub, its key in the other marts."}

  - name: host_mentions
    description: One row per host.
    data_tests:
      - is_key: {arguments: {columns: [host]}}
    columns:
      - {name: host, description: "`github.com`, `gitlab.com` or `bitbucket.org`."}
      - {name: mentions, description: "How many."}
      - {name: publications, description: "How many have one."}
      - {name: repositories, description: "How many different ones are named."}
      - {name: valid, description: "Mentions with this status."}
      - {name: renamed, description: "Mentions with this status."}
      - {name: not_found, description: "Mentions with this status."}
      - {name: owner_only, description: "Mentions with this status."}
      - {name: unchecked, description: "Mentions with this status."}

unit_tests:
  - name: a_later_reading_is_chosen_only_once_the_earlier_are_known_not_to_exist
    model: repository_mentions
    given:
      - input: ref('int_documents')
        rows: [{document_key: d}]
      - input: ref('stg_papers__snippets')
        rows: [{snippet_key: s, document_key: d}]
      - input: ref('int_addresses')
        rows: [{mention_key: a, snippet_key: s}, {mention_key: b, snippet_key: s}, {mention_key: c, snippet_key: s}]
      - input: source('papers', 'checks')
        rows: [{candidate_key: absent, outcome: not_found}, {candidate_key: there, outcome: found, repository: al/there}]
      - input: ref('int_address_readings')
        rows:
          - {mention_key: a, reading: 1, owner: al, name: absent, candidate_key: absent}
          - {mention_key: a, reading: 2, owner: al, name: there, candidate_key: there}
          - {mention_key: b, reading: 1, owner: al, name: unasked, candidate_key: unasked}
          - {mention_key: b, reading: 2, owner: al, name: there, candidate_key: there}
          - {mention_key: c, reading: 1, owner: al, name: absent, candidate_key: absent}
          - {mention_key: c, reading: 2, owner: al, name: unasked, candidate_key: unasked}
    expect:
      rows: [{name: there, status: valid}, {name: unasked, status: unchecked}, {name: absent, status: unchecked}]
