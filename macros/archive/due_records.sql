{#
    A select for an `incremental_by_hour` model: the archive's records of the hours that are due, or of all hours.

    Most events are pushes, stars, and new or deleted branches, which say a few things and name everyone by id. Such a
    record `is_plain` unless another of its hour has its event id. It needs no rule about eras, names or copies.
#}
{% macro due_records() %}
    {%- set due, hours, hour = model.get('due'), ref('stg_gharchive__hours'), hour_number('held.occurred_at') -%}
    {%- set of_due_hours -%}
        from {{ ref('archive_events') }} as held
        left join {{ due.hours if due else hours }} as hours on {{ hour }} = hours.hour_number
        {%- if due %}
        where
            hours.is_due
            and held.occurred_at >= {{ from_epoch_seconds('cast(' ~ due.first * 3600 ~ ' as int64)') }}
            and held.occurred_at < {{ from_epoch_seconds('cast(' ~ (due.last + 1) * 3600 ~ ' as int64)') }}
        {%- endif %}
    {%- endset -%}
    select
        records.*,
        coalesce(
            records.event_type in ('PushEvent', 'WatchEvent', 'CreateEvent', 'DeleteEvent')
            and records.other is null and repeated.event_id is null and records.event_id != ''
            and records.actor_id is not null and lower(records.actor_login) not in ('', 'ghost')
            and records.repo_id is not null and records.repo_name like '_%/_%'
            and (
                records.payload in (
                    '{}', '{"action":"started"}', '{"ref_type":"branch"}', '{"ref_type":"tag"}', '{"ref_type":"repository"}'
                )
                or {{ regexp_like('records.payload', '^[{]"head":"[0-9a-f]*"(,"size":"?[0-9]+"?)?[}]$') }}
            ),
            false
        ) as is_plain
    from (select held.*, hours.hour_version, {{ hour }} as held_hour {{ of_due_hours }}) as records
    left join (
        select held.event_id, {{ hour }} as held_hour {{ of_due_hours }}
        group by held.event_id, held_hour
        having count(*) > 1
    ) as repeated on records.event_id = repeated.event_id and records.held_hour = repeated.held_hour
{% endmacro %}
