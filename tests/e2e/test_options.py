"""Random export options on a simulated study, against networks counted here from its acts."""

import json
import random
import re
from collections import Counter, defaultdict
from datetime import date
from itertools import combinations, groupby
from xml.etree import ElementTree

import duckdb
import networkx
import pytest

from ghnet.inputs.periods import Period
from ghnet.options import KINDS, Nodes, Unit
from ghnet.simulate.world import World
from tests.graphs import without_attributes
from tests.simulated import NAMES, PLAN, random_options, waves_by_day
from tests.support import read_csv, table


def links(study, names, options):
    """Each act as its day, its two ends and its context."""
    period, kinds = options["period"], options["kinds"]
    if options["nodes"] == Nodes.DEVELOPERS:
        outcomes = ("tie", "bot") if options["bots"] else ("tie",)
        acts = [a for a in study.simulation.acts if a.repository in names and a.kind in kinds and a.outcome in outcomes]
        found = [(a.occurred_at.date(), a.source_login, a.target_login, KINDS[a.kind]) for a in acts]
        return [link for link in found if period.first <= link[0] <= period.last]

    # The simulation's answer has no artifacts, so the acts come from the mart that it checks.
    sql = "select occurred_at::date, source_login, label, context, kind, repository, target_login from interactions"
    acts = study.peek(f"{sql} join artifacts using (artifact_key, context) order by 1")
    acts = [a for a in acts if a[5] in names and a[4] in kinds and period.first <= a[0] <= period.last]
    wrote = {label: (day, author, label, context) for day, _, label, context, _, _, author in reversed(acts)}
    left_out = {context for kind, context in KINDS.items() if kind not in kinds}
    for happening in World(PLAN).happenings():
        if happening.what == "open" and happening.repository.name in names:
            context = "pull_request" if happening.thread.is_pull_request else "issue"
            label, day = f"{happening.repository.name}#{happening.thread.number}", happening.at.date()
            if period.first <= day <= period.last and (label in wrote or context not in left_out):
                wrote[label] = (day, happening.actor.name, label, context)
    nobody = {None, "ghost"} | (set() if options["bots"] else {"coveralls", "sim-checks[bot]"})
    return [link for link in [*(act[:4] for act in acts), *wrote.values()] if link[1] not in nobody]


def expected_waves(found, options):
    period, wave_of = options["period"], waves_by_day(options)
    waves_of = defaultdict(set)
    for day, source, target, _ in found:
        waves_of[source].add(wave_of[day]), waves_of[target].add(wave_of[day])
    people = slice(1, 3 if options["nodes"] == Nodes.DEVELOPERS else 2)
    found = [link for link in found if all(len(waves_of[end]) >= options["min_waves"] for end in link[people])]
    waves = []
    for wave in range(wave_of[period.last] + 1):
        within = [link for link in found if wave_of[link[0]] in range(0 if options["cumulative"] else wave, wave + 1)]
        if options["nodes"] == Nodes.ARTIFACTS:
            by_person = groupby(sorted({link[1:3] for link in within}), lambda pair: pair[0])
            waves.append(Counter(p for _, pairs in by_person for p in combinations([a for _, a in pairs], 2)))
        else:
            waves.append(Counter(edge_key(*link[1:], options) for link in within))
    return {end for link in found for end in link[2 if options["nodes"] == Nodes.ARTIFACTS else 1 : 3]}, waves


def edge_key(source, target, context, options):
    return (
        *((source, target) if options["directed"] else sorted((source, target))),
        *[context][: options["by_context"]],
    )


@pytest.mark.parametrize("seed", range(40))
def test_any_options_give_the_network_that_the_acts_add_up_to(simulated, tmp_path, seed):
    options = random_options(random.Random(seed))
    folder = simulated.export(tmp_path, NAMES, **options)[0]
    nodes, waves = expected_waves(links(simulated, NAMES if options["combine"] else NAMES[:1], options), options)
    assert sum(wave.total() for wave in waves) > 0
    rows, ties = table(folder / "waves.csv"), table(folder / "ties.csv")
    assert len(rows) == len(waves)
    orders, before = set(), set()
    for row, expected in zip(rows, waves, strict=True):
        graph = networkx.read_graphml(folder / row["file"], force_multigraph=True)
        label = dict(graph.nodes(data="label"))
        orders.add(tuple(label.values()))
        edges = [(edge_key(label[a], label[b], e.get("context"), options), e) for a, b, e in graph.edges(data=True)]
        assert sorted((key, edge["weight"]) for key, edge in edges) == sorted(expected.items())
        assert graph.is_directed() == options["directed"]
        for key, edge in edges * options["by_context"]:
            assert edge["total_weight"] == sum(expected[*key[:2], context] for context in set(KINDS.values()))
        listed = [int(tie["weight"]) for tie in ties if (tie["layer"], tie["wave"]) == ("all", row["wave"])]
        pairs = {key[:2] for key in expected}
        assert (sum(listed), len(listed), int(row["ties"])) == (expected.total(), len(pairs), len(pairs))
        if row["wave"] != "0" and pairs | before:
            assert float(row["jaccard"]) == round(len(pairs & before) / len(pairs | before), 4)
            assert (int(row["created"]), int(row["dropped"])) == (len(pairs - before), len(before - pairs))
        before = pairs
    [order] = orders
    assert sorted(order) == sorted(nodes)


@pytest.mark.parametrize("seed", range(100, 112))
def test_the_last_cumulative_wave_is_the_static_network(simulated, tmp_path, seed):
    options = random_options(random.Random(seed)) | {"min_waves": 1}
    growing = options | {"every": options["every"] or Unit.WEEK, "cumulative": True}

    def last_wave(name, options):
        folder = simulated.export(tmp_path / name, NAMES, **options)[0]
        wave = table(folder / "waves.csv")[-1]
        ties = [tie | {"wave": 0} for tie in table(folder / "ties.csv") if tie["wave"] == wave["wave"]]
        return without_attributes(folder / wave["file"]), ties

    assert last_wave("growing", growing) == last_wave("static", options | {"every": None, "cumulative": False})


def test_presence_runs_from_the_first_sign_to_the_last_and_jaccard_can_leave_out_the_absent(simulated, tmp_path):
    [folder] = simulated.export(tmp_path, NAMES[:1], period=Period(date(2021, 1, 1), date(2021, 3, 31)))
    own = defaultdict(Counter)
    for happening in World(PLAN).happenings():
        if happening.repository.name == NAMES[0] and happening.what not in ("fork", "star", "member"):
            own[f"u{happening.actor.id}"][happening.at.month - 1 if happening.at.year == 2021 else -1] += 1
    actors, grid, ties = (table(folder / f"{name}.csv") for name in ("actors", "actor_waves", "ties"))
    pairs = [{(t["from_row"], t["to_row"]) for t in ties if t["wave"] == str(wave)} for wave in range(3)]
    for actor in actors:
        counts, rows = own[actor["key"]], [row for row in grid if row["row"] == actor["row"]]
        active = [w for w in range(3) if counts[w] or any(actor["row"] in pair for pair in pairs[w])]
        assert [int(row["events"]) for row in rows] == [counts[wave] for wave in range(3)]
        assert [int(actor[c]) for c in ("first_wave", "last_wave", "seen_before")] == [
            active[0],
            active[-1],
            counts[-1] > 0,
        ]
        assert [row["present"] == "1" for row in rows] == [
            bool((counts[-1] or w >= active[0]) and (counts[3] or w <= active[-1])) for w in range(3)
        ]
    both = {
        a["row"] for a in actors if all(r["present"] == "1" for r in grid if r["row"] == a["row"] and r["wave"] > "0")
    }
    one, two = ({pair for pair in found if both.issuperset(pair)} for found in pairs[1:])
    assert float(table(folder / "waves.csv")[2]["jaccard_present"]) == round(len(one & two) / len(one | two), 4)


def test_unweighted_edges_carry_no_weight(simulated, tmp_path):
    [folder] = simulated.export(tmp_path, NAMES[:1], every=None, unweighted=True, by_context=True)
    edges = networkx.read_graphml(next(folder.glob("*.graphml"))).edges(data=True)
    assert {tuple(edge) for *_, edge in edges} == {("context",)}
    assert {tie["weight"] for tie in table(folder / "ties.csv")} == {"1"}


def test_the_gexf_holds_each_waves_edges_in_its_dates(simulated, tmp_path):
    [folder] = simulated.export(tmp_path, NAMES[:1], every=Unit.WEEK, directed=True, gexf=True)
    [gexf] = folder.glob("*.gexf")
    edges = ElementTree.parse(gexf).findall(".//{*}edge")
    assert networkx.read_gexf(gexf).number_of_edges() == len(edges)
    for wave in table(folder / "waves.csv"):
        shown = {
            (edge.get("source"), edge.get("target"), int(value.get("value")))
            for edge in edges
            for value in edge.iterfind(".//{*}attvalue[@for='weight']")
            if value.get("start") <= wave["start"] and wave["end"] <= value.get("end")
        }
        assert shown == set(networkx.read_graphml(folder / wave["file"]).edges(data="weight"))


def test_pseudonyms_hide_people_and_threads_and_keep_the_network(simulated, tmp_path):
    simulated = simulated.copy(tmp_path)

    def files(name, *options, study=simulated):
        study("export", NAMES[1], "--nodes=both", "--static", "--gexf", "--out", tmp_path / name, *options)
        return {path.name: path.read_text() for path in (tmp_path / name).glob("*/*")}

    plain, hidden = files("plain"), files("hidden", "--pseudonymise")
    secret = (simulated.root / "pseudonym.key").read_text().strip()
    assert not re.findall(rf"sim-[a-z]+-|\bu\d+|#\d|{secret}", "".join(hidden.values()))
    assert hidden == files("again", "--pseudonymise")
    graphs = [networkx.parse_graphml(found["simulated_web-kit_0.graphml"]) for found in (plain, hidden)]
    assert len({networkx.weisfeiler_lehman_graph_hash(graph, "weight", "context") for graph in graphs}) == 1
    keys = [actor["key"] for actor in read_csv(hidden["actors.csv"])]
    assert keys == sorted(keys)
    export = "export", NAMES[1], "--pseudonymise", "--out", tmp_path / "refused"
    (simulated.root / "pseudonym.key").write_text("f" * 64)
    assert "pseudonym.key is not the key of earlier exports" in simulated(*export, ok=False).stderr
    (simulated.root / "pseudonym.key").unlink()
    assert "pseudonym.key is missing" in simulated(*export, ok=False).stderr
    assert not (simulated.root / "pseudonym.key").exists()
    (simulated.root / "pseudonym.check").unlink()
    assert not set(keys) & {actor["key"] for actor in read_csv(files("other", "--pseudonymise")["actors.csv"])}


def test_the_command_line_takes_a_list_and_draws_the_same_sheet_twice(simulated, tmp_path):
    (tmp_path / "list.csv").write_text(
        f"Repository;Note\r\nhttps://github.com/{NAMES[0].upper()}.git;a\r\n{NAMES[1]};b"
    )
    options = ("--repos-file", tmp_path / "list.csv", "--every=Week", "--kinds=issue,Review", "--combine", "--plot")
    done = simulated("export", *options, "--out", tmp_path / "a")
    assert all(float(wave["jaccard"]) < 1 for wave in read_csv(done.stdout)[1:])
    manifest = json.loads((tmp_path / "a" / "combined" / "manifest.json").read_text())
    assert [repository["name"] for repository in manifest["repositories"]] == NAMES
    assert manifest["options"]["kinds"] == ["issue_comment", "issue_close", "review"]
    simulated("export", *options, "--out", tmp_path / "b")
    first, second = ((tmp_path / name / "combined" / "combined.png").read_bytes() for name in "ab")
    assert first == second
    assert first.startswith(b"\x89PNG")
    simulated("series", NAMES[0], "--plot", "--out", tmp_path)
    assert (tmp_path / "simulated_compiler_series.png").read_bytes().startswith(b"\x89PNG")


def test_the_event_stream_is_whole_and_ordered_in_csv_and_parquet(simulated, tmp_path):
    listed = simulated.listing("events", NAMES[0])
    happenings = [happening for happening in World(PLAN).happenings() if happening.repository.name == NAMES[0]]
    assert [(row["event_id"], row["actor"]) for row in listed] == [
        (str(h.id), "" if h.actor.name == "ghost" else h.actor.name) for h in happenings
    ]
    assert [row["artifact"] for row, h in zip(listed, happenings, strict=True) if h.thread] == [
        f"{NAMES[0]}#{h.thread.number}" for h in happenings if h.thread
    ]
    for name in ("events.csv", "it's [1].parquet"):
        simulated("events", NAMES[0], "--out", tmp_path / name)
    assert table(tmp_path / "events.csv") == listed
    sql = "select sequence, epoch(occurred_at), event_id from read_parquet($1)"
    stored = duckdb.execute(sql, [str(tmp_path / "*.parquet")]).fetchall()
    assert stored == [(number, h.at.timestamp(), str(h.id)) for number, h in enumerate(happenings, 1)]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("a/b --static --every week", "--every"),
        ("a/b --static --cumulative", "--cumulative"),
        ("a/b --static --min-waves 2", "--min-waves"),
        ("a/b --min-waves 13", "only 12"),
        ("a/b --nodes artifacts --directed", "--directed"),
        ("a/b --nodes repositories --by-context", "--by-context"),
        ("a/b --nodes both --ties reply", "--ties"),
        ("a/b --ties replies", "'replies' is not a rule"),
        ("a/b --kinds comments", "'comments' is not a kind"),
        ("a/b --top 5 --at 2020", "--top"),
        ("a/b --repos-file list", "--repos-file"),
        ("--top 5", "--at"),
    ],
)
def test_contradictions_are_refused_before_any_work(study, options, named):
    assert named in study("run", "--from=2020", "--to=2020", *options.split(), ok=False).stderr
    assert not study.root.exists()
