{{ config(materialized='view') }}

{%- set network = ['repository_key', 'unit'] %}

with ties as (
    select * from {{ ref('wave_ties') }}
    where repository_key in (select histories.repository_key from {{ ref('histories') }} as histories)
),

pairs as (
    {{ file_pairs_of('ties', network + ['repository', 'wave_start', 'source_login', 'target_login']) }}
),

known_waves as (
    select
        repository_key,
        unit,
        wave
    from {{ ref('wave_gaps') }}
    where rule in ('file', 'thread') and not is_gap
    group by repository_key, unit, wave
    having count(*) = 2
)

select
    pairs.repository_key,
    pairs.repository,
    pairs.unit,
    pairs.wave_start,
    pairs.wave,
    pairs.source_key,
    pairs.source_login,
    pairs.target_key,
    pairs.target_login,
    pairs.files,
    case when known_waves.wave is not null then pairs.thread_wave is not null end as shares_thread
from pairs
left join known_waves on {{ same_keys('pairs', 'known_waves', network + ['wave']) }}
