{# The on-run-start hook. It leaves the warehouse alone in a run of another project that selects nothing of ghnet's. #}
{% macro start_run() %}
    {%- if execute and flags.WHICH in ('build', 'run', 'seed', 'test') -%}
        {%- set selected = own_nodes() | selectattr('unique_id', 'in', selected_resources) | list -%}
        {%- set is_recorded = selected | map(attribute='unique_id') | select('in', recorded_nodes()) | list -%}
        {%- set builds_models = selected | selectattr('resource_type', '==', 'model') | list -%}
        {%- if project_name != 'ghnet' and builds_models -%}
            {%- do refuse_shadowed_nodes() -%}
            {%- do refuse_shadowed_macros() -%}
            {%- do refuse_empty_landing() -%}
        {%- endif -%}
        {%- if project_name == 'ghnet' or builds_models or is_recorded -%}
            {%- do create_landing_tables() -%}
        {%- endif -%}
        {%- if is_recorded -%}
            {%- do forget_builds(selected) -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}


{# The models and seeds of ghnet, without those of a project that has installed it. #}
{% macro own_nodes() %}
    {{ return(
        graph.nodes.values()
        | selectattr('package_name', '==', 'ghnet') | selectattr('resource_type', 'in', ['model', 'seed']) | list
    ) }}
{% endmacro %}
