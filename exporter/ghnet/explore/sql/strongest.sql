-- `ties` stands for a view's query. The kinds take turns, since their weights cannot be compared.
with numbered as (
    select
        source,
        target,
        weight,
        kind,
        count(*) over () as total,
        row_number() over (partition by kind order by weight desc, source asc, target asc) as turn
    from ties
)

select * from numbered
order by turn, kind
limit @count
