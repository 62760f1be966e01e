with repositories as (
    select
        *,
        {{ regexp_group('lower(repository)', '^([^/]+)/') }} as owner_name
    from {{ ref('graph_repositories') }}
),

contributions as (
    select distinct
        person_key,
        repository_key
    from {{ ref('contributions') }}
),

-- Events give only the owner's login, and many do not say whether it is an organisation's. It is taken for a person's
-- if that account has contributed or been answered, and no event calls it an organisation's.
active_people as (
    select person_key from contributions
    union distinct
    select target_key as person_key from {{ ref('interactions') }}
),

organisations as (
    select distinct lower(org_login) as name_key from {{ ref('archive_events') }}
),

logins as (
    select names.* from {{ ref('int_names') }} as names
    inner join active_people on names.entity_key = active_people.person_key
    left join organisations on names.name_key = organisations.name_key
    where organisations.name_key is null
)

-- Where two accounts have held the login, the owner is the one that contributed to the repository.
select
    repositories.repository_key,
    repositories.repository,
    people.person_key as owner_key,
    people.login as owner_login
from repositories
left join logins on repositories.owner_name = logins.name_key
left join contributions
    on logins.entity_key = contributions.person_key and repositories.repository_key = contributions.repository_key
left join {{ ref('people') }} as people
    on people.person_key = case
        when repositories.fetched_name is null then logins.entity_key
        else repositories.fetched_owner_key
    end
qualify row_number() over (
    partition by repositories.repository_key
    order by contributions.person_key is null asc, logins.is_latest desc, logins.entity_key asc
) = 1
