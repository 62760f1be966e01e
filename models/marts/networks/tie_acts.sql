{{ config(materialized='view') }}

{% for rule in ['author', 'reply', 'thread'] %}
    select
        '{{ rule }}' as rule,
        acts.*
    from {{ ref(rule ~ '_acts') }} as acts
    where acts.repository_key is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
