{%- set traits = ['is_objectify', 'is_morphia', 'is_entity', 'has_embedded', 'has_lifecycle', 'has_migration'] %}

with revisions as (
    select * from {{ ref('file_revisions') }}
),

totals as (
    select
        file_key,
        cast(countif(state in ('unparsed', 'too_large')) as int64) as unparsed_count,
        {% for trait in traits %}
            coalesce({{ dbt.bool_or(trait) }}, false) as {{ trait }},
        {% endfor %}
        count(*) as revision_count
    from revisions
    group by file_key
),

-- The revision at the head need not be the file's last one, because a merge may have discarded a later one.
latest as (
    select
        *,
        first_value(case when state in ('parsed', 'text') then blob_sha end) over (
            partition by file_key order by state in ('parsed', 'text') desc, is_at_head desc, revision desc
        ) as read_blob_sha
    from revisions
    qualify row_number() over (partition by file_key order by is_at_head desc, revision desc) = 1
)

select
    latest.file_key,
    latest.project_key,
    latest.repository,
    latest.path,
    latest.commit_sha,
    latest.read_blob_sha as blob_sha,
    latest.is_at_head,
    {% for trait in traits %}
        totals.{{ trait }},
    {% endfor %}
    totals.revision_count,
    totals.unparsed_count
from latest
inner join totals on latest.file_key = totals.file_key
