select
    kind,
    repository_key,
    reference,
    acts_waiting,
    repository,
    repository_id,
    last_event_at
from lookup_queue
where
    case
        when {{ is_chosen }} then repository_key in {{ values_of(repository_keys) }}
        else is_asked or not exists (select 1 from stg_gharchive__scopes union all select 1 from landing_study_repositories)
    end
order by repository_key, kind, reference
