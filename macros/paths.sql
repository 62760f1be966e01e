{#
  Paths and their patterns, as text for `like`: a path matches where `likeable_path(path) like like_pattern(pattern)`.
  A pattern names a file or a folder at any depth, or with a leading slash at the top. With a trailing slash it names
  only a folder. `*` stands for any text and `?` for one character, and case does not matter.
  Control characters stand in for the three that `like` gives a meaning, as the warehouses escape those differently.
#}

{% macro likeable_path(path) -%}
    '/' || translate(lower({{ path }}), '_%' || chr(92), chr(1) || chr(2) || chr(3)) || '/'
{%- endmacro %}


{% macro like_pattern(pattern) -%}
    case when {{ pattern }} like '/%' then '/' else '%/' end
    || translate(lower(trim(replace({{ pattern }}, '**/', ''), '/')), '_%' || chr(92) || '*?', chr(1) || chr(2) || chr(3) || '%_')
    || case when {{ pattern }} like '%/' then '/_%' else '/%' end
{%- endmacro %}
