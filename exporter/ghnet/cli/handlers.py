"""A command calls the Study's method of its name. A few commands add something for the terminal."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

import ghnet
from ghnet.errors import GhnetError
from ghnet.options.commands import MeasureGrain, MentionGrain

if TYPE_CHECKING:
    from ghnet.cli.terminal import Terminal

_LEADERS_ON_A_SCREEN = 20
_WAVES_ON_A_SCREEN = 12
_MAIN_MEASURES = {
    MeasureGrain.WAVE: ("people", "ties", "density", "contributors", "bus_factor", "caveats"),
    MeasureGrain.PERSON: ("events", "degree", "strength", "is_newcomer", "is_core", "caveats"),
}
_Full = Annotated[bool, typer.Option("--full", help="Show a terminal the whole table that a pipe gets.")]
_SPARE_COLUMNS = {MentionGrain.REPOSITORY: 7, MentionGrain.MENTION: 7, MentionGrain.CITATION: 4, MentionGrain.HOST: 0}


@dataclass
class Invocation:
    """One run of `ghnet`. It is the `obj` of Typer's context."""

    global_options: list[str] = field(default_factory=list)
    """As they were typed, for the commands that messages suggest."""

    @cached_property
    def terminal(self) -> "Terminal":
        # Imported here, since `--help` needs no Rich.
        from ghnet.cli.terminal import Terminal

        return Terminal(self.global_options)


def _study(context: typer.Context, on_table: Callable[..., None] | None = None) -> "ghnet.Study":
    """The study that the global options name, which tells the terminal as it goes."""
    terminal, given = context.obj.terminal, context.find_root().params
    context.call_on_close(terminal.clear_progress)
    return ghnet.Study(
        given["workspace"],
        target=given["target"],
        progress=terminal.tell,
        on_table=on_table or terminal.listing,
        confirm=terminal.confirm,
    )


def call_study(context: typer.Context, **given: Any) -> None:
    method = "_".join(context.command_path.split()[1:])
    getattr(_study(context), method)(**given)


def _demo(context: typer.Context, **given: Any) -> None:
    # The demo has a workspace of its own, whatever -w names.
    context.obj.global_options.clear()
    made = _study(context, on_table=lambda *_: None).demo(**given)
    ghnet_there = shlex.join(["ghnet", "-w", str(made.report.with_name("workspace"))])
    context.obj.terminal.say(
        f"\nOpen the report in a browser:\n  {made.report.resolve().as_uri()}\n\n"
        "Then try these:\n"
        f"  {ghnet_there} explore\n"
        f"  {ghnet_there} measures --every quarter\n"
        "  ghnet run pallets/flask --source clickhouse --from 2023-02 --to 2024-05\n"
        "The last fetches a real repository, and needs no account."
    )


def _listing_waves(context: typer.Context, is_full: bool) -> "ghnet.Study":
    """A long table of waves would push what needs attention off a terminal."""

    def show(columns: Sequence[str], rows: Iterator[Sequence[object]]) -> None:
        if len(first := list(islice(rows, _WAVES_ON_A_SCREEN + 1))) <= _WAVES_ON_A_SCREEN:
            context.obj.terminal.listing(columns, first)
        else:
            context.obj.terminal.say("Each wave's size and coverage are in waves.csv. --full lists them here.")

    return _study(context, show if sys.stdout.isatty() and not is_full else None)


def _run(context: typer.Context, *, full: _Full = False, **given: Any) -> None:
    _listing_waves(context, full).run(**given)


def _export(
    context: typer.Context,
    *,
    source: Annotated[str | None, typer.Option(hidden=True)] = None,
    formerly: Annotated[str | None, typer.Option(hidden=True)] = None,
    full: _Full = False,
    **given: Any,
) -> None:
    """People make an export by changing the first word of a `run`, so it explains why two options no longer fit."""
    if source is not None or formerly is not None:
        option = "--formerly says which name" if source is None else "--source says where"
        raise GhnetError(f"{option} `ghnet run` fetches from. An export uses all that the workspace holds.")
    _listing_waves(context, full).export(**given)


def _reproduce(context: typer.Context, **given: Any) -> None:
    # It has a workspace of its own, whatever -w names.
    context.obj.global_options.clear()
    _study(context).reproduce(**given)


def _measures(context: typer.Context, *, full: _Full = False, **given: Any) -> None:
    keys = ["repository", "start", "rule"]
    if given["by"] == MeasureGrain.PERSON:
        keys.append("login")
    main = None if full else _MAIN_MEASURES[given["by"]]
    _study(context, partial(context.obj.terminal.wide_listing, keys=keys, main=main)).measures(**given)


def _influence(context: typer.Context, **given: Any) -> None:
    def show_leaders(columns: Sequence[str], rows: Iterator[Sequence[object]]) -> None:
        shown = islice(rows, given["n"] or _LEADERS_ON_A_SCREEN)
        rounded = ([float(f"{v:.4g}") if isinstance(v, float) else v for v in row] for row in shown)
        context.obj.terminal.listing(columns, rounded, spare=4)
        if more := sum(1 for _ in rows):
            context.obj.terminal.say(f"{more:,} more follow. Use --n, or pipe the output.")

    _study(context, show_leaders if sys.stdout.isatty() else None).influence(**given)


def _explore(context: typer.Context, **given: Any) -> None:
    given["browser"] = given["browser"] is not False and sys.stdout.isatty()
    explorer = _study(context).explore(**given)
    context.obj.terminal.say(f"Exploring {explorer.warehouse} at {explorer.address} until Ctrl-C.")
    explorer.wait()


def _list_mentions(context: typer.Context, **given: Any) -> None:
    show = partial(context.obj.terminal.listing, spare=_SPARE_COLUMNS[given["by"]])
    _study(context, show).mentions_list(**given)


HANDLERS: dict[str, Callable[..., None]] = {
    "demo": _demo,
    "run": _run,
    "export": _export,
    "measures": _measures,
    "reproduce": _reproduce,
    "influence": _influence,
    "explore": _explore,
    "mentions list": _list_mentions,
}
