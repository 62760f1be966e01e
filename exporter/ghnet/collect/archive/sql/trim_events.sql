-- Drops the events that a newer file replaces: those of its time, in the repositories that it holds.
delete from landing_events
where
    file_key in {{ values_of(old_keys) }}
    and ({{ is_hour }} or {{ epoch_seconds('created_at') }} between {{ first_second }} and {{ last_second }})
    and (
        repo.id in (
            select newer.repo.id from landing_events as newer
            where newer.file_key = {{ new_key }}
        )
        or lower(coalesce(repo.url, repo.name, '')) in (
            select lower(coalesce(newer.repo.url, newer.repo.name, '')) from landing_events as newer
            where newer.file_key = {{ new_key }}
        )
    )
