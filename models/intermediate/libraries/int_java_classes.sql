with classes as (
    select
        *,
        first_value(class_name) over (
            partition by blob_sha order by strpos(class_name, '.') > 0, visibility != 'public', position
        ) as main_class
    from {{ source('git', 'classes') }}
    qualify row_number() over (partition by blob_sha, class_name order by position) = 1
),

held_classes as (
    select distinct
        holders.blob_sha,
        holders.class_name as holder,
        classes.class_name
    from {{ ref('int_java_fields') }} as holders
    inner join classes on holders.blob_sha = classes.blob_sha
    where
        classes.class_name != classes.main_class
        and not {{ regexp_like('holders.annotations', '@(Ignore|Transient)\\b') }}
        and strpos(
            ' ' || {{ regexp_replace_each('holders.field_type', [('[^\\w$]', ' ')]) }} || ' ',
            ' ' || {{ regexp_group('classes.class_name', '([^.]+)$') }} || ' '
        ) > 0
),

-- A mapper also stores a class that has no annotation, if a stored field holds it.
{% for depth in range(1, 5) %}
    stored_{{ depth }} as (
        {% if depth == 1 %}
            select distinct
                blob_sha,
                class_name
            from {{ ref('int_java_annotations') }}
            where library is not null
        {% else %}
            select
                above.blob_sha,
                above.class_name
            from stored_{{ depth - 1 }} as above
            union distinct
            select
                held_classes.blob_sha,
                held_classes.class_name
            from stored_{{ depth - 1 }} as above
            inner join held_classes on above.blob_sha = held_classes.blob_sha and above.class_name = held_classes.holder
        {% endif %}
    ),
{% endfor %}

stored_classes as (
    select * from stored_4
)

select
    classes.blob_sha,
    classes.class_name,
    classes.main_class,
    -- A slot names a class by its place in the file, with `*` for the main class. It stays the same when the file and
    -- its main class are renamed.
    case
        when starts_with(classes.class_name || '.', classes.main_class || '.')
            then '*' || substr(classes.class_name, length(classes.main_class) + 1)
        else classes.class_name
    end as slot,
    classes.kind in ('class', 'record') and stored_classes.blob_sha is not null as is_stored
from classes
left join stored_classes
    on classes.blob_sha = stored_classes.blob_sha and classes.class_name = stored_classes.class_name
