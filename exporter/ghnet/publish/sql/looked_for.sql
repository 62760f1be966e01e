-- Which of the names and ids any read looked for. `all` stands for a read of every repository.
select term from stg_gharchive__scopes
where term in {{ values_of(terms) }}
union distinct
select scope_key as term from stg_gharchive__files
where scope_key = 'all'
