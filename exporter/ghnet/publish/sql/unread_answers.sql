select count(*) as answers from stg_papers__snippets as snippets
left join int_addresses as addresses on snippets.snippet_key = addresses.snippet_key
where snippets.holds_repositories and addresses.snippet_key is null
