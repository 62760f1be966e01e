"""Uses each of ghnet's queries on a connection. A query that is not reached from here fails the dialect test."""

import pytest

from ghnet.errors import GhnetError
from ghnet.periods import Period
from ghnet.publish.export import export
from ghnet.publish.options import ExportOptions
from ghnet.publish.repositories import find_repositories
from ghnet.publish.status import status_rows
from ghnet.queries import read_query


def ask_everything(connection, out):
    repositories = find_repositories(connection, [])
    busiest = "select repository_key from daily_ties group by 1 order by count(*) desc, 1 limit 12"
    keys = {key for (key,) in connection.query(busiest)}
    chosen = [repository for repository in repositories if repository.key in keys]
    names = [repository.name.lower() for repository in chosen]
    list(export(connection, chosen, ExportOptions(Period(), bots=True, allow_gaps=True), out))
    with pytest.raises(GhnetError) as unseen:
        find_repositories(connection, [f"{names[0]}x"])
    return {
        "repositories": repositories,
        "unseen": str(unseen.value),
        "status": list(status_rows(connection)),
        "sightings": set(connection.query(read_query("ghnet.collect.archive", "sightings"), asked=names)),
        "extracted": set(connection.query(read_query("ghnet.warehouse", "extracted_names"), names=names)),
        **{str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()},
    }
