{{ config(materialized='view') }}

with files as (
    select * from {{ ref('library_files') }}
),

annotations as (
    select * from {{ ref('int_java_annotations') }}
)

select
    files.file_key,
    annotations.annotation,
    count(*) as uses
from files
inner join annotations on files.blob_sha = annotations.blob_sha
group by files.file_key, annotations.annotation
