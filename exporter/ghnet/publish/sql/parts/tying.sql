-- The rows of `candidates` that make a tie.
select * from {{ candidates }}
where target_key is not null and {{ is_among('rule', directed_rules) }}
{% if shared_rules %}
    union all
    {{ acts_in_company(
        '(select * from ' ~ candidates ~ ' where ' ~ is_among('rule', shared_rules) ~ ') as shared',
        ['network_key', 'rule'],
        is_one_window,
    ) }}
{% endif %}
