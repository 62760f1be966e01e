"""The examples of the pages on Python, and the demo that they use."""

import re
import shlex

import igraph
import pytest

import ghnet
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace.folder import Workspace
from tests.manual import DOCS, examples
from tests.support import ROOT, CommandLine, comment, write_events

PAGES = ("tasks/python.md", "reference/python.md")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return ghnet.Study().demo(tmp_path_factory.mktemp("notebook") / "ghnet-demo")


def named_ties(graph):
    return [(tie.source_vertex["name"], tie.target_vertex["name"], tie["weight"]) for tie in graph.es]


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_the_examples_run_and_the_networks_are_those_of_the_export(demo, monkeypatch, tmp_path, capfd):
    monkeypatch.chdir(folder := demo.workspace.parents[1])
    write_events(folder / "hours" / "2016-05-01-0.json.gz", comment("al", "2016-05-01T00:30:00Z", (1, "pallets/flask")))
    made = {}
    for example in examples("python", *PAGES):
        exec(example, made)
    assert (made["report"].events_kept, len(made["frame"]), made["table"].num_rows > 20) == (1, 12, True)
    assert (len(demo), len(demo.written)) == (36, 3)
    assert "Did you mean simulated/compiler?" in capfd.readouterr().out

    CommandLine(demo.workspace)("export", "simulated/compiler", "--every=quarter", "--directed", "--out", tmp_path)
    assert files_in(folder / "networks") == files_in(tmp_path)
    exported = [igraph.Graph.Read_GraphML(str(path)) for path in sorted(tmp_path.rglob("*.graphml"))]
    assert len(exported) == 4
    for ours, theirs in zip(made["graphs"], exported, strict=True):
        assert named_ties(ours) == named_ties(theirs)


@pytest.mark.slow
def test_the_tutorials_offline_steps_work(demo, monkeypatch, tmp_path, capfd):
    monkeypatch.chdir(tmp_path)
    lines = "".join(examples("sh", "tutorial.md")).splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("ghnet ")]
    offline = [words for words in commands if words[0] not in ("explore", "run")]
    assert [words[0] for words in offline] == ["status", "sql", "export", "measures", "report"]
    for words in offline:
        CommandLine(demo.workspace)(*words)
    [opening] = examples("python", "tutorial.md")
    exec(opening, {})
    assert re.search(r"[1-9]\d* nodes and [1-9]\d* ties", capfd.readouterr().out)


def test_the_pages_name_every_method_and_every_public_name():
    text = "".join((DOCS / page).read_text() for page in PAGES)
    methods = [name for name in vars(ghnet.Study) if not name.startswith("_")]
    assert [name for name in [*methods, *ghnet.__all__] if not re.search(rf"`(ghnet\.)?{name}`", text)] == []
    assert all(isinstance(getattr(ghnet, name), type) for name in ghnet.__all__)


@pytest.mark.parametrize(
    "call",
    [
        lambda study: study.load(__file__, repos="acme/app"),
        lambda study: study.run("acme/app", start=2019, end=2019),
        lambda study: study.sync("acme/app"),
        lambda study: study.history("acme/app", path=ROOT),
        lambda study: study.enrich(dry_run=True),
        lambda study: study.crawl("al"),
        lambda study: study.top("2019-01", download=True),
        lambda study: study.mentions_scan(ROOT / "README.md"),
        lambda study: study.mentions_search(),
        lambda study: study.libraries_find(),
        lambda study: study.libraries_mine(ROOT),
    ],
)
def test_no_real_data_joins_the_demos(tmp_path, monkeypatch, call):
    workspace = Workspace(tmp_path)
    with workspace.writing(), DuckDBWarehouse(workspace).writing() as connection:
        connection.set_state(simulated="yes")
    monkeypatch.setenv("GITHUB_TOKEN", "unused")
    before = workspace.settings_file.read_bytes()
    with pytest.raises(ghnet.GhnetError, match="holds the demo's simulated events"):
        call(ghnet.Study(tmp_path))
    assert workspace.settings_file.read_bytes() == before


def test_the_demo_does_not_join_a_study(tmp_path):
    ghnet.Study(tmp_path / "workspace").load(write_events(tmp_path / "events.json", comment("al")))
    with pytest.raises(ghnet.GhnetError, match="holds a study"):
        ghnet.Study().demo(tmp_path)
