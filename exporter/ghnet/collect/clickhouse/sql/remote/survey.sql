-- Of some types of event: the table's counts by hour, and each spelling of the names with its counts by month.
-- Outside the period, a month's hours are counted together under the first of them.
select toJSONString(tuple('', groupArray(tuple(start_hour, event_count, thread_count)))) as line
from (
    select
        intDiv(toUInt32(min(file_time)), 3600) as start_hour,
        count() as event_count,
        countIf(event_type in {thread_types:Array(String)}) as thread_count
    from github_events
    where event_type in {types:Array(String)}
    group by multiIf(
        toUInt32(file_time) < {first_hour:UInt32} * 3600, toYYYYMM(file_time, 'UTC'),
        toUInt32(file_time) > {last_hour:UInt32} * 3600, toYYYYMM(file_time, 'UTC') + 1000000,
        toUInt32(file_time)
    )
)
union all
select toJSONString(tuple(toString(repo_name), groupArray(counts))) as line
from (
    select
        repo_name,
        tuple(
            intDiv(toUInt32(min(file_time)), 3600),
            intDiv(toUInt32(max(file_time)), 3600),
            count(),
            uniqExact(intDiv(toUInt32(file_time), 86400)),
            minIf(number, action = 'opened'),
            maxIf(number, action = 'opened')
        ) as counts
    from github_events
    where
        event_type in {types:Array(String)}
        -- An exact spelling is found through the table's order. A name in any case takes a scan.
        and (repo_name in {spellings:Array(String)} or ({scans:Bool} and lower(repo_name) in {names:Array(String)}))
    group by repo_name, toYYYYMM(file_time, 'UTC')
)
group by repo_name
