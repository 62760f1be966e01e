-- The contributions to the repositories chosen, in all loaded history.
-- All that is earlier than the period is wave -1, and all that is later is the wave after the last.
select
    *,
    {{ "'combined'" if combine else 'repository_key' }} as network_key,
    case
        when cast(occurred_at as date) < {{ first_day }} then -1
        when cast(occurred_at as date) > {{ last_day }} then {{ last_wave }} + 1
        else {{ wave_number(unit, 'occurred_at') }} - {{ first_wave }}
    end as wave
from events
where repository_key in {{ values_of(repository_keys) }} and is_contribution
