update landing_receipts
set
    stamp = null,
    events_kept = (
        select count(*) from landing_events
        where landing_events.file_key = landing_receipts.file_key
    )
where file_key in {{ values_of(old_keys) }}
