"""Listings and networks as a notebook uses them."""

from datetime import date, datetime

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghnet
from ghnet.study import stored_rows
from tests.simulated import NAMES
from tests.support import rscript, table

TYPED = """select 1 as whole, null::bigint as no_whole, 1.5 as decimal, null::double as no_number,
    null::varchar as no_text, null::boolean as no_truth, date '2020-01-02' as day, null::timestamp as no_time"""
DTYPES = ["int64", "Int64", "float64", "float64", "str", "boolean", "datetime64[us]", "datetime64[us]"]
ends = st.none() | st.integers(-12, 12)


@pytest.fixture(scope="module")
def api(simulated):
    return ghnet.Study(simulated.root)


@pytest.fixture(scope="module")
def network(api):
    [found] = api.networks(NAMES[0], ties="author,thread")
    return found


@given(st.integers(0, 10), st.builds(slice, ends, ends, ends.filter(lambda step: step != 0)))
def test_a_listing_is_indexed_as_a_list_is_also_where_its_rows_are_in_a_file(count, part):
    rows = [(n, str(n)) for n in range(count)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stored_rows, "_BATCH", 3)
        listing = ghnet.Listing([], stored_rows.StoredRows(["n", "text"], rows))
        assert list(listing[part]) == rows[part]
        assert [listing[at] for at in range(-count, count)] == rows + rows
        assert listing["n"] == list(range(count))
        with pytest.raises(IndexError):
            listing[count]


def test_columns_have_the_warehouses_types_whatever_their_values(api):
    assert [str(kind) for kind in api.sql(TYPED).to_pandas().dtypes] == DTYPES
    empty = api.sql(f"{TYPED} limit 0")
    assert [str(kind).lower()[:4] for kind in empty.to_pandas().dtypes] == [kind.lower()[:4] for kind in DTYPES]
    assert empty.to_arrow().schema == api.sql(TYPED).to_arrow().schema
    assert "null" not in map(str, empty.to_arrow().schema.types)
    assert api.sql("select (2::hugeint ** 100)::hugeint as n").to_pandas()["n"].tolist() == [2**100]


def test_parameters_are_values_and_never_sql(api, simulated):
    query = "select $text as text, $day as day, $at as moment, 2 in (select unnest($numbers)) as has_two"
    values = {
        "text": "'; drop table people --",
        "day": date(2020, 1, 2),
        "at": datetime.fromisoformat("2020-01-02T03:00"),
    }
    assert api.sql(query, values | {"numbers": numpy.arange(3)})[0] == (*values.values(), True)
    counted = "select count(*) as n from threads where repository = $name and number <= $most"
    [(expected,)] = simulated.peek(f"select count(*) from threads where repository = '{NAMES[0]}' and number <= 9")
    [given] = simulated.listing("sql", counted, "-p", f"name={NAMES[0]}", "--parameter=most=9")
    assert int(given["n"]) == expected > 0
    for wrong, message in [
        ([1], "Parameters have names"),
        ({}, "most"),
        ({"name": "", "most": 1, "other": 1}, "other"),
    ]:
        with pytest.raises(ghnet.GhnetError, match=message):
            api.sql(counted, wrong)


def test_html_shows_the_first_rows_as_text_and_says_how_many_there_are(api, network):
    page = api.sql("""select '<b>&' as "<i>", range from range(30)""")._repr_html_()
    assert (page.count("&lt;b&gt;&amp;"), "<i>" in page, "30 rows" in page) == (20, False, True)
    assert network._repr_html_().count("<tr>") == 1 + len(network.waves)
    assert NAMES[1] in api.networks(NAMES)._repr_html_()


def test_a_networks_tables_are_those_of_its_files(network, tmp_path):
    folder = network.write(tmp_path).folder

    def as_text(listing):
        return [
            {name: "" if v is None else str(v) for name, v in zip(listing.columns, row, strict=True)} for row in listing
        ]

    assert as_text(network.actors) == table(folder / "actors.csv")
    assert as_text(network.measures) == table(folder / "measures.csv")
    assert as_text(network.waves) == [
        {k: v for k, v in row.items() if k != "file"} for row in table(folder / "waves.csv")
    ]
    rows = {actor.key: str(actor.row) for actor in network.actors}
    assert sorted(
        (t.rule, str(t.wave), rows[t.source_key], rows[t.target_key], str(t.weight)) for t in network.ties
    ) == sorted(tuple(row.values())[:5] for row in table(folder / "ties.csv"))
    for listing in network.actors, network.actor_waves, network.ties, network.waves, network.measures:
        assert "object" not in map(str, listing.to_pandas().dtypes)
        assert list(map(list, listing)) == [list(row.values()) for row in listing.to_arrow().to_pylist()]


def test_graphs_have_the_nodes_and_the_density_that_r_gives(network, tmp_path):
    folder, graphs = network.write(tmp_path).folder, network.graphs("author")
    assert [graph.vcount() for graph in graphs] == network.waves["present"]
    assert {graph.vcount() for graph in network.graphs(roster="study")} == {len(network.actors)}
    script = f"""source("{folder}/load.R")
        for (g in read_graphs(read_export("{folder}"), rule = "author"))
            cat(format(g$start), igraph::edge_density(g), "\\n")"""
    in_r = [line.split() for line in rscript("-e", script).splitlines()]
    assert [(graph["start"], pytest.approx(graph.density(), rel=1e-5)) for graph in graphs] == [
        (a, float(b)) for a, b in in_r
    ]


def test_advice_on_rsiena_comes_where_rsiena_is_used(simulated, tmp_path):
    assert "RSiena" not in simulated("export", NAMES[0], "--out", tmp_path).stderr
    [folder] = tmp_path.iterdir()
    script = f"""source("{folder}/load.R"); x <- read_export("{folder}")
        cat(tryCatch(suppressWarnings(siena_inputs(x)), message = conditionMessage))"""
    low = sum(float(wave["jaccard"] or 1) < 0.3 for wave in table(folder / "waves.csv"))
    assert f"Jaccard is under 0.3 in {low} of" in rscript("-e", script)
