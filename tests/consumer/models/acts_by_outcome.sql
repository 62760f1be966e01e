select outcome, count(*) as acts from {{ ref('ghnet', 'interactions') }} group by outcome
