"""The commands on libraries' users."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ghnet.options import shared
from ghnet.options.commands.declared import command
from ghnet.options.declaring import Argument, Group, Option, as_place
from ghnet.options.shared import CloneOptions


@command("libraries find")
class LibrariesFindArguments:
    """List the repositories that use the libraries, by GitHub's code search."""

    library: Annotated[Sequence[str], Option("Only this one.", "NAME", usual="all")] = ()
    reload: Annotated[bool, Option("Search again from the start.")] = False


def _places_to_mine(
    sources: Annotated[
        Sequence[str], Argument("Or owner/name.", "[PATH_OR_URL]...", usual="all that were found or mined")
    ] = (),
    repos_file: shared.ReposFile = None,
) -> list[str]:
    listed = [f"https://github.com/{name}" for name in shared.repository_names((), repos_file)]
    return [*map(as_place, sources), *listed]


@command("libraries mine")
class LibrariesMineArguments:
    """Read each revision of each file that has ever used one of the libraries."""

    places: Annotated[Sequence[str], Group(_places_to_mine)]
    clones: Annotated[CloneOptions, Group(CloneOptions)]


@command("libraries report")
class LibrariesReportArguments:
    """Write each project's schemas and their changes, and list the totals."""

    out: Annotated[Path, Option("Gets analysis.json and repositories.csv.", "DIR")] = Path("report")
