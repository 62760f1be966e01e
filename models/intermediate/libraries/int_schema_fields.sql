{{ config(materialized='view') }}

with classes as (
    select distinct
        revisions.file_key,
        found.*
    from {{ ref('stg_git__revisions') }} as revisions
    inner join {{ ref('int_java_classes') }} as found on revisions.blob_sha = found.blob_sha
),

-- A class that is stored in any revision counts in all, so that gaining an annotation does not add every field.
ever_stored as (
    select * from classes
    qualify
        max(is_stored) over (partition by file_key, class_name)
        or max(is_stored) over (partition by file_key, slot)
)

select
    ever_stored.file_key,
    ever_stored.slot,
    ever_stored.is_stored,
    declared.*
from ever_stored
inner join {{ ref('int_java_fields') }} as declared
    on ever_stored.blob_sha = declared.blob_sha and ever_stored.class_name = declared.class_name
