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

name_points as (
    select * from {{ ref('int_bot_name_points') }}
),

behaviour as (
    select * from {{ ref('int_bot_behaviour') }}
),

visitors as (
    select * from {{ ref('int_visitors') }}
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

accounts as (
    select
        names.entity_key as person_key,
        names.github_id as user_id,
        coalesce(max(case when names.is_latest then names.name end), max(names.name)) as login,
        {{ dbt.bool_or('overrides.is_bot') }} as is_bot_in_workspace,
        {{ dbt.bool_or("names.name_key like '%[bot]' or apps.author_id is not null") }} as is_app,
        {{ dbt.bool_or('listed.login is not null') }} as is_listed,
        max(case when names.is_latest then name_points.points end) as latest_name_points,
        max(name_points.points) as any_name_points
    from names
    left join listed on names.name_key = listed.login
    left join overrides on names.name_key = overrides.login
    left join apps on names.github_id = apps.author_id
    left join name_points on names.entity_key = name_points.person_key and names.name_key = name_points.name_key
    group by names.entity_key, names.github_id
),

-- The workspace's word, on any of an account's logins, overrules the rest.
judged as (
    select
        accounts.*,
        case
            when accounts.is_bot_in_workspace then 'workspace'
            when not accounts.is_bot_in_workspace then null
            when accounts.is_app then 'app'
            when accounts.is_listed then 'list'
            -- Some people call themselves `-bot`, and what an account does outweighs its name.
            when accounts.latest_name_points >= 2 and visitors.person_key is null then 'name'
            when behaviour.is_strong then behaviour.sign
        end as bot_reason,
        coalesce(behaviour.sign, case when accounts.any_name_points > 0 then 'name' end) as weak_sign
    from accounts
    left join behaviour on accounts.person_key = behaviour.person_key
    left join visitors on accounts.person_key = visitors.person_key
)

select
    person_key,
    user_id,
    login,
    bot_reason is not null as is_bot,
    bot_reason,
    case when bot_reason is null and is_bot_in_workspace is null then weak_sign end as suspect_reason
from judged
