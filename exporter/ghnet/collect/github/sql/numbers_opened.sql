select
    min(thread_number) as lowest,
    max(thread_number) as highest
from landing_github_items
where
    repository_id = {{ repository_id }}
    and kind = 'thread'
    and {{ hour_number('occurred_at') }} between {{ first_hour }} and {{ last_hour }}
