select
    host,
    paths,
    wants_suggestion
from mention_queue
order by host asc, mention_count desc, paths asc, wants_suggestion asc
