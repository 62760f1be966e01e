select count(*) as reads from stg_gharchive__files
where
    scope_key = 'all'
    or scope_key in (
        select scopes.scope_key from stg_gharchive__scopes as scopes
        where scopes.term = @name
    )
