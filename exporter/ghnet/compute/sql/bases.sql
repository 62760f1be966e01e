select distinct
    contributions.basis,
    case when @is_chosen then contributions.repository_key else '' end as chosen_key
from contributions
inner join scoped_repositories on contributions.repository_key = scoped_repositories.repository_key
