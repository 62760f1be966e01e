{% if repository_keys %}
    repository_key in {{ values_of(repository_keys) }}
{% else %}
    repository_key in (select default_repositories.repository_key from default_repositories)
{% endif %}
