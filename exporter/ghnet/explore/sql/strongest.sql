with found as (
    {{ part('explore/sql/' ~ view.value) }}
),

-- With two rules, a kind also says whether the pair has the other tie. Only the pairs with files alone keep apart.
scaled as (
    select
        *,
        case
            when kind = 'file only' then kind
            else replace(replace(replace(kind, ' both', ''), ' only', ''), ' unlinked', '')
        end as scale_name
    from found
),

-- The scales take turns, since their weights cannot be compared.
numbered as (
    select
        source,
        target,
        weight,
        kind,
        count(*) over () as total,
        kind != {{ whole_kind }} as may_be_cut,
        row_number() over (partition by scale_name order by weight desc, source asc, target asc) as turn
    from scaled
),

kept as (
    select
        *,
        row_number() over (order by may_be_cut, turn, kind) as place
    from numbered
    where turn <= case when may_be_cut then {{ count }} else {{ at_most }} end
    qualify not may_be_cut or row_number() over (partition by may_be_cut order by turn, kind) <= {{ count }}
)

select
    source,
    target,
    weight,
    kind,
    total,
    place
from kept
where place <= {{ at_most }}
{% if with_ends %}
    union all
    select
        person_key as source,
        cast(null as string) as target,
        0 as weight,
        '' as kind,
        0 as total,
        {{ at_most }} + 1 as place
    from (
        select source as person_key from found
        union distinct
        select target as person_key from found
    ) as ends
{% endif %}
order by place, source
