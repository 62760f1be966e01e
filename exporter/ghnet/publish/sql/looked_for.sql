-- Which of the names and ids any read looked for. `all` stands for a read of every repository.
select term from searched_terms
where term in {{ values_of(terms) }}
union distinct
select 'all' as term from loaded_files
where is_unfiltered
