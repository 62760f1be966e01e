select
    kind,
    repository_key,
    reference,
    acts_waiting,
    repository,
    repository_id,
    last_event_at
from lookup_queue
where ({{ part('sql/parts/is_chosen_repository') }})
order by repository_key, kind, reference
