{{ config(cluster_by=['repository_key']) }}

{%- set counted = {
    'members': 'is_member', 'new_members': 'is_new', 'pull_requesters': 'is_pull_requester',
    'committers': 'is_committer', 'collaborators_added': 'is_added', 'stargazers': 'is_stargazer',
    'commit_authors': 'is_commit_author',
} %}
-- A commit is taken as one more type of event.
with deeds as (
    select
        repository_key,
        {{ start_of('month', 'cast(occurred_at as date)') }} as month,
        event_type,
        action,
        actor_key,
        member_key,
        is_contribution
    from {{ ref('int_distinct_events') }}
    union all
    select distinct
        repository_key,
        {{ start_of('month', 'cast(authored_at as date)') }} as month,
        'commit' as event_type,
        cast(null as string) as action,
        person_key as actor_key,
        cast(null as string) as member_key,
        false as is_contribution
    from {{ ref('commit_people') }}
    where outcome not in ('undated', 'inherited') and not is_merge
),

-- MemberEvent is about the person added, and every other event about its actor.
person_months as (
    select
        repository_key,
        month,
        case when event_type = 'MemberEvent' then member_key else actor_key end as person_key,
        {{ dbt.bool_or('is_contribution') }} as is_member,
        countif(event_type = 'PullRequestEvent' and coalesce(action, '') = 'opened') > 0 as is_pull_requester,
        countif(event_type = 'PushEvent') > 0 as is_committer,
        countif(event_type = 'MemberEvent' and coalesce(action, 'added') = 'added') > 0 as is_added,
        countif(event_type = 'WatchEvent') > 0 as is_stargazer,
        countif(event_type = 'commit') > 0 as is_commit_author
    from deeds
    group by repository_key, month, person_key
),

dated as (
    select
        person_months.*,
        people.is_bot,
        person_months.is_member
        and person_months.month = min(case when person_months.is_member then person_months.month end)
            over (partition by person_months.repository_key, person_months.person_key) as is_new
    from person_months
    inner join {{ ref('people') }} as people on person_months.person_key = people.person_key
),

-- Each is counted with and without bots before the rows are doubled.
months as (
    select
        repository_key,
        month,
        {% for name, flag in counted.items() %}
            countif({{ flag }}) as {{ name }},
            countif({{ flag }} and not is_bot) as human_{{ name }},
        {% endfor %}
        countif(not is_bot) > 0 as has_people
    from dated
    group by repository_key, month
)

select
    months.repository_key,
    variants.with_bots,
    months.month,
    {% for name in counted %}
        if(variants.with_bots, months.{{ name }}, months.human_{{ name }}) as {{ name }},
    {% endfor %}
    sum(if(variants.with_bots, months.new_members, months.human_new_members))
        over (partition by months.repository_key, variants.with_bots order by months.month) as members_total,
    lead(months.month) over (partition by months.repository_key, variants.with_bots order by months.month) as next_month
from months
inner join {{ ref('repositories') }} as repositories on months.repository_key = repositories.repository_key
cross join {{ booleans('with_bots') }} as variants
where variants.with_bots or months.has_people
