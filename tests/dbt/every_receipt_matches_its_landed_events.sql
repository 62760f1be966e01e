with landed as (
    select
        file_key,
        count(*) as events_landed
    from {{ source('gharchive', 'events') }}
    group by file_key
)

select coalesce(receipts.file_key, landed.file_key) as file_key
from {{ source('gharchive', 'receipts') }} as receipts
full outer join landed on receipts.file_key = landed.file_key
where coalesce(receipts.events_kept, -1) != coalesce(landed.events_landed, 0)
