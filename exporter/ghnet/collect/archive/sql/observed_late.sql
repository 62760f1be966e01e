-- A row if the hourly files of the period's last day go by the time of observation.
with counts as (
    select
        sum(case when hours.hour_at < receipts.named_hour then hours.events_read else 0 end) as late_events,
        sum(hours.events_read) as events_read
    from landing_receipts as receipts
    inner join landing_file_hours as hours on receipts.file_key = hours.file_key
    where cast(receipts.named_hour as date) = {{ last_day }}
)

select late_events from counts
where {{ goes_by_observation('late_events', 'events_read') }}
