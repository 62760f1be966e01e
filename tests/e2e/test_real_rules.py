"""secp256k1's yearly reply and thread ties, against those of a separate implementation."""

import gzip

import pytest

from ghnet.periods import Period
from ghnet.publish.options import Unit
from tests.github.recorded import secp256k1
from tests.github.standin import standing_in
from tests.support import CommandLine, read_csv, real_data, table

pytestmark = pytest.mark.real_data

NAME = "bitcoin-core/secp256k1"


@pytest.fixture(scope="module", params=["archive", "sync"])
def study(request, tmp_path_factory):
    with standing_in(secp256k1()) as github:
        study = CommandLine(tmp_path_factory.mktemp(request.param), **github.env)
        study(*(("sync", NAME) if request.param == "sync" else ("load", real_data() / "study" / "events")))
    study("status")
    return study


@pytest.mark.parametrize("rule", ["reply", "thread"])
def test_the_marts_and_the_export_have_the_expected_ties(study, tmp_path, rule):
    def tie(year, source, target, weight):
        ends = int(source.lstrip("u")), int(target.lstrip("u"))
        return int(year), *(sorted(ends) if rule == "thread" else ends), int(weight)

    rows = read_csv(gzip.decompress((real_data() / "study" / f"{rule}-ties.csv.gz").read_bytes()).decode())
    expected = sorted(tie(*row.values()) for row in rows)
    sql = "select year(wave_start), source_key, target_key, weight from wave_ties where unit = 'year'"
    assert sorted(tie(*row) for row in study.peek(f"{sql} and rule = '{rule}'")) == expected

    options = {"period": Period.parse("2014", "2026"), "every": Unit.YEAR, "directed": True, "ties": (rule,)}
    [folder] = study.export(tmp_path, [NAME], **options)
    key = {actor["row"]: actor["key"] for actor in table(folder / "actors.csv")}
    assert expected == sorted(
        tie(2014 + int(row["wave"]), key[row["from_row"]], key[row["to_row"]], row["weight"])
        for row in table(folder / "ties.csv")
        if row["layer"] == "all"
    )
