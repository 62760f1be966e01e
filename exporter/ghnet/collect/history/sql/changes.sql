-- Left join: a commit that changes nothing has been compared too.
select
    commits.sha,
    commits.is_cut,
    changes.path,
    changes.old_path,
    changes.change
from landing_history_commits as commits
left join landing_history_changes as changes
    on commits.sha = changes.sha and changes.name_key = {{ name_key }}
where commits.name_key = {{ name_key }}
