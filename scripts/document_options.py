"""Write docs/reference/options.md from the declarations in ghnet/options. `make docs` runs this."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ghnet.options import ExportOptions
from ghnet.options.commands import COMMANDS, GlobalArguments
from ghnet.options.declaring import Keyword, keywords_of

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference" / "options.md"
_OPENING = """\
<!-- `make docs` writes this page from exporter/ghnet/options. Edit that instead. -->

# Commands and options

This page lists each option once: first those that commands share, then each command's own. `ghnet COMMAND --help`
lists all that one command takes, and so does `help(ghnet.Study.COMMAND)` for [Python](python.md).

`ghnet --version` shows the version, and `ghnet --dbt-project` the folder of the dbt project. On a terminal, `run`,
`export` and `measures` shorten their tables unless you pass `--full`.

## Before the command"""
_OF_NETWORKS = """\
## Options of a network

`run`, `export` and `measures` take these."""


def page() -> str:
    taken = {command: keywords_of(declared) for command, declared in COMMANDS.items()}
    takers = defaultdict[Keyword, list[str]](list)
    for command, keywords in taken.items():
        for keyword in keywords:
            takers[keyword].append(command)
    of_networks = [k for k in keywords_of(ExportOptions) if set(takers[k]) <= {"run", "export", "measures"}]
    shared = [keyword for keyword, commands in takers.items() if len(commands) > 1 and keyword not in of_networks]
    parts = [
        _OPENING,
        _table(keywords_of(GlobalArguments)),
        "## Shared options",
        _table(shared, [", ".join(takers[keyword]) for keyword in shared]),
        _OF_NETWORKS,
        _table(of_networks),
        "## Each command",
    ]
    for command, keywords in taken.items():
        parts += [f"### ghnet {command}", str(COMMANDS[command].__doc__)]
        if own := [keyword for keyword in keywords if takers.get(keyword) == [command]]:
            parts.append(_table(own))
    return "\n\n".join(parts) + "\n"


def _table(keywords: Sequence[Keyword], commands: Sequence[str] = ()) -> str:
    rows = [["Option", "Meaning", "Default"], ["---"] * 3]
    rows += [[f"`{_usage(keyword)}`", _meaning(keyword), _default(keyword)] for keyword in keywords]
    if commands:
        rows = [[*row, cell] for row, cell in zip(rows, ["Commands", "---", *commands], strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _usage(keyword: Keyword) -> str:
    flags = "" if keyword.is_argument else ", ".join(keyword.flags)
    return f"{flags} {keyword.metavar or ''}".strip()


def _meaning(keyword: Keyword) -> str:
    meaning = keyword.help_with_range
    return f"{meaning} Not for `measures`." if keyword.option.files_only else meaning


def _default(keyword: Keyword) -> str:
    if keyword.option.variable:
        return f"`{keyword.option.variable}`, else {keyword.default_in_words}"
    return "required" if keyword.is_required else keyword.default_in_words


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
