{# Fails for each combination of the columns that repeats or holds a NULL. #}
{% test is_key(model, columns) %}
select *
from (
    select {% for column in columns %}{{ column }} as part_{{ loop.index }}, {% endfor %}count(*) as row_count
    from {{ model }}
    group by {{ range(1, columns | length + 1) | join(', ') }}
) as counted
where row_count > 1{% for column in columns %} or part_{{ loop.index }} is null{% endfor %}
{% endtest %}
