with reads as (
    select * from {{ source('clickhouse', 'reads') }}
),

-- The user has taken back a former name that these looked for, so they may hold another repository's events.
withdrawn as (
    select distinct reads.read_key from reads
    left join {{ source('workspace', 'former_names') }} as formers on reads.name = formers.name_key
    where reads.is_given and formers.name_key is null
)

select reads.* from reads
left join withdrawn on reads.read_key = withdrawn.read_key
where withdrawn.read_key is null
