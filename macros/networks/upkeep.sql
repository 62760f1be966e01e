{# The steps of `network` that say how a project keeps up with its threads and its newcomers. The waves must not overlap. #}

{# One row per network, wave and context. A thread counts once as opened, and once as closed: at its last close. #}
{% macro network_backlog(net) -%}{%- call network_step(net, 'backlog') %}
    {%- set network = columns_of(net.key) %}
    select
        {{ columns_of(net.key, 'known') }},
        known.wave,
        moved.context,
        {%- for name in ['opened', 'closed'] %}
        case when known.is_work_known then cast(moved.{{ name }} as int64) end as {{ name }},
        {%- endfor %}
        case
            when known.is_work_known and moved.context = 'pull_request' and moved.closed_somehow = 0
                then cast(moved.landed as int64)
        end as landed,
        case
            when known.is_work_known and coalesce(doubts.doubtful_from > waves.last_day, true)
                then cast(moved.open_at_end as int64)
        end as open_at_end,
        case when known.is_work_known and (moved.judged > 0 or moved.opened = 0) then cast(moved.unanswered as int64) end
            as unanswered
    from {{ network_coverage(net, 'events') }} as known
    inner join {{ network_waves(net) }} as waves on {{ same_keys('known', 'waves', net.key + ['wave']) }}
    inner join (
        select
            {{ network }},
            wave,
            context,
            {%- for name in ['opened', 'closed', 'landed', 'closed_somehow', 'judged', 'unanswered'] %}
            sum({{ name }}) as {{ name }},
            {%- endfor %}
            sum(sum(growth)) over (partition by {{ network }}, context order by wave) as open_at_end
        from {{ network_thread_moves(net) }}
        group by {{ network }}, wave, context
    ) as moved on {{ same_keys('known', 'moved', net.key + ['wave']) }}
    left join {{ network_backlog_doubts(net) }} as doubts on {{ same_keys('moved', 'doubts', net.key + ['context']) }}
{% endcall -%}{%- endmacro %}


{% macro network_peoples_threads(net) -%}{%- call network_step(net, 'peoples_threads') %}
    select
        threads.repository_key,
        threads.context,
        threads.opened_at,
        threads.closed_at,
        coalesce(threads.is_landed, threads.is_merged) as has_landed,
        waits.is_unanswered
    from {{ ref('threads') }} as threads
    left join {{ ref('people') }} as authors on threads.author_key = authors.person_key
    left join {{ ref('thread_waits') }} as waits on threads.artifact_key = waits.artifact_key and waits.wait = 'first_response'
    where not coalesce(authors.is_bot, false)
{% endcall -%}{%- endmacro %}


{# A row for each opening and each close, and one of zeros for each wave. A thread without an opening is in no backlog. #}
{% macro network_thread_moves(net) -%}{%- call network_step(net, 'thread_moves') %}
    {%- set threads, network = network_peoples_threads(net), columns_of(net.key) %}
    select
        {{ network }}, wave, context, 1 as opened, 0 as closed, 1 as growth, 0 as landed, 0 as closed_somehow,
        if(is_unanswered is null, 0, 1) as judged, if(is_unanswered, 1, 0) as unanswered
    from ({{ in_waves(net, threads, ['dated.opened_at is not null'], 'opened_at', all_time=true) }}) as openings
    union all
    select
        {{ network }}, wave, context, 0, 1, if(opened_at is null, 0, -1), if(has_landed, 1, 0), if(has_landed is null, 1, 0), 0, 0
    from ({{ in_waves(net, threads, ['dated.closed_at is not null'], 'closed_at', all_time=true) }}) as closes
    union all
    select {{ network }}, wave, context, 0, 0, 0, 0, 0, 0, 0
    from {{ network_waves(net) }}
    cross join {{ array_rows(['issue', 'pull_request'], 'context') }}
{% endcall -%}{%- endmacro %}


{# The first month whose gap may hide the close of a thread that still seems open. #}
{% macro network_backlog_doubts(net) -%}{%- call network_step(net, 'backlog_doubts') %}
    select {{ columns_of(net.key, 'members') }}, unclosed.context, min(months.wave_start) as doubtful_from
    from (
        select repository_key, context, cast(min(opened_at) as date) as first_day
        from {{ network_peoples_threads(net) }}
        where closed_at is null
        group by repository_key, context
    ) as unclosed
    inner join {{ network_members(net) }} as members on unclosed.repository_key = members.repository_key
    inner join {{ ref('repositories') }} as repositories on unclosed.repository_key = repositories.repository_key
    inner join {{ ref('wave_coverage') }} as months on repositories.coverage_key = months.coverage_key
    where months.unit = 'month' and months.is_gap and months.wave >= {{ wave_number('month', 'unclosed.first_day') }}
    group by {{ columns_of(net.key, 'members') }}, unclosed.context
{% endcall -%}{%- endmacro %}


{#
  One row per network and wave, of those who opened their first thread in it. Each share is of those who were watched for
  its whole time, whatever became of them, so that recent waves look no worse. It needs half of them to have been.
#}
{% macro network_first_authors(net) -%}{%- call network_step(net, 'first_authors') %}
    {%- set days_to_answer, days_to_return = 7, 90 %}
    {%- set firsts -%}(
        select
            careers.repository_key,
            careers.first_thread_at,
            {{ epoch_seconds('threads.watched_until') }} - {{ epoch_seconds('threads.opened_at') }} >= {{ days_to_answer }} * 86400
                as is_watched_for_answer,
            careers.hours_to_first_response <= {{ days_to_answer }} * 24 as has_answer,
            {{ epoch_seconds('careers.observed_until') }} - {{ epoch_seconds('threads.opened_at') }} >= {{ days_to_return }} * 86400
            and (careers.has_returned or careers.days_to_return >= {{ days_to_return }}) as is_watched_for_return,
            careers.has_returned and careers.days_to_return <= {{ days_to_return }} as has_return
        from {{ ref('careers') }} as careers
        inner join {{ ref('threads') }} as threads
            on careers.repository_key = threads.repository_key and careers.first_thread_number = threads.number
    ){%- endset %}
    select
        {{ columns_of(net.key, 'known') }},
        known.wave,
        case when known.are_newcomers_known then coalesce(counted.authors, 0) end as first_authors,
        {%- for event, share in [('answer', 'answered_share'), ('return', 'returned_share')] %}
        case when known.are_newcomers_known then coalesce(counted.watched_for_{{ event }}, 0) end as watched_for_{{ event }},
        case
            when known.are_newcomers_known and 2 * counted.watched_for_{{ event }} >= counted.authors
                then counted.with_{{ event }} / counted.watched_for_{{ event }}
        end as {{ share }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ network_coverage(net, 'events') }} as known
    left join (
        select
            {{ columns_of(net.key) }},
            wave,
            {%- for event in ['answer', 'return'] %}
            count(case when is_watched_for_{{ event }} then 1 end) as watched_for_{{ event }},
            count(case when is_watched_for_{{ event }} and has_{{ event }} then 1 end) as with_{{ event }},
            {%- endfor %}
            count(*) as authors
        from ({{ in_waves(net, firsts, time='first_thread_at') }}) as openings
        group by {{ columns_of(net.key) }}, wave
    ) as counted on {{ same_keys('known', 'counted', net.key + ['wave']) }}
{% endcall -%}{%- endmacro %}
