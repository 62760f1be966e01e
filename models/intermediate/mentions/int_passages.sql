{{ config(materialized='view') }}

{#- What typesetting, markup and PDF readers do to characters. A blank line ends an address, and any other break is a space. #}
{%- set plain_characters = [
    ('[\\x{00ad}\\x{200b}-\\x{200d}\\x{2060}\\x{feff}]\\r?\\n?|[␞␟]|</?(em|b|i|wbr)( class="hl")?>', ''),
    ('\\\\([_/])', '\\1'),
    ('[\\x{2010}-\\x{2013}\\x{2212}]', '-'),
    ('(?i)%2f|[\\x{2044}\\x{2215}\\x{ff0f}]', '/'),
    ('\\x{fb00}', 'ff'), ('\\x{fb01}', 'fi'), ('\\x{fb02}', 'fl'), ('\\x{fb03}', 'ffi'), ('\\x{fb04}', 'ffl'),
    ('\\n[ \\t\\r]*\\n', ';'),
    ('[\\s\\p{Z}]{2,}|[^\\S ]|[^\\P{Z} ]', ' '),
] %}
{%- set spaced_names = ('(/[\\w.-]+) +(@?[\\w-]+/)', '\\1,\\2') %}
{%- set non_answer = '(?i)^(n[./ ]?a|n/?d|no|none|nil|null|nan|nothing|tb[ad]|unknown|private|yes|many|various|[0-9./_-]*)\\.?$' %}

with snippets as (
    select * from {{ ref('stg_papers__snippets') }}
),

cells as (
    select
        snippet_key,
        {{ rewritten('text', [('(?i)[;|\\r\\n&]| and | or ', ','), spaced_names, spaced_names, (' ?/ ?', '/')]) }} as listed,
        case when not {{ regexp_like('trim(owner_text)', non_answer) }} then
            case
                when {{ regexp_like('owner_text', '(?i)gitlab\\.com') }} then 'gitlab.com/'
                when {{ regexp_like('owner_text', '(?i)bitbucket\\.org') }} then 'bitbucket.org/'
                else 'github.com/'
            end || {{ regexp_group('trim(owner_text)', '(?i)^(?:@|\\S*\\.(?:com|org)/)?([\\w-]+)/?$') }}
        end as owner_address
    from snippets
    where holds_repositories
),

answers as (
    {{ parts_of('cells', ['snippet_key', 'owner_address'], 'listed', ',', 'answer') }}
),

-- A word alone is a name where the row has an owner, and otherwise an owner.
bare as (
    select
        snippet_key,
        answer_number,
        case
            when {{ regexp_like('trim(answer)', non_answer) }} then case when answer_number = 0 then owner_address end
            when strpos(answer, '/') = 0 and owner_address is not null and strpos(answer, '@') = 0
                then owner_address || '/' || {{ regexp_group('answer', '^\\s*([\\w.-]+)\\s*(?:\\(.*)?$') }}
            else
                coalesce({{ regexp_group('owner_address', '^([^/]+/)') }}, 'github.com/')
                || {{ regexp_group('answer', '^\\s*[@/]?([\\w-]+(?:/[\\w./-]*)?)\\s*(?:\\(.*)?$') }}
        end as address
    from answers
)

select
    snippet_key as passage_key,
    snippet_key,
    false as is_bare,
    {{ rewritten('text', plain_characters) }} as passage
from snippets
where {{ regexp_like('text', '(?i)g\\W{0,3}i\\W{0,3}t|b\\W{0,3}i\\W{0,3}t') }}
union all
select
    snippet_key || '|' || cast(answer_number as string) as passage_key,
    snippet_key,
    true as is_bare,
    address as passage
from bare
where address is not null
