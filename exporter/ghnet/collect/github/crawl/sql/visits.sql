select
    list_name,
    subject_id,
    subject,
    outcome,
    place,
    visited_at
from landing_github_visits
