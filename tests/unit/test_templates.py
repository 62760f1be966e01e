import pytest

from ghnet.warehouse.duckdb import empty_database
from ghnet.warehouse.templates import bound_query


def test_a_value_is_bound_and_a_literal_that_looks_like_a_parameter_stays():
    text = "'; {{ 1 + 1 }} @other $other"
    with empty_database() as connection:
        rows = connection.query(
            "select 'al@text', {{ text }}, 2 in {{ values_of(ids) }}", text=text, ids=[1, 2], other=0
        )
        assert list(rows) == [("al@text", text, True)]


@pytest.mark.parametrize(
    ("dialect", "spelled"), [("duckdb", "(epoch_us($at) // 1000000)"), ("bigquery", "unix_seconds(@at)")]
)
def test_the_projects_macros_spell_it_for_each_warehouse_and_a_branch_not_taken_binds_nothing(dialect, spelled):
    sql = "{% if unit == 'day' %}{{ epoch_seconds(at) }}{% else %}{{ unit }}{% endif %}"
    assert bound_query(sql, dialect, {"unit": "day", "at": 1}) == (spelled, {"at": 1})
