{#
    A select of the ordered pairs of people who contributed to the same repository, weighted by the target's contributions.
    `contributions` names a relation with the keys and the count of the mart of that name. With `by_basis` it also has
    that mart's `basis` and `login`, and the pairs of each basis stay apart.
#}
{% macro acquaintances_in(contributions, by_basis=false) -%}
    select
        {% if by_basis %}sources.basis, sources.login as source_login, targets.login as target_login,{% endif %}
        sources.person_key as source_key,
        targets.person_key as target_key,
        cast(sum(targets.contribution_count) as int64) as weight,
        count(*) as repository_count
    from {{ contributions }} as sources
    inner join {{ contributions }} as targets
        on sources.repository_key = targets.repository_key{% if by_basis %} and sources.basis = targets.basis{% endif %}
    where sources.person_key != targets.person_key
    group by sources.person_key, targets.person_key{% if by_basis %}, sources.basis, sources.login, targets.login{% endif %}
{%- endmacro %}
