{#- A host's name may be broken anywhere. #}
{%- set github = 'github' | list | join('[ -]{0,2}') ~ '(?:usercontent)?' %}
{%- set gitlab = 'gitlab' | list | join('[ -]{0,2}') %}
{%- set bitbucket = 'bitbucket' | list | join('[ -]{0,2}') %}
{%- set ending = '[ .,]{1,3}(?:c ?o ?m|i ?o)|' ~ bitbucket ~ '[ .,]{1,3}o ?r ?g' %}
{%- set domain = '(?i)((?:' ~ [github, gitlab, bitbucket] | join('|') ~ ')' ~ ending ~ ')\\b' %}

-- Cutting the text at each host, and keeping only the ends of each piece, takes linear time however long it is.
with pieces as (
    {{ split_into_rows(
        ref('int_passages'), ['passage_key', 'snippet_key', 'is_bare'],
        regexp_replace_each('passage', [(domain, '␞\\1␟')]), '␞', 'piece'
    ) }}
),

ends as (
    select
        passage_key,
        snippet_key,
        is_bare,
        piece_number,
        case when piece_number > 0 then substr(piece, 1, 260) end as head,
        right(piece, 120) as foot
    from pieces
),

-- A name may itself hold a host's, as al/al.github.io does, so a short piece goes on into the next.
neighboured as (
    select
        passage_key || '|' || cast(piece_number as string) as mention_key,
        snippet_key,
        is_bare,
        {{ regexp_group('head', '^([^␟]*)␟') }} as domain_text,
        replace(lag(foot) over (partition by passage_key order by piece_number), '␟', '') as preceding_text,
        head || case
            when length(head) < 260 then coalesce(lead(head) over (partition by passage_key order by piece_number), '')
            else ''
        end as onward
    from ends
),

hosted as (
    select
        mention_key,
        snippet_key,
        is_bare,
        domain_text,
        preceding_text,
        case
            when {{ regexp_like('domain_text', '(?i)^b') }} then 'bitbucket.org'
            when {{ regexp_like('domain_text', '(?i)l') }} then 'gitlab.com'
            else 'github.com'
        end as host,
        {{ regexp_like('domain_text', '(?i)i ?o$') }} as is_site,
        lower({{ regexp_group('preceding_text', '(?:^|[^\\w.-])(?:www\\.)?([\\w-]+\\.)$') }}) as subdomain,
        -- Between `//` and the host, a space is a break.
        replace(coalesce(
            {{ regexp_group('preceding_text', '// ?(?:www\\.)?([\\w-]+(?: [\\w-]+){0,3}) ?\\. ?$') }},
            {{ regexp_group('preceding_text', '(?:^|[^\\w./-])(?:www\\.)?([\\w-]+) ?\\. ?$') }}
        ), ' ', '') as site_owner,
        {{ regexp_replace_each("replace(substr(onward, length(domain_text) + 2, 240), '␟', '')", [
            ('(?i)(h ?t ?t ?p ?s? ?: ?/| www\\.|git@|[ ,;/](www\\.)?(git(hub|lab)\\.com|bitbucket\\.org)([/: ]|$)).*', ';'),
            ('^:[0-9]+/([^/ ]+/)', '/\\1'),
            ('^ ?: ?/?([\\w.-]+ ?/)', '/\\1'),
            (' ?/+', '/'),
            (' \\.( |$)', '. '),
            ('\\. (git|github|io|jl|js|py|rs)\\b', '.\\1'),
        ]) }} as following_text
    from neighboured
    where domain_text is not null
),

formed as (
    select
        hosted.*,
        case
            when {{ regexp_like('hosted.preceding_text', '(?i)//[a-z0-9-]+$') }} then null
            when hosted.is_site then 'pages'
            when hosted.is_bare then 'bare'
            when own.leads_to = 'owner' then 'gist'
            when hosted.subdomain is null or own.leads_to = 'repository' then 'address'
            -- Pages sites were under github.com until 2013. Without `//`, the word before may just end a sentence.
            when own.leads_to is null and not {{ regexp_like('hosted.preceding_text', '// ?[\\w-]+\\.$') }}
                then case when hosted.host = 'github.com' then 'address' end
            when own.leads_to is null and hosted.host = 'github.com' then 'pages'
        end as form,
        coalesce({{ regexp_group('hosted.following_text', '^(/[\\w./ -]*)') }}, '') as stretch
    from hosted
    left join {{ ref('host_pages') }} as own on hosted.host = own.host and hosted.subdomain = own.part
)

select
    formed.mention_key,
    formed.snippet_key,
    formed.host,
    formed.form,
    formed.form = 'gist' or coalesce(own.leads_to, '') = 'owner' as is_owner_only,
    formed.preceding_text,
    formed.domain_text,
    case when formed.form = 'pages' then formed.site_owner || '.' else '' end as site_text,
    -- All that could belong to the address, from the slash before its owner, and the character that ends it.
    rtrim(case
        when formed.form = 'pages' then '/' || formed.site_owner || formed.stretch
        when own.part is not null then {{ regexp_group('formed.stretch', '^/[^/]+(/.*)') }}
        else formed.stretch
    end) as stretch,
    substr(formed.following_text, length(formed.stretch) + 1, 1) as stop_mark,
    substr(formed.following_text, 1, 100) as following_text
from formed
left join {{ ref('host_pages') }} as own
    on
        formed.host = own.host
        and formed.form != 'pages'
        and lower({{ regexp_group('formed.stretch', '^/ ?([\\w-]+)') }}) = own.part
where
    formed.form is not null
    and coalesce(own.leads_to, '') != 'page'
    and case when formed.form = 'pages' then formed.site_owner is not null else length(formed.stretch) > 1 end
