"""The acts behind a tie, each with its address on GitHub."""

from datetime import date, datetime
from urllib.parse import quote

from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.waves import wave_of

_LISTED = 200
_ANCHORS = {
    "commit_comment": "commitcomment-",
    "issue_comment": "issuecomment-",
    "pull_request_comment": "issuecomment-",
    "review_comment": "discussion_r",
    "review": "pullrequestreview-",
}


def acts_behind(cache: WarehouseCache, address: ViewAddress) -> dict[str, object]:
    """Between two people, or by a person in a repository. In a wave, just those that make its tie."""
    parameters: dict[str, object] = {
        "source": address.source,
        "target": address.target,
        "key": "",
        "is_directed": False,
        "first_day": date(1970, 1, 1),
        "last_day": date(2999, 1, 1),
        "context": "",
    }
    if address.view == "time":
        parameters |= wave_of(cache, address).parameters
    rows = cache.rows("acts", **parameters, count=_LISTED)
    return {"total": rows[0][-1] if rows else 0, "acts": [_described(*row[:-1]) for row in rows]}


def _described(
    at: datetime,
    kind: str,
    source: str,
    target: str,
    repository: str,
    number: int | None,
    sha: str | None,
    own_id: int | None,
) -> dict[str, object]:
    if number is not None:
        place, label = f"{'issues' if kind.startswith('issue') else 'pull'}/{number}", f"#{number}"
    else:
        place, label = (f"commit/{quote(sha, safe='')}", sha[:7]) if sha else ("", "")
    anchor = f"#{_ANCHORS[kind]}{own_id}" if place and own_id and kind in _ANCHORS else ""
    return {
        "at": f"{at:%Y-%m-%d %H:%M}",
        "kind": kind.replace("_", " "),
        "source": source,
        "target": target,
        "repository": repository,
        "label": label,
        "url": f"https://github.com/{quote(repository)}/{place}{anchor}",
    }
