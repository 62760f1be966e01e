{{ config(materialized='view') }}

{%- set columns = [
    'act_key', 'occurred_at', 'repository_key', 'kind', 'context', 'artifact_key', 'source_key', 'target_key',
] | join(', ') %}

-- The edge tables hold the ties between people. A network with bots needs theirs too.
with acts as (
    {% for edges in [ref('commit_edges'), ref('issue_edges'), ref('pull_request_edges')] %}
        select {{ columns }}, outcome from {{ edges }}
        union all
    {% endfor %}
    select {{ columns }}, outcome from {{ ref('interactions') }}
    where outcome = 'bot'
)

select
    {{ columns }},
    outcome = 'bot' as is_bot,
    false as skips_bot
from acts
