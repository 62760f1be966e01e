with found as (
    {{ part('explore/sql/' ~ view.value) }}
),

-- The kinds take turns, since their weights cannot be compared.
numbered as (
    select
        source,
        target,
        weight,
        kind,
        count(*) over () as total,
        row_number() over (partition by kind order by weight desc, source asc, target asc) as turn
    from found
)

select * from numbered
order by turn, kind
limit {{ count }}
