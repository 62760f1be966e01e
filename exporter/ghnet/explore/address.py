"""A view, as the address bar holds it."""

from typing import Annotated, Literal

import msgspec

from ghnet.errors import GhnetError
from ghnet.inputs.graph_scope import Basis

USUAL_TIES = 300
TIES_AT_MOST = 5000
QUERY_LENGTH_AT_MOST = 10_000

_Name = Annotated[str, msgspec.Meta(max_length=300)]


class ViewAddress(msgspec.Struct, frozen=True):
    view: Literal["overview", "time", "person", "repository", "language", "path", "query"] = "overview"
    name: _Name = ""
    key: _Name = ""
    """Tells apart two that have one name."""
    to: _Name = ""
    to_key: _Name = ""
    show: _Name = ""
    basis: Basis | None = None
    every: Literal["day", "week", "month", "quarter", "half-year", "year", "releases"] = "month"
    at: _Name = ""
    rule: _Name = ""
    beside: _Name = ""
    """A second rule of ties."""
    colour: _Name = "community"
    """Or `role`, or one of `colours.colourings`."""
    context: Literal["", "commit", "issue", "pull_request"] = ""
    directed: bool = False
    bots: bool = False
    ties: Annotated[int, msgspec.Meta(ge=1, le=TIES_AT_MOST)] | None = None
    """How many to draw at most. Each view has its own default."""
    sql: str = ""
    source: _Name = ""
    target: _Name = ""
    kind: _Name = ""
    """The ends and the kind of the tie that is chosen."""
    skip: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    """Of what is behind that tie, how many are listed already."""
    edition: str = ""
    """The build that the page was drawn from."""


def parse_address(given: object) -> ViewAddress:
    try:
        return msgspec.convert(given, ViewAddress, strict=False)
    except msgspec.ValidationError as error:
        raise GhnetError(f"This is not the address of a view: {error}.") from None
