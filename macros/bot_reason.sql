{#
    Why an account is a bot, or NULL for a person. The workspace's setting is NULL where it does not name the account,
    and otherwise overrules the rest. `guess` is a reason from the account's name or behaviour, where those are known.
#}
{% macro bot_reason(workspace_setting, is_app, is_listed, guess='null') -%}
    case
        when {{ workspace_setting }} then 'workspace'
        when not {{ workspace_setting }} then null
        when {{ is_app }} then 'app'
        when {{ is_listed }} then 'list'
        else {{ guess }}
    end
{%- endmacro %}
