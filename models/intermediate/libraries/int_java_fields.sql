with annotated as (
    select
        blob_sha,
        class_name,
        field_name,
        string_agg(spelled, '␞' order by spelled) as annotations
    from {{ ref('int_java_annotations') }}
    where target = 'field'
    group by blob_sha, class_name, field_name
)

-- A static field is not stored with an object.
select
    declared.blob_sha,
    declared.class_name,
    declared.field_name,
    declared.position,
    declared.field_type,
    coalesce(annotated.annotations, '') as annotations,
    coalesce(declared.initializer, '') as initializer,
    declared.visibility
from {{ source('git', 'fields') }} as declared
left join annotated
    on
        declared.blob_sha = annotated.blob_sha
        and declared.class_name = annotated.class_name
        and declared.field_name = annotated.field_name
where not declared.is_static
qualify row_number() over (
    partition by declared.blob_sha, declared.class_name, declared.field_name order by declared.position
) = 1
