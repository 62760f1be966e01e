"""People's attributes, organisations, roles and careers, and the code of pull requests, on one invented project."""

import csv
import json
from math import isnan

import igraph
import networkx
import pytest

import ghnet
from tests.github.invented import user
from tests.histories import History, git, noreply
from tests.support import CommandLine, comment, rscript, table, write_events
from tests.trackers import DAY, HOUR, Tracker, at

pytestmark = pytest.mark.slow

SPRING = ("--from=2021-03", "--to=2021-05")
ATTRIBUTES = """login,from,to,organisation,"Years <of> ""C\""",team
ADA,,2021-03-31,Harbour,20,core
ada,2021-04-01,,Quarry Ltd,20,docs
old-bram,,,harbour,2.5,=web()
Dov Marsh,,,independent,,core
stranger,,,Else,1,core
"""


def code(folder):
    """Pull request 1 is merged as a branch, 3 is squashed, and only its subject tells of 40."""
    ada, cleo = "Ada Quill <ada@eng.harbour.co.uk>", "Cleo Varga <cleo@harbour.co.uk>"
    history = History(folder / "app.git")
    history.commit(
        "ancient", {"a.c": "0"}, author=noreply("esme", user("esme")["id"]), at="2019-01-01", message="Old home's (#40)"
    )
    history.commit(1, {"a.c": "1", ".mailmap": "<cleo@gmail.com> <cleo@harbour.co.uk>"}, author=ada, at="2021-01-10")
    history.commit(2, {"a.c": "2"}, author=cleo, at="2021-01-20")
    history.commit(3, {"d.c": "3"}, author="Ada Quill <ada@gmail.com>", at="2021-01-25")
    history.commit(4, {"d.c": "4"}, author=ada, at="2021-02-01")
    for name in "Gil Roy <gil@harbour.de>", "Hal Ito <hal@harbour.de>":
        history.commit(name, {"g.c": name}, author=name, at="2020-06-01")
    history.commit("base", {"a.c": "5"}, author="Dov Marsh <dov@marsh.example>", at="2021-02-10")
    for name, file in ("one", "a.c"), ("two", "b.c"):
        history.commit(name, {file: name}, author=noreply("bram", user("bram")["id"]), at=at(DAY))
    history.commit("merge", {"a.c": "one", "b.c": "two"}, "base", "two", author=ada, at=at(3 * DAY))
    history.commit("squash", {"b.c": "c"}, author="Cleo Varga <cleo@gmail.com>", at=at(41 * DAY), message="Fix (#3)")
    history.commit("side", {"e.c": "e"}, author="Dov Marsh <dov@marsh.example>", at=at(70 * DAY))
    subject = "Merge pull request #40 from acme/topic"
    history.commit("told", {"e.c": "e"}, "squash", "side", author=ada, at=at(92 * DAY), message=subject).write()
    git("-C", history.path, "tag", "v1", history.shas["merge"])
    return history


def threads(history):
    tracker = Tracker("app", days=92)
    pull = tracker.open("bram", DAY + HOUR, is_pull=True)
    tracker.comment(pull, "ada", DAY + 3 * HOUR)
    tracker.comment(pull, "bram", 2 * DAY)
    tracker.close(pull, "ada", 3 * DAY, merged=True, head={"sha": history.shas["two"]})
    issue = tracker.open("esme", 5 * DAY)
    tracker.comment(issue, "bram", 10 * DAY)
    tracker.comment(issue, "ada", 35 * DAY)
    pull = tracker.open("cleo", 40 * DAY, is_pull=True)
    tracker.comment(pull, "bram", 40 * DAY + HOUR)
    tracker.close(pull, "bram", 41 * DAY, merged=False)
    tracker.comment(tracker.open("ada", 65 * DAY), "cleo", 66 * DAY)
    tracker.comment(4, "bram", 67 * DAY)
    for tag, day in ("v1", 50), ("v2", 60), (None, 80):
        tracker.add("ReleaseEvent", "ada", day * DAY, action="published", release={"tag_name": tag})
    tracker.add("WatchEvent", "bram", 60, action="started")
    tracker.events[-1]["actor"] = user("bram") | {"login": "old-bram"}
    return tracker.events


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    study = CommandLine(folder / "workspace")
    study.history, study.file = code(folder), folder / "people.csv"
    study.file.write_text(ATTRIBUTES)
    study("load", write_events(folder / "events.json", *threads(study.history)))
    study("history", "acme/app", "--path", study.history.path)
    (study.root / "ghnet.toml").write_text('[identities]\n"ada@gmail.com" = "ada"\n"cleo@gmail.com" = "cleo"\n')
    study("build")
    return study


def exported(study, out, *options):
    said = study("export", "acme/app", *SPRING, *options, "--out", out).stderr
    return out / "acme_app", said


def by_person(study, column, *options):
    """For each login, a character for each wave."""
    found = {}
    for row in study.listing("measures", "acme/app", *SPRING, "--by=person", *options):
        found.setdefault(row["login"], ["."] * 3)[int(row["wave"])] = row[column] or "?"
    return {login: "".join(values) for login, values in found.items()}


def ties(folder):
    logins = {actor["row"]: actor["login"] for actor in table(folder / "actors.csv")}
    pairs = ((tie, sorted([logins[tie["from_row"]], logins[tie["to_row"]]])) for tie in table(folder / "ties.csv"))
    return {(int(tie["wave"]), *pair): int(tie["weight"]) for tie, pair in pairs if tie["layer"] == "all"}


def test_releases_come_from_tags_and_events_once(study):
    assert study.peek("select tag, released_at::date::text, published_at::date::text from releases order by 2") == [
        ("v1", "2021-03-04", "2021-04-20"),
        ("v2", "2021-04-30", "2021-04-30"),
        (None, "2021-05-20", "2021-05-20"),
    ]


def test_a_pull_request_has_the_commits_of_its_branch_or_its_squash(study):
    names = {sha: name for name, sha in study.history.shas.items()}
    found = study.peek("select number, sha, found_by from pull_request_commits")
    assert {(number, names[sha], how) for number, sha, how in found} == {
        (1, "one", "head"),
        (1, "two", "head"),
        (3, "squash", "message"),
        (40, "side", "message"),
    }


def test_congruence_is_the_share_of_last_years_changers_who_took_part(study):
    columns = "number, file_count, earlier_people, unlinked_people, took_part, congruence"
    assert study.peek(f"select {columns} from pull_request_congruence order by 1") == [
        (1, 2, 2, 1, 1, 0.5),
        (3, 1, 1, 0, 1, 1.0),
    ]


def test_a_career_has_its_first_response_its_return_and_its_censoring(study):
    columns = "login, contributions, first_thread_number, hours_to_first_response, returned_at::date::text, "
    columns += "has_returned, round(days_to_return), observed_until::date::text, maintainer_since::date::text"
    assert study.peek(f"select {columns} from careers order by login") == [
        ("ada", 4, 4, 24, None, False, 27, "2021-06-01", "2021-03-04"),
        ("bram", 6, 1, 2, "2021-03-11", True, 9, "2021-06-01", "2021-04-11"),
        ("cleo", 2, 3, 1, "2021-05-06", True, 26, "2021-06-01", None),
        ("esme", 1, 2, 120, None, False, 87, "2021-06-01", None),
    ]


def test_a_long_gap_censors_a_career_and_a_short_one_does_not(tmp_path):
    study, days = CommandLine(tmp_path / "workspace"), [("01-01", "01-10"), ("01-13", "01-20"), ("03-01", "03-09")]
    for number, (first, last) in enumerate(days):
        events = [comment(f"only{number}", f"2019-{first}T00:30:00Z"), comment("back", f"2019-{last}T23:30:00Z")]
        events[1]["payload"] |= {"issue": {"number": 5 + number}, "comment": {"id": number}}
        study("load", write_events(tmp_path / f"{number}.json", *events[: 1 if number == 1 else 2], *[
            comment("end", f"2019-{last}T23:40:00Z") | {"type": "WatchEvent"}
        ]))  # fmt: skip
    columns = "login, observed_until::date::text as until, returned_at is not null as is_seen, has_returned"
    assert [[*row.values()] for row in study.listing("sql", f"select {columns} from careers order by login")] == [
        ["back", "2019-03-10", "True", "False"],
        ["only0", "2019-01-21", "False", "False"],
        ["only1", "2019-01-21", "False", "False"],
        ["only2", "2019-03-10", "False", "False"],
    ]


def test_a_domain_is_an_organisation_only_if_it_is_shared_and_no_mail_provider(study):
    columns = "login, organisation, starts_on::text, ends_on::text, source"
    assert study.peek(f"select {columns} from affiliations order by 1") == [
        ("Gil Roy", "harbour.co.uk", "2020-06-01", "2021-06-01", "domain"),
        ("Hal Ito", "harbour.co.uk", "2020-06-01", "2021-06-01", "domain"),
        ("ada", "harbour.co.uk", "2021-01-10", "2022-06-01", "domain"),
        ("cleo", "harbour.co.uk", "2021-01-20", "2021-04-10", "domain"),
    ]


def test_the_file_in_the_settings_reaches_the_marts_and_the_exports_alike(study, tmp_path):
    changed = study.copy(tmp_path)
    (changed.root / "people.csv").write_text(ATTRIBUTES)
    settings = changed.root / "ghnet.toml"
    settings.write_text('attributes = "people.csv"\n' + settings.read_text())
    columns = "login, organisation, starts_on, ends_on, source"
    assert [[*row.values()] for row in changed.listing("sql", f"select {columns} from affiliations order by 1, 2")][
        2:
    ] == [
        ["ada", "Harbour", "", "2021-03-31", "attributes"],
        ["ada", "Quarry Ltd", "2021-04-01", "", "attributes"],
        ["bram", "Harbour", "", "", "attributes"],
        ["cleo", "Harbour", "2021-01-20", "2021-04-10", "domain"],
    ]
    names = ("elephant_factor", "affiliated_share", "ties_within_share", "ties_affiliated_share")
    expected = [(1, 5 / 6, 1, 1 / 2), (1, 1, 1, 1 / 2), (2, 2 / 3, 0, 1 / 2)]
    of_marts = f"""select {", ".join(names)} from wave_measures join wave_organisations using (unit, wave, rule)
        where unit = 'month' and rule = 'author' order by wave"""
    assert changed.peek(of_marts) == [pytest.approx(row) for row in expected]
    for rows in changed.listing("measures", *SPRING), study.listing("measures", *SPRING, "--attributes", study.file):
        assert [tuple(float(row[name]) for name in names) for row in rows] == [pytest.approx(row) for row in expected]


def test_without_the_file_under_half_is_known_and_the_elephant_factor_is_not(study):
    assert [(row["elephant_factor"], row["affiliated_share"][:4]) for row in study.listing("measures", *SPRING)] == [
        ("", "0.33"),
        ("1", "0.5"),
        ("", "0.33"),
    ]


def test_organisations_are_tied_by_their_people_on_the_day_of_each_act(study, tmp_path):
    folder, said = exported(study, tmp_path, "--nodes=organisations", "--attributes", study.file)
    assert ties(folder) == {(2, "Harbour", "Quarry Ltd"): 1}
    assert "Both organisations are known for 50% of a wave's ties" in said
    assert [row["ties_within_share"] for row in table(folder / "measures.csv")] == ["1.0", "1.0", "0.0"]
    folder, _ = exported(study, tmp_path, "--nodes=organisations", "--attributes", study.file, "--pseudonymise")
    assert "Harbour" not in "".join(file.read_text() for file in folder.iterdir())


def test_active_only_leaves_out_ties_to_those_who_have_gone(study, tmp_path):
    everyone, active = (ties(exported(study, tmp_path, *more)[0]) for more in ([], ["--active-only"]))
    assert everyone == active | {(1, "ada", "esme"): 1} != active
    on_threads = ties(exported(study, tmp_path, "--active-only", "--ties=thread")[0])
    assert [pair for wave, *pair in on_threads if wave == 1] == [["bram", "cleo"]]


def test_the_core_goes_by_contributions_commits_or_degree(study):
    assert by_person(study, "is_core") == {"ada": "111", "bram": "111", "cleo": ".11", "esme": "00."}
    assert by_person(study, "is_core", "--core=commits") == {"ada": "000", "bram": "100", "cleo": ".10", "esme": "00."}
    assert by_person(study, "is_core", "--core=degree") == {"ada": "001", "bram": "100", "cleo": ".00", "esme": "00."}
    assert by_person(study, "k_core", "--ties=thread") == {"ada": "112", "bram": "112", "cleo": ".12", "esme": "11."}


def test_a_network_of_files_has_the_core_of_commits_also_without_an_account(study):
    rows = study.listing("measures", "--ties=file", "--static", "--from=2021-02", "--to=2021-05", "--by=person")
    assert {row["login"]: (row["commits"], row["is_core"], row["is_maintainer"]) for row in rows} == {
        "Dov Marsh": ("2", "1", ""),
        "bram": ("2", "1", "0"),
        "cleo": ("1", "0", "0"),
    }


def test_someone_stays_in_a_cumulative_core_without_acting(study, tmp_path):
    folder, _ = exported(study, tmp_path, "--cumulative", "--core=degree", "--every=week")
    [bram] = (actor for actor in table(folder / "actors.csv") if actor["login"] == "bram")
    own = [row for row in table(folder / "actor_waves.csv") if row["key"] == bram["key"]]
    assert [(row["events"], row["is_core"]) for row in own[1:3]] == [("1", "1"), ("0", "1")]
    assert bram["last_wave"] == "9"


def test_moves_between_the_core_the_periphery_and_absence(study):
    moves = (
        "select month(wave_start), from_role, to_role, people from role_moves where unit = 'month' and core = 'degree'"
    )
    assert sorted(study.peek(moves)) == [
        (4, "absent", "periphery", 1),
        (4, "core", "periphery", 1),
        (4, "periphery", "periphery", 2),
        (5, "periphery", "absent", 1),
        (5, "periphery", "core", 1),
        (5, "periphery", "periphery", 2),
    ]


def test_a_maintainer_is_one_from_the_first_wave_that_starts_after_a_close(study):
    assert by_person(study, "is_maintainer") == {"ada": "011", "bram": "001", "cleo": ".00", "esme": "00."}


def test_attributes_reach_every_format_with_the_value_at_each_waves_start(study, tmp_path):
    folder, said = exported(study, tmp_path, "--attributes", study.file, "--gexf")
    assert "1 row of people.csv matched nobody in the workspace: 'stranger' (line 6)." in said
    assert "no row for 2 nodes" in said
    [network] = ghnet.Study(study.root).networks("acme/app", start="2021-03", end="2021-05", attributes=study.file)
    years, rows = 'Years <of> "C"', table(folder / "actor_waves.csv")
    for wave, team in enumerate(["core", "docs", "docs"]):
        file = folder / f"acme_app_{wave}.graphml"
        found = {
            node["label"]: (node.get("team"), node.get(years)) for node in networkx.read_graphml(file).nodes.values()
        }
        assert found == {"ada": (team, 20), "bram": ("=web()", 2.5), "cleo": (None, None), "esme": (None, None)}
        for graph in network.graphs(roster="study")[wave], igraph.Graph.Read_GraphML(str(file)):
            assert found == {v["label"]: (v["team"] or None, None if isnan(v[years]) else v[years]) for v in graph.vs}
        assert {row["team"] for row in rows if row["wave"] == str(wave)} == {team, "'=web()", ""}
    timeline = networkx.read_gexf(folder / "acme_app.gexf").nodes[f"u{user('ada')['id']}"]["team"]
    assert timeline == [("core", "2021-03-01", "2021-03-31"), ("docs", "2021-04-01", "2021-05-31")]
    assert str(tmp_path.parent) not in json.dumps(json.loads((folder / "manifest.json").read_text())["options"])


def test_rsiena_gets_constant_changing_and_categorical_covariates(study, tmp_path):
    with (tmp_path / "people.csv").open("w", newline="") as file:
        rows = [["ada", "", "2021-03", "a"], ["ada", "2021-04", "", "b"], ["bram", "", "", "c"]]
        csv.writer(file).writerows([["login", "from", "to", "team", "degree of arts", "desk"], *rows])
        csv.writer(file).writerows([["ada", "", "", "", "1", "007"], [f"u{user('cleo')['id']}", "", "", "", "2", "NA"]])
    folder, _ = exported(study, tmp_path, "--attributes", tmp_path / "people.csv")
    assert [*table(folder / "actors.csv")[0]][-2:] == ["degree of arts", "desk"]
    script = rf"""source("{folder}/load.R"); x <- read_export("{folder}")
        at <- order(x$actors$login); s <- siena_inputs(x)
        for (name in c("degree of arts", "desk")) cat(s$constant[[name]][at], "\n")
        for (name in c("team", "team_b", "is_maintainer")) cat(s$changing[[name]][at, ], "\n")
        cat(unlist(s$categories))"""
    assert [line.strip() for line in rscript("-e", script).splitlines()] == [
        "1 NA 2 NA",
        "0 NA 1 NA",
        "0 2 NA NA 1 2 NA NA",
        "0 0 NA NA 1 0 NA NA",
        "0 0 0 0 1 0 0 0",
        "a b c 007 NA",
    ]


def test_attributes_go_with_pseudonyms_and_rare_values_are_named(study, tmp_path):
    folder, said = exported(study, tmp_path, "--attributes", study.file, "--pseudonymise")
    assert "values of `organisation`, which gives them away: Quarry Ltd." in said
    teams = {}
    for row in table(folder / "actor_waves.csv"):
        teams.setdefault(row["key"], []).append(row["team"])
    assert ["core", "docs", "docs"] in teams.values() and all(key.startswith("p_") for key in teams)
    assert "bram" not in "".join(file.read_text() for file in folder.iterdir())


def test_rows_under_two_names_of_one_person_may_not_overlap(study, tmp_path):
    (tmp_path / "people.csv").write_text("login,team\nAda Quill,a\nada,b\n")
    assert "lines 2 and 3 overlap" in study("measures", "--attributes", tmp_path / "people.csv", ok=False).stderr


def test_what_needs_a_history_or_organisations_says_so(simulated):
    assert "--core commits needs the git history" in simulated("measures", "--core=commits", ok=False).stderr
    assert "Nobody's organisation is known" in simulated("measures", "--nodes=organisations", ok=False).stderr
    assert "`ghnet history simulated/compiler` reads" in simulated("measures", "--breaks=releases", ok=False).stderr
