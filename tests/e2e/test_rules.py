"""The rules of ties and networks of repositories under random options, against networks counted here."""

import json
import random
import re
from collections import Counter, defaultdict
from itertools import combinations, groupby
from operator import itemgetter
from statistics import mean
from xml.etree import ElementTree

import igraph
import networkx
import pytest

import ghnet
from ghnet.errors import GhnetError
from ghnet.options import KINDS, Nodes, Unit
from ghnet.simulate.world import World
from tests.simulated import NAMES, PLAN, RULES, WHOLE_PERIOD, random_options, waves_by_day
from tests.support import comment, read_csv, table, write_events

SHARED = ("thread", "file")
MATCHES = {
    "lock": "package-lock.json".__eq__,
    "/lib/": lambda p: p[:4] == "lib/",
    "co*1?.c": re.compile("core1\\d").search,
}
BOTS = {"coveralls", "sim-checks[bot]"}


def acts_in(study, names):
    sql = "select *, coalesce(comment_id, review_id) as own_id from interactions"
    return [act for act in study.records(sql) + changes_in(study) if act["repository"] in names]


def changes_in(study):
    """From the rows as they were landed. Only the authors' logins come from a mart."""
    changes, commits = study.records("select * from landing_history_changes"), study.records("select * from commits")
    sizes, by_sha = Counter(change["sha"] for change in changes), {commit["sha"]: commit for commit in commits}
    latest = {
        (c["name_key"], c["file_id"]): c["path"] for c in sorted(changes, key=lambda c: by_sha[c["sha"]]["position"])
    }
    return [
        {
            "repository": change["name_key"],
            "kind": "file",
            "artifact_key": (change["name_key"], latest[change["name_key"], change["file_id"]]),
            "occurred_at": by_sha[change["sha"]]["authored_at"],
            "source_login": by_sha[change["sha"]]["author_login"],
            **dict.fromkeys(["target_login", "posted_at", "thread_number"]),
        }
        for change in changes
        if sizes[change["sha"]] <= 100
    ]


def is_left_out(change, options):
    _, path = change["artifact_key"]
    return any(MATCHES[word](path) for word in options.get("leave_out", ()))


def links(acts, rule, options):
    """Each act that the rule takes up, as its wave, its two ends and its artifact."""
    wave_of = waves_by_day(options)

    def kept(login):
        return login if options["bots"] or login not in BOTS else None

    acts = [act | {"actor": kept(act["source_login"]), "to": kept(act["target_login"])} for act in acts]
    acts = [act | {"at": act["posted_at" if rule == "reply" else "occurred_at"]} for act in acts if act["actor"]]
    if rule == "reply":
        writers = defaultdict(list)
        acts = sorted((act for act in acts if act["at"]), key=itemgetter("at", "occurred_at", "own_id"))
        for act in acts:
            earlier = writers[act["conversation_key"]]
            act["to"] = next((writer for writer in reversed(earlier) if writer != act["actor"]), act["to"])
            earlier.append(act["actor"])
    return [
        (wave_of[act["at"].date()], act["actor"], act["to"], act["artifact_key"])
        for act in acts
        if act["at"].date() in wave_of
        and (
            act["kind"] == "file" and not is_left_out(act, options)
            if rule == "file"
            else act["kind"] in options["kinds"]
        )
    ]


def weights(found, rule, is_directed, may_stay=bool):
    if rule not in SHARED:
        pairs = ((a, b) for _, a, b, _ in found if a != b and may_stay(a) and may_stay(b))
        return Counter(pair if is_directed else tuple(sorted(pair)) for pair in pairs)
    members = defaultdict(set)
    for _, actor, author, artifact in found:
        members[artifact].update(filter(may_stay, (actor, author)))
    return Counter(pair for people in members.values() for pair in combinations(sorted(people), 2))


def expected_layers(acts, options):
    found, waves = {r: links(acts, r, options) for r in options["ties"]}, range(max(waves_by_day(options).values()) + 1)
    tied = Counter()
    for wave in waves:
        layers = (weights([link for link in found[rule] if link[0] == wave], rule, False) for rule in found)
        tied.update({person for layer in layers for pair in layer for person in pair})
    return {
        (wave, rule): weights(
            [link for link in found[rule] if link[0] == wave or (options["cumulative"] and link[0] < wave)],
            rule,
            options["directed"],
            lambda person: person and (options["min_waves"] == 1 or tied[person] >= options["min_waves"]),
        )
        for wave in waves
        for rule in found
    }


def layered_options(seed):
    pick = random.Random(seed)
    chosen = pick.sample(RULES, pick.randint(1, 4))
    options = random_options(pick, [Nodes.DEVELOPERS]) | {"ties": tuple(rule for rule in RULES if rule in chosen)}
    options |= {"min_waves": 1} if chosen == ["file"] else {}
    return options | {"leave_out": tuple(pick.sample(sorted(MATCHES), pick.randrange(3)))}


@pytest.mark.parametrize("seed", range(24))
def test_any_rules_and_options_give_the_layers_that_the_acts_add_up_to(committed, tmp_path, seed):
    options = layered_options(seed)
    folder, rules = committed.export(tmp_path, NAMES, **options)[0], options["ties"]
    expected = expected_layers(acts_in(committed, NAMES if options["combine"] else NAMES[:1]), options)
    assert sum(layer.total() for layer in expected.values()) > 0
    actors, ties = table(folder / "actors.csv"), table(folder / "ties.csv")
    login = {actor[column]: actor["login"] for actor in actors for column in ("row", "key")}
    assert set(login.values()) == {person for layer in expected.values() for pair in layer for person in pair}
    is_directed = options["directed"] and not set(rules) <= set(SHARED)
    for row in table(folder / "waves.csv"):
        wave, graph = int(row["wave"]), networkx.read_graphml(folder / row["file"], force_multigraph=True)
        assert (list(graph), graph.is_directed()) == ([actor["key"] for actor in actors], is_directed)
        for rule in rules:
            has_direction = is_directed and rule not in SHARED
            drawn, listed, layer = Counter(), Counter(), expected[wave, rule]
            for a, b, edge in graph.edges(data=True):
                if edge.get("rule", rules[0]) == rule:
                    drawn[(login[a], login[b]) if is_directed else tuple(sorted((login[a], login[b])))] += edge[
                        "weight"
                    ]
            returned = {(b, a): weight for (a, b), weight in layer.items()} if is_directed and not has_direction else {}
            assert drawn == {**layer, **returned}
            for tie in ties:
                if (tie["wave"], tie["layer"]) == (row["wave"], rule if len(rules) > 1 else "all"):
                    pair = login[tie["from_row"]], login[tie["to_row"]]
                    listed[pair if has_direction else tuple(sorted(pair))] += int(tie["weight"])
            assert listed == layer
        if len(rules) > 1:
            assert int(row["ties"]) == len({frozenset(pair) for rule in rules for pair in expected[wave, rule]})


@pytest.mark.parametrize("seed", range(100, 106))
def test_every_tie_can_be_counted_again_from_the_acts_in_the_folder(committed, tmp_path, seed):
    options = layered_options(seed) | {"ties": RULES, "cumulative": False, "pseudonymise": seed % 2 == 0}
    folder = committed.export(tmp_path, NAMES, with_events=True, **options)[0]
    events, key = table(folder / "events.csv"), {actor["row"]: actor["key"] for actor in table(folder / "actors.csv")}
    ties = [tie for tie in table(folder / "ties.csv") if tie["layer"] in RULES]
    assert {tie["layer"] for tie in ties} == set(RULES)
    for (wave, rule), found in groupby(ties, itemgetter("wave", "layer")):
        behind = [
            (0, e["sender"], e["receiver"], e["artifact"]) for e in events if (e["wave"], e["rule"]) == (wave, rule)
        ]
        listed = {(key[tie["from_row"]], key[tie["to_row"]]): int(tie["weight"]) for tie in found}
        assert listed == weights(behind, rule, options["directed"])
    acts = json.loads((folder / "manifest.json").read_text())["acts"]
    assert acts["exported_by_rule"] == Counter(event["rule"] for event in events if event["rule"] != "file")


@pytest.mark.parametrize("seed", range(200, 210))
def test_congruence_is_the_share_of_linked_file_pairs_that_share_a_thread(committed, tmp_path, seed):
    options = layered_options(seed)
    kinds = KINDS if options["ties"] == ("file",) else options["kinds"]
    acts = acts_in(committed, NAMES if options["combine"] else NAMES[:1])
    layers = expected_layers(acts, options | {"ties": SHARED, "kinds": kinds})
    rows = table(committed.export(tmp_path, NAMES, **options)[0] / "measures.csv")
    for row in rows:
        files, threads = layers[int(row["wave"]), "file"], layers[int(row["wave"]), "thread"]
        talked = [pair in threads for pair in files if not any(login.startswith("Author ") for login in pair)]
        assert (row["congruence"] and float(row["congruence"])) == (pytest.approx(mean(talked)) if talked else "")
        assert int(row["congruence_pairs"] or 0) == len(talked)
    assert any(row["congruence"] for row in rows)


def test_the_marts_list_the_pairs_who_share_files_and_no_thread(committed):
    options = {"ties": SHARED, "kinds": KINDS, "every": Unit.MONTH, "period": WHOLE_PERIOD, "min_waves": 1}
    layers = expected_layers(acts_in(committed, NAMES[:1]), options | dict.fromkeys(["bots", "directed", "cumulative"]))
    linked = {pair: n for pair, n in layers[1, "file"].items() if "Author " not in "".join(pair)}
    silent = {pair: files for pair, files in linked.items() if pair not in layers[1, "thread"]}
    january = f"where repository = '{NAMES[0]}' and unit = 'month' and wave_start = '2021-01-01'"
    listed = committed.peek(f"select source_login, target_login, files from wave_silent_pairs {january}")
    assert {tuple(sorted(pair)): files for *pair, files in listed} == silent != {}
    shares = committed.peek(f"select congruence from wave_measures {january}")
    assert shares == [(pytest.approx(1 - len(silent) / len(linked)),)] * len(RULES)


@pytest.mark.parametrize("seed", range(8))
def test_files_are_nodes_beside_people_or_joined_by_them(committed, tmp_path, seed):
    options = random_options(random.Random(seed), [[Nodes.BOTH, Nodes.ARTIFACTS][seed % 2]])
    options |= {"kinds": ("file",), "min_waves": 1, "by_context": False, "leave_out": ("lock",) * (seed > 3)}
    found = links(acts_in(committed, NAMES if options["combine"] else NAMES[:1]), "file", options)
    folder = committed.export(tmp_path, NAMES, **options)[0]
    for row in table(folder / "waves.csv"):
        within = range(0 if options["cumulative"] else int(row["wave"]), int(row["wave"]) + 1)
        changes = Counter((person, ":".join(file)) for wave, person, _, file in found if wave in within)
        if options["nodes"] == Nodes.ARTIFACTS:
            changes = weights([(0, file, None, person) for person, file in changes], "file", False)
        graph = networkx.read_graphml(folder / row["file"])
        drawn = {frozenset(graph.nodes[end]["label"] for end in ends): n for *ends, n in graph.edges(data="weight")}
        assert drawn == {frozenset(pair): weight for pair, weight in changes.items()}
    assert {context for _, context in graph.nodes(data="context")} - {"person"} == {"file"}


def test_layers_split_by_context_only_on_request_and_stay_apart_in_the_gexf(committed, tmp_path):
    options = {"ties": ("author", "thread"), "every": None, "gexf": True}
    [whole], [split] = (committed.export(tmp_path / str(s), NAMES[:1], by_context=s, **options) for s in (False, True))
    for folder in (whole, split):
        ties = table(folder / "ties.csv")
        kinds = Counter(
            edge.get("kind") for edge in ElementTree.parse(next(folder.glob("*.gexf"))).iterfind(".//{*}edge")
        )
        assert ElementTree.parse(next(folder.glob("*.gexf"))).getroot().tag == "{http://gexf.net/1.3}gexf"
        assert kinds == Counter(tie["layer"] for tie in ties if ("_" in tie["layer"]) == (folder == split))
    assert {tie["layer"] for tie in table(whole / "ties.csv")} == {"author", "thread"}
    assert {"author", "author_issue", "thread_pull_request"} < {tie["layer"] for tie in table(split / "ties.csv")}


def test_the_marts_have_each_rules_ties_without_bots(committed):
    options = layered_options(0) | {"bots": False, "directed": True, "kinds": KINDS, "ties": RULES, "every": Unit.MONTH}
    options |= {"period": WHOLE_PERIOD, "cumulative": False, "min_waves": 1, "leave_out": ()}
    found = defaultdict(Counter)
    for tie in committed.records(f"select * from wave_ties where repository = '{NAMES[0]}' and unit = 'month'"):
        pair = tie["source_login"], tie["target_login"]
        wave = waves_by_day(options)[max(tie["wave_start"], WHOLE_PERIOD.first)]
        found[wave, tie["rule"]][tuple(sorted(pair)) if tie["rule"] in SHARED else pair] = tie["weight"]
    assert found == {key: ties for key, ties in expected_layers(acts_in(committed, NAMES[:1]), options).items() if ties}


def test_a_crowded_thread_is_refused_by_name_before_anything_is_written(committed, tmp_path, monkeypatch):
    monkeypatch.setattr("ghnet.network.export_limits.MAX_SHARED_IN_WAVE", 20)
    members = defaultdict(set)
    for act in acts_in(committed, NAMES[:1]):
        if act["source_login"] and act["source_login"] not in BOTS and act["kind"] != "file":
            members[act["artifact_key"], act["thread_number"]] |= {act["source_login"], act["target_login"]} - {None}
    most = max(map(len, members.values()))
    _, number = min(thread for thread, people in members.items() if len(people) == most)
    with pytest.raises(GhnetError, match=f"{NAMES[0]}#{number} alone joins {most} people.*--ties reply"):
        committed.export(tmp_path, NAMES[:1], every=None, ties=("thread",))
    assert not list(tmp_path.iterdir())


def test_python_gives_one_layer_as_a_graph_with_its_own_direction(committed):
    [network] = ghnet.Study(committed.root).networks(NAMES[0], static=True, ties=RULES, directed=True)
    for row in network.measures:
        [graph] = network.graphs(row.rule)
        assert (graph.ecount(), graph.is_directed()) == (row.ties, row.rule not in SHARED)
    with pytest.raises(GhnetError, match="Its rules are author, reply, thread"):
        network.graphs("threads")


def test_the_command_line_reports_each_rule_apart(committed, tmp_path):
    done = committed(
        "export", NAMES[0], "--ties", "Thread, author", "--ties=file,reply", "--directed", "--out", tmp_path
    )
    assert [rule for rule, _ in groupby(row["rule"] for row in read_csv(done.stdout))] == list(RULES)
    assert all(f"acts made {rule} ties" in done.stderr for rule in RULES[:3])
    assert "changes to files made ties" in done.stderr
    assert "Ties under `thread` have no direction, and are in the GraphML once each way." in done.stderr


@pytest.mark.parametrize("seed", range(8))
def test_repositories_are_joined_by_the_people_who_contribute_to_both(committed, tmp_path, seed):
    options = random_options(random.Random(seed), [Nodes.REPOSITORIES]) | {"pseudonymise": seed % 2 == 0}
    options["kinds"] = {1: ("file",), 2: (*options["kinds"], "file"), 7: ("file",)}.get(seed, options["kinds"])
    [folder], wave_of = committed.export(tmp_path, NAMES, **options), waves_by_day(options)
    whole = set(KINDS.values()) - {context for kind, context in KINDS.items() if kind not in options["kinds"]}
    visits = [
        (act["occurred_at"].date(), act["source_login"], act["repository"])
        for act in acts_in(committed, NAMES)
        if act["kind"] in options["kinds"]
    ] + [
        (h.at.date(), h.actor.name, h.repository.name)
        for h in World(PLAN).happenings()
        if h.what in ("open", "reopen", "push")
        and ("commit" if not h.thread else "pull_request" if h.thread.is_pull_request else "issue") in whole
    ]
    nobody = {None, "ghost"} | (set() if options["bots"] else BOTS)
    visits = {(wave_of[day], person, name) for day, person, name in visits if day in wave_of and person not in nobody}
    waves_of = Counter(person for _, person in {visit[:2] for visit in visits})
    shared = []
    for row in table(folder / "waves.csv"):
        within = range(0 if options["cumulative"] else int(row["wave"]), int(row["wave"]) + 1)
        one, other = ({person for wave, person, at in visits if wave in within and at == name} for name in NAMES)
        shared.append(sum(waves_of[person] >= options["min_waves"] for person in one & other))
        graph = networkx.read_graphml(folder / row["file"])
        assert [label for _, label in graph.nodes(data="label")] == NAMES
        assert [weight for *_, weight in graph.edges(data="weight")] == [shared[-1]] * (shared[-1] > 0)
    assert folder.name == "repositories"
    assert sum(shared) > 0


def test_a_repository_without_a_contribution_is_said_to_be_left_out(built_cases, tmp_path):
    options = "--nodes=repositories", "--from=2025", "--to=2025", "--allow-gaps", "--out", tmp_path
    assert "Left out 1 repository to which" in built_cases("export", "bots/app", "pacific/app", *options).stderr
    assert [actor["login"] for actor in table(tmp_path / "repositories" / "actors.csv")] == ["bots/app"]


def test_one_repository_makes_no_network_of_repositories(committed):
    assert "two repositories or more" in committed("export", NAMES[0], "--nodes=repositories", ok=False).stderr


@pytest.mark.slow
def test_replies_that_cannot_be_placed_are_a_gap_under_that_rule_alone(study, tmp_path):
    """January has ten inline comments that give neither a reply nor a place, and February one."""
    events = [comment(f"p{n}", at) for n, at in enumerate(["2016-01-01T00:00:00Z", "2016-02-29T23:00:00Z"])]
    for n in range(11):
        event = comment(f"q{n}", f"2016-0{1 + n // 10}-09T00:00:00Z") | {"type": "PullRequestReviewCommentEvent"}
        event["payload"]["pull_request"] = event["payload"].pop("issue")
        events.append(event)
    study("load", write_events(tmp_path / "events.json", *events))
    export = "export", "--out", tmp_path
    assert [wave["caveats"] for wave in study.listing(*export, "--ties=thread")] == ["", ""]
    assert "messages of acme/app in 2016-01 (10 of 11), so" in study(*export, "--ties=reply", ok=False).stderr
    done = study(*export, "--ties=reply", "--allow-gaps")
    assert [(wave["ties"], wave["caveats"]) for wave in read_csv(done.stdout)] == [("1", "replies unknown"), ("1", "")]
    assert "reply ties lack 11 messages" in done.stderr
    january = study.listing("measures", "--ties=author,reply")[:2]
    assert [(row["ties"], row["contributors"]) for row in january] == [("11", "11"), ("", "11")]
    sql = "select rule from wave_measures where unit = 'month' and is_gap and density is null and bus_factor > 0"
    assert study.listing("sql", sql) == [{"rule": "reply"}]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ties": "thread,author", "directed": True, "by_context": True, "cumulative": True},
        {"nodes": "both", "roster": "wave"},
        {"unweighted": True, "pseudonymise": True},
        {"every": "day", "roster": "wave", "kinds": "review"},
    ],
)
def test_pythons_graphs_are_those_that_igraph_reads_from_the_files(committed, tmp_path, options):
    def content(graph):
        attributes = [[(name, part[name]) for name in part.attributes()] for part in (graph.vs, graph.es)]
        # As text, since 1 equals both 1.0 and True.
        return repr([graph.is_directed(), graph.get_edgelist(), attributes])

    [network] = ghnet.Study(committed.root).networks(NAMES[0], **options)
    folder = network.write(tmp_path).folder
    graphs = network.graphs(roster=options.get("roster", "study"))
    for wave, graph in zip(read_csv((folder / "waves.csv").read_text()), graphs, strict=True):
        assert content(graph) == content(igraph.Graph.Read_GraphML(str(folder / wave["file"])))
