{{ config(materialized='view') }}

with events as (
    select * from {{ ref('stg_gharchive__events') }}
),

-- The envelope outranks the payload: in 2011 it carries later names, and the payload those of the time.
sightings as (
    {% for entity, id_column, name_column, precedence in [
        ('person', 'actor_id', 'actor_login', 1),
        ('person', 'author_id', 'author_login', 2),
        ('person', 'named_id', 'named_login', 3),
        ('person', 'actor_id', 'actor_former_login', 4),
        ('repository', 'repository_id', 'repository_name', 1),
        ('repository', 'repository_id', 'repository_former_name', 2),
    ] %}
        select
            record_key,
            '{{ entity }}' as entity,
            {{ precedence }} as precedence,
            {{ id_column }} as github_id,
            {{ name_column }} as name,
            occurred_at as seen_at
        from events
        where
            {{ name_column }} is not null
            {% if 'former' not in name_column %}or {{ id_column }} is not null{% endif %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from sightings
