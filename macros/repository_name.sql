{# `owner/name`, from wherever the event's era keeps it. Reading the public tables and staging must agree on this. #}
{% macro repository_name(name, url, owner, payload_name, event_type, page) -%}
    case
        when {{ name }} like '_%/_%' then {{ name }}
        when {{ url }} like 'https://github.com/_%/_%' then substr({{ url }}, 20)
        when {{ owner }} != '' and {{ name }} != '' then {{ owner }} || '/' || {{ name }}
        when {{ payload_name }} like '_%/_%' then {{ payload_name }}
        {#- Some timeline events have an empty owner. Their page has it, unless it is a new fork's page. #}
        when {{ event_type }} != 'ForkEvent' then {{ regexp_group(page, '^https://github.com/([^/]+/[^/#]+)') }}
    end
{%- endmacro %}
