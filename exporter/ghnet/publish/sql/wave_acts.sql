-- One row per network and wave that has an act of the kinds chosen.
with period_acts as (
    {% include 'publish/sql/parts/period_acts.sql' %}
),

wave_days as (
    {% include 'publish/sql/parts/wave_days.sql' %}
),

acts as (
    select
        case when {{ combine }} then 'combined' else period_acts.repository_key end as network_key,
        wave_days.wave,
        period_acts.context,
        period_acts.outcome,
        period_acts.target_key is not null as is_author_known
    from period_acts
    inner join wave_days on cast(period_acts.occurred_at as date) = wave_days.day
),

layers as (
    select
        network_key,
        wave,
        context,
        countif(outcome = 'tie') as ties,
        countif(outcome = 'bot') as bots,
        countif(outcome = 'self') as selves,
        countif(outcome = 'unknown_author') as unknown_authors,
        countif(outcome = 'unknown_actor') as unknown_actors,
        countif(is_author_known) as known_authors
    from acts
    group by network_key, wave, context
),

-- A cumulative wave also holds what is known from the earlier ones.
judged as (
    select
        *,
        unknown_authors > 0 and 0 = case
            when {{ cumulative }} then sum(known_authors) over (partition by network_key, context order by wave)
            else known_authors
        end as is_layer_missing,
        0 = case
            when {{ cumulative }} then sum(known_authors) over (partition by network_key order by wave)
            else sum(known_authors) over (partition by network_key, wave)
        end as is_none_known,
        case when context = 'commit' then 0 else unknown_authors end as unknown_on_threads,
        case when context = 'commit' then 0 else ties + bots + unknown_authors + unknown_actors end as on_threads
    from layers
)

select
    network_key,
    cast(wave as int64) as wave,
    cast(sum(ties) as int64) as ties,
    cast(sum(bots) as int64) as bots,
    cast(sum(selves) as int64) as selves,
    cast(sum(unknown_authors) as int64) as unknown_authors,
    cast(sum(unknown_actors) as int64) as unknown_actors,
    cast(sum(unknown_on_threads) as int64) as unknown_on_threads,
    cast(sum(on_threads) as int64) as on_threads,
    sum(unknown_on_threads) >= 10 and 2 * sum(unknown_on_threads) > sum(on_threads) as is_gap,
    case when countif(is_layer_missing and is_none_known) > 0 then 'all ' else '' end
    || coalesce(string_agg(case when is_layer_missing then context end, ' ' order by context), '') as missing_layers
from judged
group by network_key, wave
