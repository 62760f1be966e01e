with classes as (
    select
        *,
        first_value(class_name) over (
            partition by blob_sha order by strpos(class_name, '.') > 0, visibility != 'public', position
        ) as main_class
    from {{ source('git', 'classes') }}
    qualify row_number() over (partition by blob_sha, class_name order by position) = 1
),

annotated as (
    select distinct
        blob_sha,
        class_name
    from {{ ref('int_java_annotations') }}
    where library is not null
),

-- A mapper also stores a class that has no annotation, if a stored field holds it.
held as (
    select distinct
        classes.blob_sha,
        classes.class_name
    from {{ ref('int_java_fields') }} as holders
    inner join annotated on holders.blob_sha = annotated.blob_sha and holders.class_name = annotated.class_name
    inner join classes on holders.blob_sha = classes.blob_sha
    where
        classes.class_name != classes.main_class
        and not {{ regexp_like('holders.annotations', '@(Ignore|Transient)\\b') }}
        and strpos(
            ' ' || {{ rewritten('holders.field_type', [('[^\\w$]', ' ')]) }} || ' ',
            ' ' || {{ regexp_group('classes.class_name', '([^.]+)$') }} || ' '
        ) > 0
)

select
    classes.blob_sha,
    classes.class_name,
    classes.main_class,
    -- What the class is to its file, which outlasts a change of the file's and the class's name.
    case
        when starts_with(classes.class_name || '.', classes.main_class || '.')
            then '*' || substr(classes.class_name, length(classes.main_class) + 1)
        else classes.class_name
    end as slot,
    classes.kind in ('class', 'record') and coalesce(annotated.blob_sha, held.blob_sha) is not null as is_stored
from classes
left join annotated on classes.blob_sha = annotated.blob_sha and classes.class_name = annotated.class_name
left join held on classes.blob_sha = held.blob_sha and classes.class_name = held.class_name
