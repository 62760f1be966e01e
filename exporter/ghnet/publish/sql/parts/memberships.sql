-- Reads `links`. A person's artifacts are joined within a wave, or within the whole period if waves are cumulative.
select
    network_key,
    {{ 0 if cumulative else 'links.wave' }} as window_number,
    source_key,
    artifact_key,
    min(wave) as wave
from links
group by 1, 2, 3, 4
