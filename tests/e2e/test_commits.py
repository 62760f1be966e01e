"""From real git histories to commits, their authors and networks of files: each rule and each trap."""

import json
from datetime import UTC, datetime

import networkx
import pytest

from tests.github.invented import user
from tests.github.standin import Repository, standing_in
from tests.histories import History, noreply, text
from tests.history.git_host import hosting
from tests.support import CommandLine, comment, read_csv, table, write_events

pytestmark = pytest.mark.slow

IDS = {login: 100 + n for n, login in enumerate(["al", "bea", "cy", "dee", "eve", "fay", "gus", "robot[bot]"])}
AL, BEA, CY, DEE = noreply("old-al", IDS["al"]), noreply("Bea"), "Cy <cy@example.org>", "Dee Tester <dee@example.org>"
EVE, FAY, GUS, CY_AT_HOME = (
    "Eve Tester <eve@example.org>",
    "Fay <fay@example.org>",
    "Gus Tester <gus@example.org>",
    "Cy <cy@home.test>",
)
ODD_PATHS = ["a_b.c", "aXb.c", "100%.c", "1000.c", "docs", "my/docs/x.md", "Vendor/z.c", "src/vendor.c", "x/Cargo.lock"]


def app_history(folder):
    history = History(folder / "app.git")
    history.commit("al", {"a.c": text("a"), ".mailmap": f"{CY} <cy@old.test>\n"}, author=AL, at="2020-01-10")
    history.commit("bea", {"b.c": text("b")}, author=BEA, at="2020-01-11")
    history.commit("moved", {}, renames={"a.c": "src/a.c"}, author=CY, at="2020-01-12")
    history.commit("mapped", {"b.c": text("b", "1")}, author="C <CY@old.test>", at="2020-01-13")
    history.commit("home", {"h.c": text("h")}, author=CY_AT_HOME, at="2020-01-14")
    history.commit("dee", {"src/a.c": text("a", "1")}, author=DEE, at="2020-01-31T23:59:59", committed_at="2020-03-01")
    history.commit("side", {"b.c": text("b", "2")}, "bea", author=FAY, at="2020-02-01")
    history.commit("merge", {"b.c": text("b", "2")}, "dee", "side", author=DEE, at="2020-02-02")
    for n in range(3):
        history.commit(f"eve{n}", {"e.c": text("e", str(n))}, author=EVE, at=f"2020-02-0{3 + n}")
    history.commit("squashed", {"f.c": text("f")}, author=FAY, at="2020-02-07")
    history.commit("large", {"e.c": "", **{f"gen/{n}": str(n) for n in range(100)}}, author=AL, at="2020-02-08")
    history.commit("hundred", {"f.c": "", **{f"gen/{n}": "" for n in range(99)}}, author=BEA, at="2020-02-09")
    history.commit("robot", {"f.c": "1"}, author=noreply("robot[bot]", IDS["robot[bot]"]), at="2020-02-10")
    history.commit("action", {"f.c": "2"}, author="tidy[bot] <action@example.org>", at="2020-02-11")
    history.commit("epoch", {"f.c": "3"}, author=GUS, at=1, committed_at="2020-02-12")
    history.commit("future", {"f.c": "4"}, author=GUS, at="2096-01-01", committed_at="2020-02-12")
    return history.commit("odd", {path: path for path in ODD_PATHS}, author=AL, at="2020-03-31").write()


def event(login, at, kind, payload, repo=(1, "acme/app")):
    return comment(login, at, repo) | {"type": kind, "actor": {"id": IDS[login], "login": login}, "payload": payload}


def merged(number, opener, head, landed="0" * 40, repo=(1, "acme/app")):
    pull = {"number": number, "user": {"id": IDS[opener], "login": opener}, "merged": True, "head": {"sha": head}}
    pull |= {"merge_commit_sha": landed, "merged_at": f"2020-03-{number:02}T00:00:00Z", "author_association": "NONE"}
    payload = {"action": "closed", "number": number, "pull_request": pull}
    return event("al", pull["merged_at"], "PullRequestEvent", payload, repo)


def app_events(shas):
    heads = [("cy", "moved"), ("cy", "mapped"), ("dee", "dee"), ("dee", "merge"), ("fay", "side")]
    heads += [("eve", "eve0"), ("eve", "eve1"), ("gus", "eve2")]
    on_commits = [("bea", "al"), ("bea", "dee"), ("bea", "moved")]
    return [
        event("bea", "2020-01-01T05:00:00Z", "WatchEvent", {}),
        event("bea", "2020-03-31T20:00:00Z", "WatchEvent", {}),
        *(merged(number, opener, shas[head]) for number, (opener, head) in enumerate(heads, 1)),
        merged(20, "fay", "f" * 40, landed=shas["squashed"]),
        *(merged(number, "cy", f"{number:040}", repo=(2, "acme/wrong")) for number in range(1, 11)),
        *(
            event(login, "2020-01-20T00:00:00Z", "CommitCommentEvent", {"comment": {"id": n, "commit_id": shas[name]}})
            for n, (login, name) in enumerate(on_commits, 1)
        ),
        comment("hal", repo=(3, "acme/talk")),
    ]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commits")
    study, app = CommandLine(folder / "workspace"), app_history(folder)
    long = History(folder / "long.git")
    for month in range(1, 7):
        for day, author in ((2, AL), (3, DEE)):
            long.commit(f"{month}-{day}", {"a": f"{month}{day}"}, author=author, at=f"1999-0{month}-0{day}")
    study("load", write_events(folder / "events.json", *app_events(app.shas)))
    study("history", "acme/app", "--path", app.clone(folder / "app", at="2020-12-31T23:30:00"))
    study("history", "acme/wrong", "--path", long.write().path)
    study("history", "Acme/Shallow", "--path", long.clone(folder / "shallow", "--depth=6"))
    study("history", "acme/empty", "--path", History(folder / "empty.git").path)
    study("history", "acme/stale", "--path", long.clone(folder / "stale", at="1999-09-20T06:30:00"))
    study("status")
    study.shas, study.folder = app.shas, folder
    return study


def commits(study, column):
    found = dict(study.peek(f"select sha, {column} from commits where repository_key = 'r1'"))
    return {name: found[sha] for name, sha in study.shas.items()}


def links(study):
    return commits(study, "case when linked_by is not null then author_login || ' ' || linked_by end")


def file_ties(study, out, *options):
    """Each wave's ties, with every unlinked author as `?`."""
    study("export", "acme/app", "--ties=file", "--from=2020-01", "--to=2020-02", "--out", out, *options)
    graphs = (networkx.read_graphml(out / "acme_app" / f"acme_app_{wave}.graphml") for wave in (0, 1))
    shown = lambda node: "?" if node["name"].startswith("git:") else node["label"]  # noqa: E731
    return [sorted("-".join(sorted(shown(graph.nodes[end]) for end in e)) for e in graph.edges) for graph in graphs]


def test_an_address_is_linked_by_noreply_or_by_enough_pull_requests_and_not_by_a_first_name(study):
    assert {name: link for name, link in links(study).items() if link} == {
        **dict.fromkeys(["al", "large", "odd"], "al noreply"),
        **dict.fromkeys(["bea", "hundred"], "bea noreply"),
        **dict.fromkeys(["moved", "mapped"], "cy pull_requests"),
        **dict.fromkeys(["side", "squashed"], "fay pull_requests"),
        "robot": "robot[bot] noreply",
    }
    authors = commits(study, "author_key")
    assert authors["dee"] == authors["merge"] != authors["home"] != authors["moved"] == f"u{IDS['cy']}"


def test_one_address_is_one_person_in_every_repository_and_is_stored_nowhere(study):
    assert study.peek("select count(distinct repository_key) from commits group by author_key order by 1 desc")[:2] == [
        (4,),
        (4,),
    ]
    stored = b"".join(path.read_bytes() for path in study.root.rglob("*.duckdb*"))
    assert b"acme/app" in stored
    assert b"dee@example" not in stored


def test_each_commit_has_the_first_outcome_that_applies(study):
    assert {name: outcome for name, outcome in commits(study, "outcome").items() if outcome != "counted"} == {
        "merge": "merge",
        "large": "large",
        **dict.fromkeys(["robot", "action"], "bot"),
        **dict.fromkeys(["epoch", "future"], "undated"),
    }
    assert [commits(study, "file_count")[name] for name in ("merge", "large", "hundred")] == [0, 101, 100]


def test_a_linked_history_settles_the_authors_of_commented_commits(study):
    assert study.peek(
        "select target_login, outcome from interactions where context = 'commit' order by comment_id"
    ) == [("al", "tie"), (None, "unknown_author"), ("cy", "tie")]


def test_ties_follow_a_rename_and_the_authors_date_and_skip_merges_large_commits_and_bots(study, tmp_path):
    assert file_ties(study, tmp_path) == [["?-al", "?-cy", "al-cy", "bea-cy"], ["bea-fay"]]
    assert len(file_ties(study, tmp_path, "--bots")[1]) == 6
    assert file_ties(study, tmp_path, "--leave-out=src/")[0] == ["bea-cy"]


def test_an_export_says_what_became_of_the_commits(study, tmp_path):
    said = study("export", "acme/app", "--ties=file", "--every=year", "--to=2020", "--out", tmp_path).stderr
    for words in (
        "13 of 17 commits count",
        "1 of over 100 files",
        "Left out 2 commits dated 1970 or in the future",
        "60% of 15 commits by people are linked",
        "Authors without an account are 1 of 5 nodes",
    ):
        assert words in said
    history = json.loads((tmp_path / "acme_app" / "manifest.json").read_text())["history"]
    assert (history["linked_share"], history["read"][0]["head_sha"]) == (0.6, study.shas["odd"])
    assert "19 commits, the last on 2020-03-31" in study.status("history")["acme/app"]


@pytest.mark.parametrize(
    ("typed", "left_out"),
    [
        ("lock, Vendored", ["x/Cargo.lock", "Vendor/z.c"]),
        ("a_b.c", ["a_b.c"]),
        ("a?b.c", ["a_b.c", "aXb.c"]),
        ("100%.c", ["100%.c"]),
        ("docs/", ["my/docs/x.md"]),
        ("my\\docs\\", ["my/docs/x.md"]),
        ("**/docs", ["docs", "my/docs/x.md"]),
        ("./docs", ["docs"]),
        ("/my/**", ["my/docs/x.md"]),
        ("*.MD", ["my/docs/x.md"]),
        ("it's.c", []),
    ],
)
def test_patterns_leave_out_the_files_that_they_name(study, tmp_path, typed, left_out):
    options = "--nodes=both", "--kinds=file", "--from=2020-03", "--to=2020-03", "--leave-out", typed
    said = study("export", "acme/app", *options, "--out", tmp_path).stderr
    kept = {row["label"].removeprefix("acme/app:") for row in table(tmp_path / "acme_app" / "artifacts.csv")}
    assert kept == set(ODD_PATHS) - set(left_out)
    assert f"--leave-out matches {len(left_out)} file" in said
    assert (f"Nothing matches {typed}." in said) == (not left_out)


def test_pseudonyms_hide_unlinked_authors_paths_and_commits(study, tmp_path):
    study("export", "acme/app", "--nodes=both", "--kinds=file", "--static", "--pseudonymise", "--out", tmp_path)
    written = "".join(path.read_text() for path in (tmp_path / "acme_app").iterdir())
    assert not any(word in written for word in ("git:", "src/a.c", ",bea,", study.shas["odd"]))
    assert {actor["key"][:2] for actor in table(tmp_path / "acme_app" / "actors.csv")} == {"p_"}


def test_pseudonyms_come_with_no_count_of_a_persons_work_and_the_same_ties(study, tmp_path):
    def export(*options):
        out = tmp_path / "".join(options)
        said = study("export", "acme/app", "--from=2020-01", "--to=2020-03", *options, "--out", out).stderr
        present = [row for row in table(out / "acme_app" / "actor_waves.csv") if row["present"] == "1"]
        return said, present, sorted((tie["wave"], tie["weight"]) for tie in table(out / "acme_app" / "ties.csv"))

    def values(rows, *columns):
        return sorted(tuple(row[column] for column in columns) for row in rows)

    counts, kept = ("commits", "events", "pull_requests_opened"), ("wave", "activity", "degree", "strength")
    (_, plain, ties), (said, hidden, hidden_ties) = export("--ties=file"), export("--ties=file", "--pseudonymise")
    assert set(values(hidden, *counts)) == {("", "", "")}
    assert (values(hidden, *kept), hidden_ties) == (values(plain, *kept), ties)
    assert "pseudonyms are not anonymity" in said
    assert values(export("--ties=file", "--pseudonymise", "--with-events")[1], *counts) == values(plain, *counts)
    listed = study.listing("measures", "acme/app", "--ties=file", "--by=person", "--to=2020-03", "--pseudonymise")
    assert set(values(listed, "commits", "events")) == {("", "")}
    assert set(values(export("--nodes=artifacts", "--kinds=file", "--pseudonymise")[1], "events")) == {("",)}


def test_pseudonymised_people_are_joined_to_files_without_their_number_of_commits(study, tmp_path):
    def graph(*options):
        shape = "--nodes=both", "--kinds=file", "--static", "--gexf"
        study("export", "acme/app", *shape, *options, "--out", tmp_path)
        return networkx.read_graphml(tmp_path / "acme_app" / "acme_app_0.graphml")

    plain, hidden = graph(), graph("--pseudonymise")
    assert max(weight for *_, weight in plain.edges(data="weight")) == 3
    assert len({networkx.weisfeiler_lehman_graph_hash(one, node_attr="context") for one in (plain, hidden)}) == 1
    folder = tmp_path / "acme_app"
    assert not any("weight" in (folder / name).read_text() for name in ("acme_app_0.graphml", "acme_app.gexf"))
    assert {(tie["weight"], tie["artifacts"]) for tie in table(folder / "ties.csv")} == {("1", "1")}
    assert all(row["strength"] == row["degree"] for row in table(folder / "actor_waves.csv"))
    assert json.loads((folder / "manifest.json").read_text())["options"]["unweighted"] is True


def test_the_series_counts_commit_authors_where_the_history_is_known(study):
    def months(name, *period):
        return [(row["commit_authors"], row["committers"]) for row in study.listing("series", name, *period)]

    assert months("acme/app", "--from=2019-12", "--to=2020-04") == [
        ("0", ""),
        ("5", "0"),
        ("4", "0"),
        ("1", "0"),
        ("0", ""),
    ]
    assert months("acme/shallow", "--from=1999-03", "--to=1999-05") == [("", ""), ("2", ""), ("2", "")]
    assert months("acme/talk") == [("", "0")]
    sql = "select min(month)::text, sum(commit_authors) from repository_months where repository = 'acme/wrong'"
    # Its last commit is early in June, so that month is not known.
    assert study.peek(sql) == [("1999-01-01", 10)]


def test_a_shallow_clone_is_a_gap_before_its_first_commit(study, tmp_path):
    export = "export", "acme/shallow", "--ties=file", "--to=1999-06", "--out", tmp_path
    assert [(wave["start"], wave["ties"]) for wave in study.listing(*export)] == [
        ("1999-04-02", "0"),
        ("1999-05-01", "1"),
        ("1999-06-01", "1"),
    ]
    assert "1999-03 (0%), so those waves would look quieter" in study(*export, "--from=1999-03", ok=False).stderr
    [gap, *_] = study.listing("measures", *export[1:4], "--from=1999-03")
    assert (gap["caveats"], gap["ties"]) == ("history missing", "")


def test_without_events_what_rests_on_them_is_unknown_and_not_zero(study, tmp_path):
    study("export", "acme/shallow", "--ties=file", "--from=1999-05", "--to=1999-06", "--out", tmp_path)
    [wave, _], [measured, _], [actor, *_] = (
        table(tmp_path / "Acme_Shallow" / f"{name}.csv") for name in ("waves", "measures", "actor_waves")
    )
    assert (wave["coverage"], wave["acts_tie"], wave["commits"], wave["linked_share"]) == ("1.0", "", "2", "0.5")
    assert (measured["ties"], measured["contributors"], measured["congruence"]) == ("1", "", "")
    assert (actor["commits"], actor["events"], actor["is_core"]) == ("1", "", "1")
    assert [tie["layer"] for tie in table(tmp_path / "Acme_Shallow" / "ties.csv")] == ["all", "all"]
    study("series", "acme/shallow", "--plot", "--out", tmp_path)
    assert (tmp_path / "Acme_Shallow_series.png").read_bytes().startswith(b"\x89PNG")


def test_a_layer_is_judged_by_its_own_source(study):
    rows = study.listing("measures", "acme/app", "--ties=thread,file", "--from=2020-04", "--to=2020-04")
    assert [(row["rule"], row["caveats"], row["ties"]) for row in rows] == [
        ("thread", "hours missing", ""),
        ("file", "", "0"),
    ]


def test_a_clone_covers_the_time_up_to_its_last_fetch_and_what_follows_is_a_gap(study, tmp_path):
    export = "export", "acme/stale", "--ties=file", "--from=1999-06", "--out", tmp_path
    done = study(*export)
    assert [(wave["start"], wave["ties"], wave["coverage"], wave["caveats"]) for wave in read_csv(done.stdout)] == [
        ("1999-06-01", "1", "100%", ""),
        ("1999-07-01", "0", "100%", ""),
        ("1999-08-01", "0", "100%", ""),
        ("1999-09-01", "0", "100%", "cut short"),
    ]
    assert "covers the time up to its folder's last fetch on 1999-09-20" in done.stderr
    assert "1999-10 (0%), 1999-11 (0%), so those" in study(*export, "--to=1999-11", ok=False).stderr
    months = study.listing("series", "acme/stale", "--from=1999-08", "--to=1999-10")
    assert [month["commit_authors"] for month in months] == ["0", "0", ""]
    last = (
        "select wave_start::text, coverage, caveats from wave_gaps where repository = 'acme/stale' and unit = 'month'"
    )
    assert max(study.peek(last)) == ("1999-09-01", 1, "cut short")


def test_a_folder_that_was_never_fetched_covers_the_time_up_to_its_last_commit(study, tmp_path):
    export = "export", "acme/wrong", "--ties=file", "--out", tmp_path
    assert study.listing(*export)[-1]["start"] == "1999-05-01"
    said = study(*export, "--to=1999-07", ok=False).stderr
    assert "1999-06 (6%), 1999-07 (0%)" in said
    assert "up to its last commit on 1999-06-03, as no fetch is known" in said


def test_a_period_that_another_source_ends_within_a_day_is_covered_no_more_than_whole(study):
    rows = study.listing("measures", "acme/app", "--ties=thread,file")
    assert [row["coverage"] for row in rows if row["rule"] == "file"] == ["1.0"] * 3


def test_an_empty_folder_covers_no_time_and_a_foreign_history_is_noticed(study, tmp_path):
    export = "export", "acme/empty", "--ties=file", "--static", "--out", tmp_path
    assert "no git history covers any time" in study(*export, ok=False).stderr
    assert "It covers no time" in study(*export, "--from=2020", "--to=2020", ok=False).stderr
    assert study.peek("select repository from histories where is_unrelated") == [("acme/wrong",)]
    assert "no merged pull request of acme/wrong is in the git history" in study("series", "acme/wrong").stderr


def test_a_report_of_a_history_alone_asks_for_events_and_for_no_option(study, tmp_path):
    refusal = study("report", "acme/shallow", "--out", tmp_path / "report.html", ok=False).stderr
    assert "has a git history here, but no events. Add its events" in refusal


def test_with_no_name_a_study_of_events_passes_over_what_has_only_a_history(study):
    assert {row["repository"] for row in study.listing("measures")} == {"acme/app", "acme/wrong"}
    assert len({row["repository"] for row in study.listing("measures", "--ties=file", "--static")}) == 5


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("acme/talk --ties=file --allow-gaps", "Run `ghnet history acme/talk`"),
        ("acme/shallow --allow-gaps", "has a git history here, but no events"),
        ("acme/other --ties=file", "`ghnet history acme/other` reads its commits"),
        (
            f"acme/app --ties=file --from={datetime.now(UTC).year + 2} --to=2099 --every=year",
            "last fetch on 2020-12-31",
        ),
        ("acme/app --kinds=file", "--ties file"),
        ("acme/app --ties=file --kinds=review", "--ties file rests on none"),
        ("acme/app --ties=author,file --kinds=file", "leaves no acts"),
        ("acme/app --nodes=both --leave-out=lock", "without --kinds file"),
        ("acme/app --ties=file --leave-out=locks", "knows the groups lock, vendored, and not 'locks'"),
        ("acme/app --ties=file --leave-out=*.{c,h}", "Only * and ? have a meaning"),
    ],
)
def test_what_cannot_be_meant_is_refused(study, tmp_path, arguments, words):
    assert words in study("export", *arguments.split(), "--out", tmp_path / "out", ok=False).stderr
    assert not (tmp_path / "out").exists()


def test_a_file_that_everyone_changes_is_refused_by_name_but_only_costs_other_networks_congruence(
    study, tmp_path, monkeypatch
):
    monkeypatch.setattr("ghnet.network.export_limits.MAX_SHARED_IN_WAVE", 2)
    export = "export", "acme/app", "--from=2020-01", "--to=2020-01", "--out", tmp_path
    assert "acme/app:src/a.c alone joins 3 people" in study(*export, "--ties=file", ok=False).stderr
    assert "Congruence is left empty" in study(*export).stderr


def test_the_workspace_joins_and_parts_identities_and_has_its_own_groups_of_paths(study, tmp_path):
    study, before = study.copy(tmp_path), study
    study.shas, settings = before.shas, study.root / "ghnet.toml"
    identities = {"Cy <CY@home.test>": "cy@example.org", "fay@example.org": "", "dee@example.org": "@Deee"}
    identities |= {commits(study, "address_key")["eve0"]: "gus@example.org", "typo@example.org": "al"}
    lines = "".join(f'"{address}" = "{owner}"\n' for address, owner in identities.items())
    paths = '[paths]\nlock = []\nmine = "b.c"\n'
    settings.write_text(
        settings.read_text().replace("[identities]\n", f"[identities]\n{lines}").replace("[paths]\n", paths)
    )
    assert study.status("identities") == {
        "typo@example.org": "is in ghnet.toml and wrote no commit",
        "dee@example.org": "is given the login deee, which no loaded event has",
    }
    assert [links(study)[name] for name in ("home", "side", "dee")] == ["cy pull_requests", None, "deee workspace"]
    assert commits(study, "author_key")["eve1"] == commits(study, "author_key")["epoch"]
    assert file_ties(study, tmp_path, "--leave-out=mine")[0] == ["al-cy", "al-deee", "cy-deee"]
    assert "matches 0 files" in study("measures", "acme/app", "--leave-out=lock").stderr


def test_the_api_is_asked_once_for_each_address_and_overrules_other_evidence(study, tmp_path):
    shas, addresses = study.shas, set(commits(study, "address_key").values())
    answers = dict.fromkeys(shas.values()) | {shas["dee"]: user("dee"), shas["side"]: user("zed")}
    with standing_in(Repository(1, "acme/app", commits=answers), Repository(2, "acme/wrong")) as github:
        study = CommandLine(study.copy(tmp_path).root, **github.env)
        study.shas = shas
        assert f"{len(addresses)} commit authors" in study("enrich", "acme/app", "acme/wrong").stderr
        assert sum(request.count("object(") for request in github.requests) == len(addresses)
        assert "nothing to look up" in study("enrich", "acme/app", "acme/wrong").stderr
    found = links(study)
    assert [found[name] for name in ("merge", "squashed", "mapped", "home")] == [
        "dee api",
        "zed api",
        "cy pull_requests",
        None,
    ]
    assert study.status("acts")["unknown_author"] == "0"


def test_run_reads_the_history_itself_and_needs_no_events_for_files(tmp_path, monkeypatch):
    (tmp_path / "host" / "acme").mkdir(parents=True)
    app_history(tmp_path / "host" / "acme")
    monkeypatch.setattr("ghnet.collect.git.remote.PAUSES", [0.01] * 6)
    with hosting(tmp_path / "host") as host:
        fresh = CommandLine(tmp_path / "workspace", GHNET_GIT_URL=host.url)
        done = fresh("run", "acme/app", "acme/none", "--ties=file", "--to=2020-02", "--out", tmp_path, ok=False)
    assert [wave["ties"] for wave in read_csv(done.stdout)] == ["4", "1"]
    assert "The git history of 1 repository was not read: acme/none" in done.stderr
