select
    kind,
    repository_key,
    reference,
    acts_waiting,
    repository,
    repository_id,
    last_event_at
from lookup_queue
where repository_key in ({{ part('sql/parts/chosen_repositories') }})
order by repository_key, kind, reference
