{# Fingerprints of the project's code. `ghnet/warehouse/fingerprints.py` works out the same ones from the files. #}

{% macro node_fingerprint(node) %}
    {%- set seed = node.checksum.checksum ~ tojson(node.config.column_types, sort_keys=true) -%}
    {{ return(code_fingerprint(node.name ~ ' ' ~ (seed if node.resource_type == 'seed' else node.raw_code | trim))) }}
{% endmacro %}


{# One for all macros. Generic tests build nothing, and are left out. #}
{% macro macros_fingerprint() %}
    {%- set texts = [] -%}
    {%- for name, found in context['ghnet'].items() if found.macro and not name.startswith('test_') -%}
        {%- do texts.append(found.macro.macro_sql | trim) -%}
    {%- endfor -%}
    {{ return(code_fingerprint(texts | sort(case_sensitive=true) | join)) }}
{% endmacro %}


{# The values of the vars that the code names count as part of it. #}
{% macro code_fingerprint(code) %}
    {%- set values = [] -%}
    {%- for name in modules.re.findall('\\bvar\\(\\s*[\'"](\\w+)[\'"]\\s*[,)]', code) -%}
        {%- do values.append(var(name, none) | string) -%}
    {%- endfor -%}
    {{ return(local_md5(code ~ values | join(' '))[:12]) }}
{% endmacro %}
