"""The commands that a new user starts with, beside `run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ghnet.errors import GhnetError
from ghnet.options.commands.declared import command
from ghnet.options.declaring import Group, Option
from ghnet.options.network import attribute_sheet
from ghnet.options.shared import FromAndTo, NamedOrTop
from ghnet.options.waves import Unit

if TYPE_CHECKING:
    from ghnet.inputs.attributes import AttributeSheet


@command("demo")
class DemoArguments:
    """Run the whole job on simulated events, offline, in a workspace of its own."""

    out: Annotated[Path, Option("Gets the workspace, report and networks.", "DIR", positional=True)] = Path(
        "ghnet-demo"
    )


@command("report")
class ReportArguments:
    """Write one HTML page on a community's health, to mail or print. Without --from, shows the last 24 periods."""

    repositories: NamedOrTop
    out: Annotated[Path, Option("The page to write.", "FILE.html")] = Path("report.html")
    period: FromAndTo
    every: Annotated[Unit, Option("The length of the periods that it compares.")] = Unit.MONTH
    pseudonymise: Annotated[bool, Option("Show people under the pseudonyms of an export.")] = False

    def __post_init__(self) -> None:
        if self.out.suffix.lower() not in (".html", ".htm") or self.out.is_dir():
            raise GhnetError(f"--out names a file that ends in .html, which {self.out} does not.")


@command("explore")
class ExploreArguments:
    """See the networks in a browser."""

    port: Annotated[int, Option("0 takes any free port.", least=0, most=65535)] = 8050
    browser: Annotated[
        bool, Option("Open the page.", flags=["--browser/--no-browser"], usual="yes on a terminal, no from Python")
    ] = False
    attributes: Annotated["AttributeSheet | None", Group(attribute_sheet)] = None
