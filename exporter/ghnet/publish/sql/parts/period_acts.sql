-- The acts of the repositories, kinds and period chosen, whatever their outcome.
select * from interactions
where
    repository_key in {{ values_of(repository_keys) }}
    and kind in {{ values_of(kinds) }}
    and cast(occurred_at as date) between {{ first_day }} and {{ last_day }}
