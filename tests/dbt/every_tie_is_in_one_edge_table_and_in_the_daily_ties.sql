with counts as (
    select
        (
            select count(*) from {{ ref('interactions') }}
            where outcome = 'tie' and repository_key is not null
        ) as in_interactions,
        {% for context in ['commit', 'issue', 'pull_request'] %}
            (
                select count(*) from {{ ref(context ~ '_edges') }}
                where repository_key is not null
            ){{ ' +' if not loop.last }}
        {% endfor %} as in_edge_tables,
        (
            select coalesce(sum(weight), 0) from {{ ref('daily_ties') }}
            where not is_bot
        ) as in_daily_ties
)

select * from counts
where in_interactions != in_edge_tables or in_interactions != in_daily_ties
