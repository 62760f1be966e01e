{{ config(materialized='view') }}

-- An event's own fields come before its payload. In 2011 they carry later names, and the payload has those of the time.
with sightings as (
    {% for entity, id_column, name_column, precedence in [
        ('person', 'actor_id', 'actor_login', 1),
        ('person', 'author_id', 'author_login', 2),
        ('person', 'named_id', 'named_login', 3),
        ('person', 'actor_id', 'actor_former_login', 4),
        ('repository', 'repository_id', 'repository_name', 1),
        ('repository', 'repository_id', 'repository_former_name', 2),
    ] %}
        select
            record_key,
            '{{ entity }}' as entity,
            {{ precedence }} as precedence,
            {{ id_column }} as github_id,
            {{ name_column }} as name,
            occurred_at as seen_at,
            true as is_archived
        from {{ ref('stg_gharchive__events') }}
        where
            {{ name_column }} is not null
            {% if 'former' not in name_column %}or {{ id_column }} is not null{% endif %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

recorded as (
    {% set columns = 'record_key, event_type, action, occurred_at, actor_login, comment_id, thread_number' %}
    select
        {{ columns }},
        repository_id
    from {{ ref('stg_gharchive__events') }}
    where actor_id is null
    union all
    select
        {{ columns }},
        cast(null as int64) as repository_id
    from {{ ref('int_clickhouse_events') }}
),

-- Where the archive names an actor without an id, the API's copy of the same comment or opening supplies the id.
{% for name, relation in [('archived', 'recorded'), ('fetched', ref('stg_github__events'))] %}
    {{ name }} as (
        select
            *,
            event_type || case
                when event_type like '%CommentEvent' and coalesce(action, 'created') = 'created'
                    then cast(comment_id as string)
                when action = 'opened' then cast(repository_id as string) || '#' || cast(thread_number as string)
            end as subject
        from {{ relation }}
    ),
{% endfor %}

identified_by_api as (
    select
        archived.record_key,
        'person' as entity,
        5 as precedence,
        min(fetched.actor_id) as github_id,
        archived.actor_login as name,
        archived.occurred_at as seen_at,
        true as is_archived
    from archived
    inner join fetched on archived.subject = fetched.subject
    where archived.actor_login is not null and fetched.actor_key is not null
    group by archived.record_key, archived.actor_login, archived.occurred_at
)

select * from sightings
union all
select * from identified_by_api
{% for entity, name_column, precedence in [
    ('person', 'actor_login', 1), ('person', 'author_login', 2), ('person', 'named_login', 3),
    ('repository', 'repository_name', 1),
] %}
    union all
    select
        record_key,
        '{{ entity }}' as entity,
        {{ precedence }} as precedence,
        cast(null as int64) as github_id,
        {{ name_column }} as name,
        occurred_at as seen_at,
        false as is_archived
    from {{ ref('int_clickhouse_events') }}
    where {{ name_column }} is not null
{% endfor %}
union all
select
    {{ joined_key(['record_key', 'kind', 'user_id']) }} as record_key,
    'person' as entity,
    6 as precedence,
    user_id as github_id,
    login as name,
    occurred_at as seen_at,
    true as is_archived
from {{ ref('stg_gharchive__assignments') }}
union all
select
    'api|' || cast(user_id as string) || '|' || login as record_key,
    'person' as entity,
    1 as precedence,
    user_id as github_id,
    login as name,
    seen_at,
    false as is_archived
from {{ ref('stg_github__accounts') }}
{% for name_column, precedence in [('name', 1), ('reference', 2)] %}
    union all
    select
        lookup_key as record_key,
        'repository' as entity,
        {{ precedence }} as precedence,
        github_id,
        {{ name_column }} as name,
        looked_up_at as seen_at,
        false as is_archived
    from {{ ref('stg_github__lookups') }}
    where kind = 'repository' and outcome = 'found' and {{ name_column }} like '%/%'
{% endfor %}
