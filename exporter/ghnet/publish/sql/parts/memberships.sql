-- A person's artifacts are linked within each window: a wave, or the whole period if waves are cumulative.
with links as (
    {% include 'publish/sql/parts/links.sql' %}
),

windowed as (
    select
        *,
        case when {{ cumulative }} then 0 else wave end as window_number
    from links
)

select
    network_key,
    window_number,
    source_key,
    artifact_key,
    min(wave) as wave
from windowed
group by network_key, window_number, source_key, artifact_key
