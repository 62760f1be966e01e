{{ config(materialized='view') }}

{#- What typesetting, markup and PDF readers do to characters. A blank line ends an address; other breaks are spaces. #}
{%- set plain_characters = [
    ('[\\x{00ad}\\x{200b}-\\x{200d}\\x{2060}\\x{feff}]\\r?\\n?|[␞␟]|</?(em|b|i|wbr)( class="hl")?>', ''),
    ('\\\\-|\\\\(allowbreak|linebreak) ?(\\{\\})?', ''),
    ('(?i)\\{?\\\\(_|textunderscore ?(\\{\\})?)\\}?|%5f', '_'),
    ('(^|\\s)_{1,2}(https?://\\S+?)_{1,2}([\\s.,;)]|$)', '\\1\\2;\\3'),
    ('[\\x{2010}-\\x{2013}\\x{2212}]', '-'),
    ('(?i)%2f|&#(x2f|47);|\\\\/|[\\x{2044}\\x{2215}\\x{ff0f}]', '/'),
    ('\\x{ff0e}', '.'),
    ('\\x{fb00}', 'ff'), ('\\x{fb01}', 'fi'), ('\\x{fb02}', 'fl'), ('\\x{fb03}', 'ffi'), ('\\x{fb04}', 'ffl'),
    ('\\n[ \\t\\r]*\\n', ';'),
    ('[\\s\\p{Z}]{2,}|[^\\S ]|[^\\P{Z} ]', ' '),
    ('(?i)(colab\\.research\\.google\\.com|nbviewer\\.[a-z.]+)/github/|mybinder\\.org/v2/gh/', 'github.com/'),
] %}
{%- set spaced_names = ('(/[\\w.-]+) +(\\S+/)', '\\1,\\2') %}
{%- set listed = [('(?i)[;|\\r\\n&]| and | or ', ','), spaced_names, spaced_names, (' ?/ ?', '/')] %}
{%- set non_answer = '(?i)^(n[./ ]?a|n/?d|no|none|nil|null|nan|nothing|tb[ad]|unknown|private|yes|many|various'
    ~ '|and/or|yes/no|[0-9./_-]*)\\.?$' %}

with snippets as (
    select * from {{ ref('stg_papers__snippets') }}
),

cells as (
    select
        snippet_key,
        {{ regexp_replace_each('text', listed) }} as listed,
        not {{ regexp_like("trim(coalesce(owner_text, ''))", non_answer) }} as has_owner,
        case
            when {{ regexp_like('owner_text', '(?i)gitlab\\.com') }} then 'gitlab.com/'
            when {{ regexp_like('owner_text', '(?i)bitbucket\\.org') }} then 'bitbucket.org/'
            else 'github.com/'
        end as home,
        {{ regexp_group('trim(owner_text)', '(?i)^(?:@|\\S*\\.(?:com|org)/)?([\\w-]+)/?$') }} as owner
    from snippets
    where holds_repositories
),

answers as (
    {{ split_into_rows('cells', ['snippet_key', 'has_owner', 'home', 'owner'], 'listed', ',', 'answer') }}
),

-- An answer of one word is a repository's name if its row gives an owner. Otherwise it is an owner.
bare_names as (
    select
        snippet_key,
        answer_number,
        home || case
            when {{ regexp_like('trim(answer)', non_answer) }}
                then case when has_owner and answer_number = 0 then owner end
            when has_owner and not {{ regexp_like('answer', '[/@]') }}
                then owner || coalesce('/' || {{ regexp_group('answer', '^\\s*([\\w.-]+)\\s*(?:\\(.*)?$') }}, '')
            else {{ regexp_group('answer', '^\\s*[@/]?([\\w-]+(?:/[\\w./-]*)?)\\s*(?:\\(.*)?$') }}
        end as address
    from answers
)

select
    snippet_key as passage_key,
    snippet_key,
    false as is_bare,
    {{ regexp_replace_each('text', plain_characters) }} as passage
from snippets
where {{ regexp_like('text', '(?i)[gb]\\W{0,3}i\\W{0,3}t|mybinder') }}
union all
select
    snippet_key || '|' || cast(answer_number as string) as passage_key,
    snippet_key,
    true as is_bare,
    address as passage
from bare_names
where address is not null
