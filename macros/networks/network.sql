{#
  A select: one `result` of some networks over time. The `wave_*` marts, the export and the explorer all call this.

  Each result has the columns of the `key`, and these:

    links         rule, wave and the columns of `tie_acts`, for each act that makes a tie
    weights       rule, wave, source_key, target_key, weight
    ties          the same, with the weight and the artifacts of each context
    nodes         node_key, wave, and what the node is and did
    contributors  node_key, wave, contributions, is_newcomer and is_core, for all who contributed
    roles         node_key, wave and is_core, for all who have a role by the option `core`
    verdicts      rule, wave, is_gap, caveats and the counts that they rest on
    turnover      rule, wave, its size and how it differs from the wave before
    work          wave, and the measures that no rule of ties affects
    backlog       wave, context, and the columns of `thread_months`
    first_authors wave, and the columns of `wave_first_authors`
    ties_within   rule, wave, and the shares of its ties that are within an organisation and whose organisations are known
    file_pairs    wave, source_key, target_key, files, thread_wave. It needs the ties `thread` and `file`
    congruence    wave, congruence, congruence_pairs. It needs those too
    signs         node_key and wave, for each wave in which a node has a tie or does anything
    wave_days     each row of the `waves` once for each of its days, without the `key`
    memberships   group_key, window_number and member_key, for each thread, file or person that joins its members in pairs
    groups        the same, with the number of `members` in the place of their keys
    hub_files     file_key, place, is_hub and its ties, for the files that carry most ties. It needs the ties `file`

  In cumulative waves, `weights` and `ties` hold what each wave adds.
#}
{% macro network(result) -%}
    {%- set net = network_options(kwargs) -%}
    {%- if result == 'links' -%}{%- set last = network_links(net) -%}
    {%- elif result == 'weights' -%}{%- set last = network_weights(net) -%}
    {%- elif result == 'ties' -%}{%- set last = network_ties(net) -%}
    {%- elif result == 'nodes' -%}{%- set last = network_nodes(net) -%}
    {%- elif result == 'contributors' -%}{%- set last = network_contributors(net) -%}
    {%- elif result == 'roles' -%}{%- set last = network_roles(net) -%}
    {%- elif result == 'verdicts' -%}{%- set last = network_verdicts(net) -%}
    {%- elif result == 'turnover' -%}{%- set last = network_turnover(net) -%}
    {%- elif result == 'work' -%}{%- set last = network_work(net) -%}
    {%- elif result == 'backlog' -%}{%- set last = network_backlog(net) -%}
    {%- elif result == 'first_authors' -%}{%- set last = network_first_authors(net) -%}
    {%- elif result == 'ties_within' -%}{%- set last = network_ties_within(net) -%}
    {%- elif result == 'file_pairs' -%}{%- set last = network_file_pairs(net) -%}
    {%- elif result == 'congruence' -%}{%- set last = network_congruence(net) -%}
    {%- elif result == 'signs' -%}{%- set last = network_signs(net) -%}
    {%- elif result == 'memberships' -%}{%- set last = network_memberships(net) -%}
    {%- elif result == 'wave_days' -%}{%- set last = network_wave_days(net) -%}
    {%- elif result == 'groups' -%}{%- set last = network_groups(net) -%}
    {%- elif result == 'hub_files' -%}{%- set last = network_hub_files(net) -%}
    {%- else -%}{{ exceptions.raise_compiler_error('A network has no result called ' ~ result ~ '.') }}
    {%- endif -%}
{% for name, sql in net.steps.items() %}{{ 'with ' if loop.first }}{{ name }} as (
    {{ sql }}
){{ ',' if not loop.last }}

{% endfor -%}
select * from {{ last }}
{%- endmacro %}


{#
  The keywords of `network`, with their defaults, and what follows from them.

    waves     A relation with `schedule_key`, `wave`, `first_hour`, `last_hour` and `is_cut_short`, as the mart `waves`.
              The waves of a schedule are numbered without a break, and each has the acts of all the days that it touches.
              They may overlap, but no day may lie between two of them.
    networks  A relation with a row for each network and repository in it: the `key`, `repository_key`, `schedule_key`.
    key       The columns that tell networks apart. If `rule` is one, each rule has a network of its own.
    shared    Those of the `ties` whose shape is `shared` in `tie_rules`. Naming them makes the query shorter and quicker.
    within    `repository_keys`, `first_day` and `last_day` around all the networks, so that no more is scanned.
    affiliations  A relation to take the place of that mart.
    kept      For a step such as `links`, a table that holds its rows already.

  The others are the options of `ghnet export` of the same names.
#}
{% macro network_options(given) -%}
    {%- set net = {
        'waves': none, 'networks': none, 'key': ['repository_key', 'unit', 'rule'],
        'ties': ['author'], 'nodes': 'developers', 'kinds': none, 'leave_out': none, 'min_waves': 1,
        'directed': false, 'cumulative': false, 'bots': false, 'active_only': false, 'core': 'contributions',
        'affiliations': none, 'shared': none, 'within': none, 'kept': {},
    } -%}
    {%- for name in given if name not in net -%}
        {{ exceptions.raise_compiler_error('A network has no option called ' ~ name ~ '.') }}
    {%- endfor -%}
    {%- do net.update(given) -%}
    {%- set is_of_people, kinds = net.nodes in ('developers', 'organisations'), net.kinds or [] -%}
    {%- set is_projection = net.nodes in ('artifacts', 'repositories') -%}
    {%- set by_rule = 'rule' in net.key -%}
    {%- set sources = net.ties if is_of_people else kinds or ['acts'] -%}
    {%- do net.update(
        steps={},
        is_of_people=is_of_people,
        is_projection=is_projection,
        is_symmetric=not net.directed and net.nodes != 'both',
        is_by_rule=by_rule,
        is_layered=net.ties | length > 1 and not by_rule,
        layer_key=net.key if by_rule else net.key + ['rule'],
        act_kinds=kinds | reject('==', 'file') | list,
        uses_events=sources | reject('in', ['file', 'line']) | list != [],
        uses_history='file' in sources or 'line' in sources,
        has_weights='line' in sources,
        has_direct_ties=not is_projection and net.shared != net.ties,
        has_shared_ties=is_projection or (is_of_people and net.shared != []),
    ) -%}
    {{ return(net) }}
{%- endmacro %}


{# Adds the caller's select to the query, once, after the steps that it reads. Gives the name to read it by. #}
{% macro network_step(net, name) -%}
    {%- if name not in net.steps and name not in net.kept -%}
        {%- set sql = caller() | trim -%}
        {%- do net.steps.update({name: sql}) -%}
    {%- endif -%}
    {{- net.kept.get(name, name) -}}
{%- endmacro %}


{# Columns for a select list or a `group by`, each with the name of its relation if one is given. #}
{% macro columns_of(names, relation=none) -%}
    {%- for name in names -%}{{ relation ~ '.' if relation }}{{ name }}{{ ', ' if not loop.last }}{%- endfor -%}
{%- endmacro %}


{% macro network_members(net) -%}{%- call network_step(net, 'members') %}
    {%- if net.is_by_rule %}
    select * from {{ net.networks or ref('networks') }} as networks
    where {{ is_among('rule', net.ties) }}
    {%- else %}
    {{ select_of(net.networks or ref('networks')) }}
    {%- endif %}
{% endcall -%}{%- endmacro %}


{% macro network_schedules(net) -%}{%- call network_step(net, 'schedules') %}
    {{ select_of(net.waves or ref('waves')) }}
{% endcall -%}{%- endmacro %}


{# A subquery is not wrapped in another, since BigQuery counts each at every reference. #}
{% macro select_of(relation) -%}
    {{ 'select * from ' if not (relation | string).startswith('(') }}{{ relation }}
{%- endmacro %}


{% macro network_wave_days(net) -%}{%- call network_step(net, 'wave_days') %}
    {{ days_of_waves(network_schedules(net)) }}
{% endcall -%}{%- endmacro %}


{# One row per network and wave. #}
{% macro network_waves(net) -%}{%- call network_step(net, 'network_waves') %}
    select
        {{ columns_of(net.key, 'networks') }},
        waves.wave,
        {{ day_of_hour('waves.first_hour') }} as first_day,
        {{ day_of_hour('waves.last_hour') }} as last_day
    from (
        select distinct {{ columns_of((net.key + ['schedule_key']) | unique | list) }} from {{ network_members(net) }}
    ) as networks
    inner join {{ network_schedules(net) }} as waves on networks.schedule_key = waves.schedule_key
{% endcall -%}{%- endmacro %}


{#
  One row per rule, with what its ties rest on. Several rules in one network also have `all`, which any of them makes.
  A network that is not of people alone has just `author`.
#}
{% macro network_layers(net) -%}{%- call network_step(net, 'layers') %}
    select
        rule,
        shape = 'directed' as has_direction,
        {{ "origin = 'events'" if net.is_of_people else net.uses_events }} as uses_events,
        {{ "origin = 'history'" if net.is_of_people else net.uses_history }} as uses_history,
        rule = 'reply' as uses_replies
    from {{ ref('tie_rules') }}
    where {{ is_among('rule', net.ties) }}
    {%- if net.is_layered %}
    union all
    select 'all', false, {{ net.uses_events }}, {{ net.uses_history }}, {{ 'reply' in net.ties }}
    {%- endif %}
{% endcall -%}{%- endmacro %}


{# To follow a relation that has the `key`: joins each of its rows to the `layers` of its network. #}
{% macro join_layers(net, relation) -%}
    {%- if net.is_by_rule -%}
        inner join {{ network_layers(net) }} as layers on {{ relation }}.rule = layers.rule
    {%- else -%}
        cross join {{ network_layers(net) }} as layers
    {%- endif -%}
{%- endmacro %}


{#
  A select: the rows of `source` that meet the `conditions`, in each network and `wave` that has their repository and `time`.
  With `all_time`, what is earlier than a network's waves is in the wave before its first, and likewise what is later.
  With `has_rule`, the rows have a `rule`, and are only in the networks of that rule.
#}
{% macro in_waves(net, source, conditions=[], time='occurred_at', all_time=false, has_rule=false) -%}
    {%- set own = ['repository_key', 'rule'] if has_rule and net.is_by_rule else ['repository_key'] -%}
    {%- set day = 'cast(dated.' ~ time ~ ' as date)' -%}
    select
        dated.*,
        {%- for column in net.key if column not in own %}
        members.{{ column }},
        {%- endfor %}
        {%- if all_time %}
        {{ day }} < spans.first_day as is_earlier,
        {{ day }} > spans.last_day as is_later,
        case
            when {{ day }} < spans.first_day then spans.first_wave - 1
            when {{ day }} > spans.last_day then spans.last_wave + 1
            else wave_days.wave
        end as wave
        {%- else %}
        wave_days.wave
        {%- endif %}
    from {{ source }} as dated
    inner join {{ network_members(net) }} as members on {{ same_keys('dated', 'members', own) }}
    {%- if all_time %}
    inner join {{ network_spans(net) }} as spans on members.schedule_key = spans.schedule_key
    {%- endif %}
    {{ 'left' if all_time else 'inner' }} join {{ network_wave_days(net) }} as wave_days
        on members.schedule_key = wave_days.schedule_key and {{ day }} = wave_days.day
    where
        {{ conditions | join('\n        and ') or 'true' }}
        {%- if net.within %}
        and dated.repository_key in {{ values_of(net.within.repository_keys) }}
        {%- if not all_time %}
        and {{ day }} between {{ net.within.first_day }} and {{ net.within.last_day }}
        {%- endif %}
        {%- endif %}
{%- endmacro %}


{% macro network_spans(net) -%}{%- call network_step(net, 'spans') %}
    select
        schedule_key,
        min(wave) as first_wave,
        max(wave) as last_wave,
        {{ day_of_hour('min(first_hour)') }} as first_day,
        {{ day_of_hour('max(last_hour)') }} as last_day
    from {{ network_schedules(net) }}
    group by schedule_key
{% endcall -%}{%- endmacro %}


{# The rules of ties that the marts have. #}
{% macro rule_names() -%}
    {{ return(['author', 'reply', 'thread', 'file', 'line']) }}
{%- endmacro %}
