with scoped_repositories as (
    {% include 'sql/parts/scoped_repositories.sql' %}
),

scoped_contributions as (
    {% include 'sql/parts/scoped_contributions.sql' %}
)

select scoped_repositories.* from scoped_repositories
where scoped_repositories.repository_key in (select scoped_contributions.repository_key from scoped_contributions)
