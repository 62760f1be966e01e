"""methods.md: a few paragraphs for a paper, made from an export's manifest and from nothing else."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from ghnet.network.histories import percent
from ghnet.options import HISTORY_RULES, KINDS, SHARED_RULES
from ghnet.options.keywords import command_line
from ghnet.publish.folder import Manifest, repositories_in

_ARCHIVE = "Grigorik, I. *GH Archive*. https://www.gharchive.org"
_API = "GitHub. *REST and GraphQL APIs*. https://docs.github.com"
# For each source: how the text names it, and how to cite it.
_SOURCES = {
    "archive": ("hourly files of GitHub's public events, in the format of GH Archive", [_ARCHIVE]),
    "extract": ("a local extract of GitHub's events, in the format of GH Archive (say here where it came from)", []),
    "bigquery": ("GH Archive's public tables on Google BigQuery", [_ARCHIVE]),
    "clickhouse": (
        "ClickHouse's table `github_events`, which is made from GH Archive",
        [_ARCHIVE, "ClickHouse. *GitHub Explorer*. https://github.com/ClickHouse/github-explorer"],
    ),
    "github_api": ("GitHub's API", [_API]),
    "github_lookups": ("GitHub's API, for authors that no other source named", [_API]),
    "github-metadata-backup": (
        "a backup of GitHub's API made with github-metadata-backup",
        [_API, "*github-metadata-backup*. https://github.com/0xB10C/github-metadata-backup"],
    ),
    "python-github-backup": (
        "a backup of GitHub's API made with python-github-backup",
        [_API, "*python-github-backup*. https://github.com/josegonzalez/python-github-backup"],
    ),
}
_ACTS = {
    "commit_comment": "comments on commits",
    "issue_comment": "comments on issues",
    "issue_close": "closes of issues",
    "pull_request_comment": "comments on pull requests",
    "review_comment": "inline review comments",
    "review": "reviews",
    "pull_request_close": "closes or merges of pull requests",
}
# For each rule: what a tie is, and what its weight counts.
_RULES = {
    "author": ("joins the person who acts and the author of the thing acted on", "acts"),
    "reply": (
        "joins the writer of a message and the writer of the nearest earlier message by someone else in its "
        "conversation, or else the author of what is discussed",
        "messages",
    ),
    "thread": ("joins two people who took part in the same discussion within a wave", "discussions shared"),
    "file": ("joins two people who changed the same file within a wave", "files shared"),
    "line": (
        "joins a commit's author and the author of a line that it replaces or deletes, as git blame has it",
        "lines",
    ),
}
_NODES = {
    "artifacts": "The nodes are the things that people worked on, and two are tied by the people whom they share.",
    "both": "The network has two modes. A tie joins a person and a thing that they wrote or worked on.",
    "repositories": "The nodes are repositories, and two are tied by the people who contributed to both.",
    "organisations": "People's ties were added up by organisation, less those within one or with an unknown one.",
}
_NO_TIE = {
    "self": "on the actor's own work",
    "bot": "by or to a bot",
    "unknown_author": "on work whose author is unknown",
    "unknown_actor": "by a deleted or unknown account",
}
_NOT_COUNTED = {
    "merge": "merged branches",
    "large": "changed over 100 files",
    "bot": "came from bots",
    "copy": "repeated another commit",
    "inherited": "came from another repository",
    "cut": "ended a shallow clone",
    "unknown_author": "had no author",
}
_WHY_BOT = {
    "app": "GitHub's mark of an app",
    "list": "ghnet's list of bots",
    "agent": "ghnet's list of coding agents",
    "name": "a machine's name",
    "instant_replies": "answers within seconds",
    "workspace": "our own list",
}
_CAVEATS = {
    "cut short": "cut short by an end of the period",
    "hours missing": "under half covered by events",
    "issues missing": "without issues",
    "pull requests missing": "without pull requests",
    "history missing": "under half covered by the git history",
    "authors unknown": "without the authors of most things acted on",
    "replies unknown": "without the addressees of many messages",
}
_NAMED_AT_MOST = 10


def methods_text(manifest: Manifest) -> str:
    parts = (_data, _ties, _waves, _left_out, _coverage)
    paragraphs = [
        "# Methods",
        "*A draft to adapt for a paper. Its figures are those of manifest.json. Edit a copy, since an export does not "
        "replace a file that was changed.*",
        *filter(None, (" ".join(part(manifest)) for part in parts)),
        "## To cite",
    ]
    text = "\n\n".join(textwrap.fill(part, 110, break_long_words=False, break_on_hyphens=False) for part in paragraphs)
    return "\n".join([text, "", *(f"- {citation}" for citation in _citations(manifest)), *_command(manifest), ""])


def _data(manifest: Manifest) -> Iterator[str]:
    names, versions = [_code(found["name"]) for found in repositories_in(manifest)], manifest["versions"]
    subject = _and(names) if len(names) <= _NAMED_AT_MOST else _count(len(names), "repository", "repositories")
    yield f"We built a network of {subject} with ghnet {versions['ghnet']}."
    if manifest["simulated"]:
        yield "**The data are simulated, and say nothing of any real project.**"
        return
    if manifest.get("cohort"):
        yield "The repositories were chosen by their number of forks."
    sources = [
        _SOURCES[found["source"]][0] + (f", as of {found['until']}" if found.get("until") else "")
        for found in manifest["sources"]
    ]
    if sources:
        yield f"Activity comes from {'; and from '.join(sources)}."
    if "history" in manifest:
        use = "Commits come" if _uses_files(manifest) else "Some measures, but no ties, also use commits"
        yield f"{use} from the git history of the default branch."


def _ties(manifest: Manifest) -> Iterator[str]:
    options = manifest["options"]
    if "acts" in manifest:
        kinds = [_ACTS[kind] for kind in options["kinds"] if kind in KINDS and _can_make_ties(manifest, kind)]
        yield f"The acts that count are {_and(kinds)}." if kinds else "No act is known."
    for rule in options["ties"] if options["nodes"] in ("developers", "organisations") else ():
        tie, weight = _RULES[rule]
        is_directed = options["directed"] and rule not in SHARED_RULES
        yield f"A tie{f' under the rule `{rule}`' if len(options['ties']) > 1 else ''} {tie}."
        how = "runs from the first to the second" if is_directed else "has no direction"
        yield f"It {how}, and {'has no weight' if options['unweighted'] else f'is weighted by the number of {weight}'}."
    if len(options["ties"]) > 1:
        yield "Each rule is a layer of its own, and their weights are not added."
    if options["nodes"] in _NODES:
        yield _NODES[options["nodes"]]
    if options["by_context"]:
        yield "Ties are kept apart by the kind of thing that they arose on."
    if _uses_files(manifest):
        yield "A commit counts at its author's date, and files are followed through renames."
        yield from ["Co-authors count as having changed its files."] * (list(options["ties"]) != ["line"])
    if lines := manifest.get("line_ties"):
        total = _count(lines["total"], "directed tie")
        yield f"Of {total} of lines, {lines['to_absent']:,} go to people with no commit in that wave."
    yield from _identities(manifest)
    if options["attributes"]:
        yield f"People's attributes ({_and(list(map(_code, options['attributes']['columns'])))}) are from our file."
    if options["pseudonymise"]:
        yield "Names were replaced by keyed hashes, which does not make the data anonymous."


def _can_make_ties(manifest: Manifest, kind: str) -> bool:
    waves, is_backup = manifest["waves"], all(found["source"].endswith("backup") for found in manifest["sources"])
    is_missing = waves["missing_layers"].get(KINDS[kind]) == waves["count"] or (is_backup and kind == "commit_comment")
    return not is_missing and not (
        kind.endswith("_close") and {*manifest["options"]["ties"]} <= {"reply", *HISTORY_RULES}
    )


def _identities(manifest: Manifest) -> Iterator[str]:
    if not _uses_files(manifest):
        return
    links, share = manifest["identities"]["by_link"], manifest["history"]["linked_share"]
    ways = {
        "pull_requests": "their merged pull requests",
        "name": "matching names, which is a guess",
        "workspace": "us",
    }
    if joined := [f"{links[link]:,} by {way}" for link, way in ways.items() if link in links]:
        yield f"Of the authors' e-mail addresses, some were assigned to people indirectly: {_and(joined)}."
    if share is not None:
        yield f"{percent(share)} of people's commits are linked to a GitHub account."


def _waves(manifest: Manifest) -> Iterator[str]:
    options, count = manifest["options"], manifest["waves"]["count"]
    period = f"The period from {options['from']} to {options['to']} (UTC)"
    if options["static"]:
        yield f"{period} is one wave."
    elif breaks := options["breaks"]:
        tags = breaks.removeprefix("releases:")
        between = (
            "days that we chose" if tags == breaks else "releases" if tags == "*" else f"releases like {_code(tags)}"
        )
        yield f"{period} is divided into {_count(count, 'wave')} between {between}."
    else:
        is_calendar = not (re.match(r"\d", options["every"]) or options["step"] or options["around"])
        length = f"one calendar {options['every']}" if is_calendar else _length(options["every"])
        yield f"{period} is divided into {_count(count, 'wave')} of {length}."
    if options["step"]:
        yield f"A new wave starts after {_length(options['step'])}."
    if (around := options["around"]) and around["day"]:
        yield f"The waves are counted from {around['day']}, which begins the first one after."
    if options["cumulative"]:
        yield "Each wave also holds the ties of all earlier ones."
    for wave in manifest["waves"]["left_out"]:
        yield f"The days from {wave['start']} to {wave['end']} were left out, as they make under half of a wave."
    yield f"The network has {_count(manifest['nodes'], 'node')} in all."


def _left_out(manifest: Manifest) -> Iterator[str]:
    options, bots = manifest["options"], manifest["bots"]["by_reason"]
    if bots:
        reasons = _and([f"{_WHY_BOT[reason]} ({count:,})" for reason, count in bots.items()])
        accounts, fate = _count(sum(bots.values()), "account"), "kept" if options["bots"] else "left out"
        yield f"We {fate} {accounts} that we took to be automated, going by {reasons}."
    if (acts := manifest.get("acts")) and acts["total"]:
        by_author = list(options["ties"]) == ["author"] and options["nodes"] in ("developers", "organisations")
        counted = [
            name
            for name in _NO_TIE
            if (by_author or name == "unknown_actor") and (name != "bot" or not options["bots"])
        ]
        if lost := [f"{acts['by_outcome'][name]:,} {_NO_TIE[name]}" for name in counted if acts["by_outcome"][name]]:
            yield f"Of the period's {_count(acts['total'], 'act')}, these made no tie: {_and(lost)}."
    if _uses_files(manifest):
        yield from _commits_left_out(manifest)
    if imported := manifest.get("imported_threads"):
        yield f"We left out what was replayed into {_count(imported, 'imported thread')}, whose authors are unknown."
    if options["active_only"]:
        yield "A tie counts only if both people contributed or committed in its wave."
    if options["min_waves"] > 1:
        yield f"Only those with a tie in at least {options['min_waves']} waves were kept."


def _commits_left_out(manifest: Manifest) -> Iterator[str]:
    history, options = manifest["history"], manifest["options"]
    outcomes = history["by_outcome"] | ({"bot": 0} if options["bots"] else {})
    if lost := [f"{outcomes[name]:,} that {why}" for name, why in _NOT_COUNTED.items() if outcomes[name]]:
        yield f"Of {_count(history['commits'], 'commit')}, we left out {_and(lost)}."
    if files := history["files_left_out"]:
        yield f"We ignored {_count(files, 'file')} matching {_and(list(map(_code, options['leave_out'])))}."


def _coverage(manifest: Manifest) -> Iterator[str]:
    waves, shares = manifest["waves"], [wave["share"] for wave in manifest["coverage"]]
    if known := [share for share in shares if share is not None]:
        where = "a wave's hours" if len(known) == len(shares) else "a wave's hours, where that is known"
        yield f"The data cover {'all' if min(known) == 1 else f'on average {percent(mean(known))}'} of {where}."
    if unknown := len(shares) - len(known):
        yield f"In {_count(unknown, 'wave')}, nothing shows how complete the data are."
    for caveat, numbers in waves["caveats"].items():
        yield f"{_count(len(numbers), 'wave is', 'waves are')} {_CAVEATS[caveat]}."
    if waves["gaps"]:
        yield f"Measures are missing, and not zero, in {_count(len(waves['gaps']), 'wave')} with such a gap."
    if count := waves["missing_layers"].get("commit"):
        yield f"Ties from comments on commits are unknown in {_count(count, 'wave')}."
    if lost := sum(manifest["records_lost"].values()):
        yield f"The files had {_count(lost, 'damaged record')}, which could not be read."
    if omitted := manifest.get("parts_not_fetched"):
        yield f"{_count(omitted, 'thread or list', 'threads or lists')} could not be fetched in full."
    if unplaced := manifest.get("acts", {}).get("unknown_conversation"):
        yield f"For {_count(unplaced, 'message')}, it is unknown whom they answer."
    if "acts" in manifest and not manifest["simulated"]:
        if any("until" in found and found["source"] != "github_lookups" for found in manifest["sources"]):
            yield "GitHub's API does not show what was deleted before it was read."
        if closes := sum(found.get("closes_without_actor", 0) for found in manifest["sources"]):
            yield f"The backup does not say who closed {_count(closes, 'thread')}."


def _citations(manifest: Manifest) -> Iterable[str]:
    versions, sources = manifest["versions"], () if manifest["simulated"] else manifest["sources"]
    return dict.fromkeys(
        [
            f"The ghnet authors. *ghnet*, version {versions['ghnet']} (code {versions['code']}).",
            *(citation for found in sources for citation in _SOURCES[found["source"]][1]),
            "Csárdi, G. and Nepusz, T. (2006). The igraph software package for complex network research. "
            f"*InterJournal, Complex Systems*, 1695. The measures come from version {versions['igraph']}.",
        ]
    )


def _command(manifest: Manifest) -> list[str]:
    names = [found["name"] for found in repositories_in(manifest)]
    chosen = names if len(names) <= _NAMED_AT_MOST else []
    line = re.sub(r"[\x00-\x1f]", "?", command_line(["ghnet", "export", *chosen], manifest["request"]))
    return ["", "## The command", "", f"    {line}"]


def _uses_files(manifest: Manifest) -> bool:
    options = manifest["options"]
    return not HISTORY_RULES.isdisjoint(
        options["ties" if options["nodes"] in ("developers", "organisations") else "kinds"]
    )


def _code(text: str) -> str:
    """Whatever the text is, Markdown shows it as text. Its spaces cannot break a line, and so begin a block."""
    return "`" + re.sub(r"[\s`\x00-\x1f]", "\u00a0", text) + "`"


def _length(typed: str) -> str:
    return typed.replace("-", " ", 1) if typed[0].isdigit() else f"one {typed}"


def _count(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or f'{one}s'}"


def _and(words: Sequence[str]) -> str:
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])}, and {words[-1]}"
