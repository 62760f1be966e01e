{#
    Every run records in `landing_state` what it built each model and seed from, as a list of fingerprints: of its own
    code, of the code upstream and of the landed data. ghnet takes a model for fresh while all of them still hold.
    A record is deleted before its model is touched and written after the run, so a run that is cut off leaves none.
#}

{# The ids of the nodes that are built where ghnet reads them, which is beside the landing tables. #}
{% macro recorded_nodes() %}
    {%- set place, found = landing_relation('landing_state'), [] -%}
    {%- for node in own_nodes() if (node.database, node.schema, node.alias) == (place.database, place.schema, node.name) -%}
        {%- do found.append(node.unique_id) -%}
    {%- endfor -%}
    {{ return(found) }}
{% endmacro %}


{# Also notes the inputs now, so that what is loaded during the run does not count as built. #}
{% macro forget_builds(selected) %}
    {%- set state, recorded = landing_relation('landing_state'), recorded_nodes() -%}
    {%- set records, forgotten, older = {}, [], [] -%}
    {%- for name, value in run_query('select name, value from ' ~ state).rows -%}
        {%- if name.startswith('built:') -%}
            {%- do records.update({name: (value or '') | string}) -%}
        {%- elif name.endswith('built_from') -%}
            {%- do older.append(name) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- for node in selected if node.unique_id in recorded -%}
        {%- do forgotten.append('built:' ~ node.name) -%}
    {%- endfor -%}
    {#- An earlier version of ghnet has built here since, and it did not keep these records in step. -#}
    {%- if older -%}{%- do forgotten.extend(older + records | list) -%}{%- endif -%}
    {%- set earlier = {} if older else records.copy() -%}
    {%- for name in forgotten -%}{%- do records.pop(name, none) -%}{%- endfor -%}
    {%- do run_query("delete from " ~ state ~ " where name in ('" ~ forgotten | join("', '") ~ "')") -%}

    {%- do create_archive_table(landing_relation('archive_extract')) -%}
    {%- do create_input_fingerprints() -%}
    {#- `graph` is the one object that lasts from hook to hook. -#}
    {%- do graph.update(ghnet_run={'records': records, 'earlier': earlier, 'inputs': input_fingerprints()}) -%}
{% endmacro %}


{# The on-run-end hook. #}
{% macro record_builds(results) %}
    {%- set run = graph.get('ghnet_run') if execute else none -%}
    {#- With these options a model is built from some of its inputs' rows, or from another schema's. -#}
    {%- set is_partial = invocation_args_dict.get('empty') or invocation_args_dict.get('sample')
        or invocation_args_dict.get('defer') -%}
    {%- if run and not is_partial -%}
        {%- do run.update(macros=macros_fingerprint(), passed_on={}) -%}
        {%- set recorded, new = recorded_nodes(), {} -%}
        {%- do run.update(recorded=recorded) -%}
        {#- Results are in the order of building, so a parent's record is there before its children need it. -#}
        {%- for result in results if result.status == 'success' and result.node.unique_id in recorded -%}
            {%- set node = graph.nodes[result.node.unique_id] -%}
            {%- set record = {'built:' ~ node.name: built_from(node, run) | join(' ')} -%}
            {%- do run.records.update(record) -%}
            {%- do new.update(record) -%}
        {%- endfor -%}
        {#- An ephemeral model is never built. Its fingerprint is in the records of the models that include it. -#}
        {%- for node in own_nodes() if node.config.materialized == 'ephemeral' and 'built:' ~ node.name not in run.records -%}
            {%- do new.update({'built:' ~ node.name: ''}) -%}
        {%- endfor -%}
        {%- if new -%}
            {%- call statement('record_builds', auto_begin=false) -%}
                insert into {{ landing_relation('landing_state') }} (name, value) values
                {%- for name, value in new.items() %}
                    ('{{ name }}', '{{ value }}'){{ ',' if not loop.last }}
                {%- endfor -%}
            {%- endcall -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}


{# Whether the node's last build finished, and ran on the code that the node and all upstream of it have now. #}
{% macro was_built_by_this_code(node) %}
    {%- set record = graph.get('ghnet_run', {}).get('earlier', {}).get('built:' ~ node.name) -%}
    {%- if not record or node.unique_id not in recorded_nodes() -%}{{ return(false) }}{%- endif -%}
    {%- set current = [macros_fingerprint()] -%}
    {%- for own in own_nodes() -%}{%- do current.append(node_fingerprint(own)) -%}{%- endfor -%}
    {%- for fingerprint in record.split() if '=' not in fingerprint and fingerprint not in current -%}
        {{ return(false) }}
    {%- endfor -%}
    {{ return(true) }}
{% endmacro %}


{# A view shows its inputs as they are when it is read, so new data cannot make it stale. #}
{% macro follows_its_inputs(node) %}
    {{ return(node.config.materialized in ('view', 'ephemeral', 'incremental_by_day')) }}
{% endmacro %}


{# The fingerprints of a node that has just been built. #}
{% macro built_from(node, run) %}
    {%- set found = [node_fingerprint(node)] + ([run.macros] if node.resource_type == 'model' else []) -%}
    {%- set has_data = not follows_its_inputs(node) -%}
    {%- for parent in node.depends_on.get('nodes', []) -%}
        {%- for fingerprint in passed_on_by(parent, run) if has_data or '=' not in fingerprint -%}
            {%- do found.append(fingerprint) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(found | unique | sort) }}
{% endmacro %}


{# The fingerprints that a model takes over by reading this node or source. `unknown` never holds. #}
{% macro passed_on_by(id, run) %}
    {%- if id not in run.passed_on -%}
        {%- set node, found = graph.nodes.get(id), [] -%}
        {%- if id.startswith('source.ghnet.') -%}
            {%- do found.extend(fingerprints_of_input(graph.sources[id].identifier, run)) -%}
        {%- elif id not in run.recorded -%}
            {%- do found.append('unknown') -%}
        {%- else -%}
            {%- if node.config.materialized == 'ephemeral' -%}
                {%- do found.append(node_fingerprint(node)) -%}
            {%- else -%}
                {%- do found.extend((run.records.get('built:' ~ node.name) or 'unknown').split()) -%}
            {%- endif -%}
            {%- if node.name == 'archive_extract' -%}
                {%- do found.extend(fingerprints_of_input(node.name, run)) -%}
            {%- endif -%}
            {%- for parent in node.depends_on.nodes if follows_its_inputs(node) -%}
                {%- do found.extend(passed_on_by(parent, run)) -%}
            {%- endfor -%}
        {%- endif -%}
        {%- do run.passed_on.update({id: found | unique | list}) -%}
    {%- endif -%}
    {{ return(run.passed_on[id]) }}
{% endmacro %}
