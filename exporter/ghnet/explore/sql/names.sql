-- The most active first, and former names last. The bases are only compared here, for an order.
with by_person as (
    select
        person_key,
        max(contribution_count) as most
    from contributions
    where {{ kind }} = 'person' and not is_bot
    group by person_key
),

by_repository as (
    select
        repository_key,
        count(*) as most
    from contributions
    where {{ kind }} = 'repository'
    group by repository_key
),

entries as (
    select
        people.person_key as entry_key,
        people.login as entry,
        by_person.most
    from people
    left join by_person on people.person_key = by_person.person_key
    where {{ kind }} = 'person' and people.person_key not like 'git:%'
    union all
    select
        repository_owners.repository_key as entry_key,
        repository_owners.repository as entry,
        by_repository.most
    from repository_owners
    left join by_repository on repository_owners.repository_key = by_repository.repository_key
    where {{ kind }} = 'repository'
    union all
    select
        'language:' || language as entry_key,
        language as entry,
        count(*) as most
    from repository_languages
    where {{ kind }} = 'language'
    group by language
),

former_names as (
    select
        person_key as entry_key,
        name_key
    from person_logins
    where {{ kind }} = 'person'
    union all
    select
        repository_key as entry_key,
        name_key
    from repository_names
    where {{ kind }} = 'repository'
),

named as (
    select
        *,
        '' as present_name
    from entries
    union all
    select
        entries.entry_key,
        former_names.name_key as entry,
        entries.most,
        entries.entry as present_name
    from former_names
    inner join entries on former_names.entry_key = entries.entry_key
    where former_names.name_key != lower(entries.entry)
)

select
    entry_key,
    entry,
    present_name
from named
order by present_name != '' asc, coalesce(most, 0) desc, entry asc, entry_key asc
