with items as (
    select * from {{ source('github', 'items') }}
),

named as (
    select
        actor_id as user_id,
        actor_login as login,
        is_actor_app as is_app,
        kind not like '%comment' and kind not in ('thread', 'fork') as is_from_graphql,
        fetched_at
    from items
    union all
    select
        subject_id as user_id,
        subject_login as login,
        is_subject_app as is_app,
        true as is_from_graphql,
        fetched_at
    from items
    union all
    select
        github_id as user_id,
        name as login,
        is_app,
        true as is_from_graphql,
        looked_up_at as fetched_at
    from {{ source('github', 'lookups') }}
    where kind != 'repository'
    {% for table, id_column, login_column, is_app, time_column in [
        ('commit_counts', 'user_id', 'login', 'is_app', 'fetched_at'),
        ('repositories', 'owner_id', 'owner_login', 'false', 'fetched_at'),
        ('crawls', 'user_id', 'login', 'false', 'started_at'),
    ] %}
        union all
        select
            crawled.{{ id_column }},
            crawled.{{ login_column }},
            coalesce({{ is_app }}, false) as is_app,
            false as is_from_graphql,
            crawled.{{ time_column }}
        from {{ source('github', table) }} as crawled
    {% endfor %}
),

-- The API gives today's login, whenever the act was. GraphQL leaves `[bot]` off an app's login, so such a sighting is
-- dated 1970, which lets any other sighting come first.
with_logins as (
    select
        user_id,
        is_app,
        case when is_app and is_from_graphql and login not like '%[bot]' then login || '[bot]' else login end as login,
        case when is_app and is_from_graphql then {{ from_epoch_seconds('0') }} else fetched_at end as seen_at
    from named
    where user_id is not null and login is not null
)

select
    user_id,
    login,
    {{ dbt.bool_or('is_app') }} as is_app,
    max(seen_at) as seen_at
from with_logins
group by user_id, login
