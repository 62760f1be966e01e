"""`ghnet top`, `series` and `events`."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import AmongLoaded, At, Bots, From, Repos, ReposFile, To, TopN
from ghnet.errors import GhnetError


def top(
    context: typer.Context,
    at: Annotated[str, typer.Option(metavar="DATE", help="Rank as of the end of this year, month or day.")],
    n: Annotated[int, typer.Option("--n", "-n", metavar="N", min=1, max=100_000, help="How many.")] = 100,
    download: Annotated[
        bool, typer.Option("--download", help="Read the four weeks up to the date, and fix the ranking.")
    ] = False,
    among_loaded: AmongLoaded = False,
    allow_gaps: Annotated[bool, typer.Option("--allow-gaps", help="Fix it though most hours are missing.")] = False,
) -> None:
    """List the most forked repositories at a date."""
    from ghnet.cli.choosing import Top
    from ghnet.cli.cohorts import downloaded_ranking, loaded_ranking
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.output import listing

    if download and among_loaded:
        raise GhnetError("--download ranks all of GitHub and --among-loaded does not. Leave out one of them.")
    warehouse, asked = warehouse_at(context.obj), Top.parse(n, at, among_loaded)
    ranking = downloaded_ranking(warehouse, asked, allow_gaps) if download else loaded_ranking(warehouse, asked)
    share = round(ranking.share_searched, 4)
    listing(
        ("rank", "repository", "forks_total", "counter_seen", "coverage", "repository_id"),
        [(at, p.repository, p.forks_total, p.is_counter_seen, share, p.id) for at, p in enumerate(ranking.places, 1)],
    )


def series(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    top: TopN = None,
    at: At = None,
    among_loaded: AmongLoaded = False,
    start: From = None,
    end: To = None,
    bots: Bots = False,
    plot: Annotated[bool, typer.Option("--plot", help="Also draw a sheet for each repository.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Gets the sheets.  [default: series]")] = None,
) -> None:
    """List forks, members, pull requesters, committers and more, for every month."""
    from ghnet.cli.choosing import chosen
    from ghnet.cli.exporting import repositories_of, resolved
    from ghnet.cli.marts import fresh_marts, warehouse_at
    from ghnet.cli.output import counted, listing, say
    from ghnet.periods import Period
    from ghnet.publish.series import COLUMNS, monthly_series

    if out and not plot:
        raise GhnetError("--out is where --plot draws. To save the series, redirect them: ghnet series > series.csv")
    period, warehouse = Period.parse(start, end), warehouse_at(context.obj)
    choice = resolved(warehouse, chosen(repos, repos_file, top, at, among_loaded))
    with fresh_marts(warehouse) as connection:
        found = list(monthly_series(connection, repositories_of(connection, choice, needs_acts=False), period, bots))
        note = " (simulated data)" * ("simulated" in connection.state())
    if plot:
        from ghnet.atomic_write import atomic_write
        from ghnet.publish.plots.series import draw_series

        folder = out or Path("series")
        folder.mkdir(parents=True, exist_ok=True)
        for repository, rows in found:
            with atomic_write(folder / f"{repository.folder}_series.png") as draft:
                draft.write_bytes(draw_series(repository.label + note, rows))
        say(f"Drew {counted(len(found), 'sheet')} in {folder}")
    listing(COLUMNS, [row for _, rows in found for row in rows])


def events(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    top: TopN = None,
    at: At = None,
    among_loaded: AmongLoaded = False,
    start: From = None,
    end: To = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="A .csv or .parquet file to write.")] = None,
) -> None:
    """List each repository's events, of every type, in order."""
    from ghnet.cli.choosing import chosen
    from ghnet.cli.exporting import repositories_of, resolved
    from ghnet.cli.marts import fresh_marts, warehouse_at
    from ghnet.cli.output import listing, say
    from ghnet.periods import Period
    from ghnet.publish.event_stream import check_destination, event_stream, write_events

    period, warehouse = Period.parse(start, end), warehouse_at(context.obj)
    if out:
        check_destination(out)
    choice = resolved(warehouse, chosen(repos, repos_file, top, at, among_loaded))
    with fresh_marts(warehouse) as connection:
        stream = event_stream(connection, repositories_of(connection, choice, needs_acts=False), period)
        if (first := next(stream.rows, None)) is None:
            raise GhnetError("No loaded event is in that period. `ghnet status` shows what is loaded.")
        stream = replace(stream, rows=chain([first], stream.rows))
        if out:
            write_events(stream, out)
            say(f"Wrote {out}")
        else:
            listing(stream.columns, stream.rows)
