with scoped_contributions as (
    {% include 'sql/parts/scoped_contributions.sql' %}
)

select * from scoped_contributions
order by person_key, repository_key
