"""Each command that works offline, and its `Study` method, on two sizes of input: python -m benchmarks.commands."""

import json
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import ghnet
from benchmarks import history, libraries, mentions
from benchmarks.measure import GHNET, machine, measure
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan


class Size(NamedTuple):
    plan: Plan
    commits: int
    snippets: int


SIZES = {
    "small": Size(Plan(seed=11), 200, 1_000),
    "large": Size(Plan(seed=12, days=1096, repositories=100, people=400, threads=2000), 20_000, 100_000),
}


class Step(NamedTuple):
    command: str
    arguments: tuple[Any, ...] = ()
    options: dict[str, Any] = {}  # noqa: RUF012 (it is never changed)
    title: str = ""

    def on_the_command_line(self, workspace: Path) -> float:
        options = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in self.options.items()
        ]
        return measure([GHNET, "-w", workspace, *self.command.split(), *self.arguments, *options]).seconds

    def in_python(self, workspace: Path) -> float:
        started = time.perf_counter()
        getattr(ghnet.Study(workspace), self.command.replace(" ", "_"))(*self.arguments, **self.options)
        return time.perf_counter() - started


def prepare(folder: Path, size: Size) -> None:
    simulate(folder / "events", size.plan)
    history.generate(folder / "files.git", size.commits)
    libraries.generate(folder / "java.git", size.commits // 10)
    lines = (json.dumps({"id": number, "text": text}) for number, text in enumerate(mentions.snippets(size.snippets)))
    (folder / "snippets.jsonl").write_text("\n".join(lines))


def steps(folder: Path, workspace: Path) -> Iterator[Step]:
    """In an order in which each has what it needs, and only the first to read a part builds it."""
    out = workspace.with_suffix(".out")
    yield Step("load", (folder / "events",))
    yield Step("build")
    yield Step("status")
    yield Step("sql", ("select kind, count(*) from interactions group by kind",))
    yield Step("top", (), {"at": "2023-12-31", "among_loaded": True})
    yield Step("series")
    yield Step("events")
    yield Step("measures")
    yield Step("export", (), {"out": out / "networks"})
    yield Step("report", ("simulated/compiler",), {"out": out / "report.html"})
    yield Step("robustness", ("simulated/compiler",))
    yield Step("export", ("simulated/compiler",), {"out": out / "one"}, "export REPO")
    yield Step("bundle", (out / "one",), {"out": out / "bundle.zip"})
    yield Step("reproduce", (out / "bundle.zip",), {"out": out / "again"})
    yield Step("influence")
    yield Step("communities")
    pair = ghnet.Study(workspace).sql("select login from influence order by pagerank desc, login limit 2")
    yield Step("path", tuple(login for (login,) in pair))
    yield Step("graph", (), {"out": out / "graph"})
    yield Step("history", ("acme/app",), {"path": str(folder / "files.git")})
    yield Step("history", ("acme/lines",), {"path": str(folder / "files.git"), "lines": True}, "history --lines")
    yield Step("mentions scan", (folder / "snippets.jsonl",))
    yield Step("mentions list")
    yield Step("mentions forget", (folder / "snippets.jsonl",))
    yield Step("libraries mine", (folder / "java.git",))
    yield Step("libraries report", (), {"out": out / "report"})
    yield Step("forget", (max((folder / "events").iterdir()),))


def main() -> None:
    seconds: dict[str, list[float]] = {}
    print(machine())
    for name, size in SIZES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            with ProcessPoolExecutor(1) as process:
                process.submit(prepare, folder, size).result()
            for way in (Step.on_the_command_line, Step.in_python):
                for step in steps(folder, workspace := folder / way.__name__):
                    seconds.setdefault(step.title or step.command, []).append(way(step, workspace))
                    if step.command == "build" and way is Step.in_python:
                        [(events,)] = ghnet.Study(workspace).sql("select count(*) as events from events")
                        print(f"{name}: {events:,} events", flush=True)
    print("| Command | Small | From Python | Large | From Python |")
    for command, found in seconds.items():
        print(f"| `{command}` | {' | '.join(f'{figure:.1f} s' for figure in found)} |")


if __name__ == "__main__":
    main()
