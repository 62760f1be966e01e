-- The wave of each day up to the period's end. Earlier days have -1.
with starts as (
    select unnest({{ wave_starts }}) as wave_start
)

select
    calendar.day,
    countif(starts.wave_start <= calendar.day) - 1 as wave
from calendar
cross join starts
where calendar.day <= {{ last_day }}
group by calendar.day
