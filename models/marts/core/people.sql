with names as (
    select * from {{ ref('int_names') }}
    where entity = 'person' and name_key != 'ghost'
),

listed as (
    select * from {{ ref('bots') }}
),

overrides as (
    select * from {{ source('workspace', 'bot_overrides') }}
),

apps as (
    select author_id
    from {{ ref('stg_gharchive__events') }}
    where is_author_app
    union distinct
    select user_id as author_id
    from {{ ref('stg_github__accounts') }}
    where is_app
),

-- The workspace's word, on any of an account's logins, overrules the rest.
judged as (
    select
        names.entity_key as person_key,
        names.github_id as user_id,
        coalesce(max(case when names.is_latest then names.name end), max(names.name)) as login,
        coalesce(
            {{ dbt.bool_or('overrides.is_bot') }},
            {{ dbt.bool_or("names.name_key like '%[bot]' or listed.login is not null or apps.author_id is not null") }}
        ) as is_bot
    from names
    left join listed on names.name_key = listed.login
    left join overrides on names.name_key = overrides.login
    left join apps on names.github_id = apps.author_id
    group by names.entity_key, names.github_id
)

select * from judged
