{{ config(materialized='view') }}

{%- set columns = [
    'act_key', 'occurred_at', 'repository_key', 'kind', 'context', 'artifact_key', 'source_key', 'target_key', 'outcome',
] | join(', ') %}

-- The edge tables hold the ties between people. A network with bots needs theirs too.
with author_ties as (
    {% for edges in ['commit_edges', 'issue_edges', 'pull_request_edges'] %}
        select {{ columns }} from {{ ref(edges) }}
        union all
    {% endfor %}
    select {{ columns }} from {{ ref('interactions') }}
    where outcome = 'bot'
)

select
    'author' as rule,
    act_key,
    occurred_at,
    repository_key,
    kind,
    context,
    artifact_key,
    source_key,
    target_key,
    outcome = 'bot' as is_bot
from author_ties
where repository_key is not null
