"""From a crawl and a sync to rankings, paths, communities and files."""

import csv
import json
import re
from contextlib import contextmanager

import igraph
import networkx as nx
import pytest

from ghnet.publish.graph import files
from tests.github.invented import app, neighbourhood, person, user
from tests.github.standin import standing_in
from tests.graphs import acquaintances, assert_scores_equal_networkx
from tests.support import CommandLine, read_csv, table

pytestmark = pytest.mark.slow


@contextmanager
def crawlable():
    with standing_in(app(name="al/app")) as github:
        neighbourhood(github)["cy"].stars.append(github.named("al/app"))
        github.people.append(person("fay", (github.named("al/core"), "2020-01-01", 4), is_unlisted=True))
        yield github


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A crawl that was stopped and then finished, a sync, and a stored ranking."""
    with crawlable() as github:
        study = CommandLine(tmp_path_factory.mktemp("crawled") / "workspace", **github.env)
        study("crawl", "al", "--hops=2", "--budget=7")
        assert len(study.listing("crawl", "al")) == 3
        study("sync", "al/app")
        study("enrich", "--graph")
    study("influence")
    return CommandLine(study.root)


def logins(rows):
    return [row["login"] for row in rows]


def test_a_crawl_stops_at_its_budget_and_says_what_waits(tmp_path):
    with crawlable() as github:
        study = CommandLine(tmp_path, **github.env)
        done = study("crawl", "https://github.com/AL", "--hops=2", "--budget=7")
    assert "budget is spent" in done.stderr
    assert [row["people_waiting"] for row in read_csv(done.stdout)] == ["1", "2", "0"]
    done = study("influence")
    assert logins(read_csv(done.stdout)) == ["al", "bea", "cy"]
    assert "crawl from al is unfinished" in done.stderr
    assert "unfinished" in study.status("crawled")["al"]


def test_the_marts_hold_the_crawl_and_the_last_hop_adds_no_repository(study):
    assert study.listing("sql", "select distinct is_stale from influence") == [{"is_stale": "False"}]
    assert study.peek(
        "select login, repository, contribution_count from contributions where basis = 'commits' order by all"
    ) == [
        *[("al", "al/core", 1000), ("bea", "al/core", 50), ("coveralls", "al/core", 2000), ("cy", "acme/lib", 20)],
        *[("cy", "al/core", 1), ("dee", "acme/lib", 5), ("tidy[bot]", "al/core", 2000)],
    ]
    languages = "select language, contribution_count from developer_languages where login = 'cy' order by all"
    assert study.peek(languages) == [("C", 1), ("Python", 21), ("Shell", 1)]
    pair = "select basis, weight from acquaintances where source_login = 'bea' and target_login = 'al' order by all"
    assert study.peek(pair) == [("activity", 3), ("commits", 1000)]


def test_the_first_of_1000_50_and_1_leads_though_the_last_has_most_outgoing(study):
    rows = study.listing("influence", "AL/core")
    assert [(row["login"], row["incoming"], row["outgoing"]) for row in rows] == [
        *[("al", "2000", "51"), ("bea", "100", "1001"), ("cy", "2", "1050")]
    ]
    assert set(logins(study.listing("influence", "al/core", "--bots", "-n", "2"))) == {"coveralls", "tidy[bot]"}
    assert logins(study.listing("influence", "--language=shell", "--by=contributions")) == ["al", "bea", "cy"]
    assert logins(study.listing("influence", "--by=betweenness"))[0] == "cy"


def test_the_bases_are_never_mixed(study):
    for basis in ("commits", "activity"):
        columns = "person_key, repository, contribution_count"
        rows = study.peek(f"select {columns} from contributions where basis = '{basis}' and not is_bot")
        assert_scores_equal_networkx(study.listing("influence", "--basis", basis), acquaintances(rows))
    assert "only commits, from a crawl: 2." in study("influence", "--basis=activity").stderr
    assert "never added" in study("influence", "al/app", "al/core", ok=False).stderr
    assert "have no dates" in study("influence", "al/core", "--from=2020", ok=False).stderr
    in_period = study.listing("influence", "--from=2019-01-04", "--to=2019-01-05")
    assert {(row["login"], row["contributions"]) for row in in_period} == {("cy", "2"), ("al", "1")}


def test_a_path_names_the_repositories_of_each_step(study):
    steps = [tuple(row.values()) for row in study.listing("path", "@Bea", "dee")]
    assert steps == [("1", "bea", "cy", "al/core"), ("2", "cy", "dee", "acme/lib")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("path al dee --language=C", "no path from al to dee: dee has no contributions within: all --language c"),
        ("path al coverals", "Nobody here is called coverals. Did you mean coveralls?"),
        ("path al coveralls", "is a bot"),
        ("influence al/cor", "Did you mean al/core?"),
        ("influence --language=pyton", "Did you mean Python?"),
        ("influence --from=2011 --to=2011", "Nobody has contributions within"),
        ("communities --from=2011 --to=2011", "No two people have a relation"),
    ],
)
def test_what_is_not_there_gets_a_clear_answer(study, arguments, message):
    assert message in study(*arguments.split(), ok=False).stderr


def test_each_relation_points_the_right_way_and_keeps_its_thread(study):
    found = study.peek("select kind, source_login, target_login, weight, artifact_key, repository from relations")
    assert sorted(found, key=lambda row: (-row[3], row[1:3])) == [
        ("review", "cy", "bea", 20, "r1#2", "al/app"),
        ("issue_comment", "bea", "al", 10, "r1#1", "al/app"),
        ("review_request", "bea", "cy", 9, "r1#2", "al/app"),
        ("assignment", "al", "bea", 8, "r1#1", "al/app"),
        ("follower", "al", "bea", 4, None, None),
        ("follower", "cy", "dee", 4, None, None),
        ("following", "bea", "al", 3, None, None),
        ("following", "dee", "cy", 3, None, None),
        ("watch", "cy", "al", 2, None, "al/core"),
        ("star", "bea", "al", 1, None, "al/core"),
        ("star", "cy", "al", 1, None, "al/app"),
        ("reaction", "cy", "bea", 0.5, "r1#1", "al/app"),
    ]


def test_follows_are_only_in_whole_histories_and_between_those_who_take_part(study):
    def strengths(*arguments):
        return {row["login"]: float(row["strength"]) for row in study.listing("communities", *arguments)}

    assert strengths() == {"al": 29, "bea": 55.5, "cy": 39.5, "dee": 7}
    assert strengths("al/app") == {"al": 26, "bea": 54.5, "cy": 30.5}
    assert strengths("--from=2019") == {"al": 20, "bea": 48.5, "cy": 30.5}


def test_the_files_hold_the_scores_and_the_whole_graph(study, tmp_path):
    study("graph", "--betweenness", "--out", tmp_path)
    folder = tmp_path / "all"
    ranked = {row["login"]: float(row["pagerank"]) for row in study.listing("influence")}
    placed = {row["login"]: int(row["community"]) for row in study.listing("communities")}
    for name, size in {"acquaintances": (4, 8), "relations": (4, 4), "contributions": (9, 9)}.items():
        read = igraph.Graph.Read_GraphML(str(folder / f"{name}.graphml"))
        assert (read.vcount(), read.ecount()) == size
        weights = []
        for graph in (nx.read_graphml(folder / f"{name}.graphml"), nx.read_gexf(folder / f"{name}.gexf")):
            people = [node for _, node in graph.nodes(data=True) if node.get("kind", "person") == "person"]
            assert {node["label"]: node["pagerank"] for node in people} == ranked
            assert {node["label"]: node["community"] for node in people} == placed
            weights.append(list(graph.edges(data="weight")))
        assert weights[0] == weights[1]
    assert nx.read_gexf(folder / "acquaintances.gexf")[f"u{user('cy')['id']}"][f"u{user('al')['id']}"]["weight"] == 1000

    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    study("graph", "--betweenness", "--out", tmp_path)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before


def test_neo4js_files_are_all_in_the_script_and_no_relationship_dangles(study, tmp_path):
    study("graph", "--out", tmp_path)
    folder, ids, types = tmp_path / "all", {}, set()
    groups = re.findall(r"--(\w+)=(?:(\w+)=)?(\S+\.csv)", (folder / "neo4j_import.sh").read_text())
    assert {name for _, _, name in groups} == {file.name for file in folder.glob("*.csv")}
    for group, label, name in groups:
        header, *rows = csv.reader((folder / name).read_text().splitlines())
        assert {len(row) for row in rows} == {len(header)}
        spaces = re.findall(r"ID\((\w+)\)", ",".join(header))
        if group == "nodes":
            ids[label] = {row[0] for row in rows}
            assert (spaces, len(ids[label])) == ([label], len(rows))
        else:
            assert all(row[0] in ids[spaces[0]] and row[1] in ids[spaces[1]] for row in rows)
            types |= {label or row[2] for row in rows}
    assert types >= {"CONTRIBUTES", "CONTAINS", "KNOWS", "CODES_IN", "REVIEW", "STAR", "FOLLOWING"}
    assert {row["thread"] for row in table(folder / "neo4j_relations.csv")} == {"", "al/app#1", "al/app#2"}
    assert (folder / "neo4j_constraints.cypher").read_text().count("REQUIRE n.key IS UNIQUE") == len(ids) == 3


def test_too_many_acquaintances_are_left_out_and_the_manifest_says_so(study, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PAIRS_AT_MOST", 7)
    assert "KNOWS are left out" in study("graph", "--out", tmp_path).stderr
    assert json.loads((tmp_path / "all" / "manifest.json").read_text())["acquaintances_left_out"] == 8
    assert not [*tmp_path.glob("all/*knows*"), *tmp_path.glob("all/acquaintances*")]
    assert "KNOWS" not in (tmp_path / "all" / "neo4j_import.sh").read_text()


def test_new_weights_and_a_second_crawl_make_stored_results_stale_and_they_are_worked_out_again(study, tmp_path):
    study = study.copy(tmp_path)
    study("communities")
    settings = study.root / "ghnet.toml"
    settings.write_text(settings.read_text().replace("# review = 20", '"Review" = 2\nfollower = 0\nfollowing = 0'))
    with crawlable() as github:
        github.named("al/core").name = "al/kernel"
        CommandLine(study.root, **github.env)("crawl", "fay", "--commits-only")
    assert "fay" in logins(study.listing("influence", "al/core"))
    assert study.peek("select distinct is_stale from communities") == [(True,)]
    found = study.listing("sql", "select login, strength from communities where scope = 'all' order by 1")
    assert [tuple(row.values()) for row in found] == [("al", "22.0"), ("bea", "30.5"), ("cy", "14.5")]
    assert study.peek("select distinct is_stale from communities union select is_stale from influence") == [(False,)]
