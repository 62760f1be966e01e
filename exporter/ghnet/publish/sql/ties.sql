with links as (
    {% include 'publish/sql/parts/links.sql' %}
),

oriented as (
    select
        network_key,
        wave,
        artifact_key,
        context,
        kind,
        case when {{ is_symmetric }} then least(source_key, target_key) else source_key end as from_key,
        case when {{ is_symmetric }} then greatest(source_key, target_key) else target_key end as to_key
    from links
),

-- Cumulative waves are running sums of these rows, so there an artifact counts only in its first wave.
by_artifact as (
    select
        network_key,
        wave,
        from_key,
        to_key,
        context,
        count(*) as weight,
        countif(kind = 'wrote') as wrote,
        not {{ cumulative }} or wave = min(wave) over (partition by network_key, from_key, to_key, artifact_key) as is_new
    from oriented
    group by network_key, wave, from_key, to_key, context, artifact_key
)

select
    network_key,
    wave,
    from_key,
    to_key,
    cast(sum(weight) as int64) as weight,
    cast(sum(case when context = 'commit' then weight else 0 end) as int64) as weight_commit,
    cast(sum(case when context = 'pull_request' then weight else 0 end) as int64) as weight_pull_request,
    cast(sum(case when context = 'issue' then weight else 0 end) as int64) as weight_issue,
    count(case when is_new and context = 'commit' then 1 end) as commits,
    count(case when is_new and context = 'pull_request' then 1 end) as pull_requests,
    count(case when is_new and context = 'issue' then 1 end) as issues,
    cast(sum(wrote) as int64) as wrote
from by_artifact
group by network_key, wave, from_key, to_key
order by network_key, wave, from_key, to_key
