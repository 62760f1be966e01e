with terms as (
    {% include 'sql/parts/repository_terms.sql' %}
)

select distinct * from terms
where term in {{ values_of(terms) }}
order by repository_key, term
