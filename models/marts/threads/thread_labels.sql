{{ config(cluster_by=['repository_key']) }}

with listed as (
    select
        facts.thread_key,
        {{ json_text('listed_label', 'name') }} as label
    from {{ ref('int_thread_facts') }} as facts
    cross join {{ json_items('facts.labels', '', 'listed_label') }}
    where facts.labels != '[]'
)

select distinct
    threads.artifact_key,
    threads.repository_key,
    threads.repository,
    threads.number,
    listed.label
from listed
inner join {{ ref('threads') }} as threads on listed.thread_key = threads.artifact_key
where listed.label is not null
