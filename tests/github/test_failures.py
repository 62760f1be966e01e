"""The invented failures, against the recordings that they stand for."""

import pytest

from tests.github.failures import FAILURES, failure
from tests.github.recorded import replayed

pytestmark = pytest.mark.real_data

# A program reads these, so their values must be GitHub's. Any other value need only have the same type.
CODES = {"retry-after", "type", "code", "reason", "status", "incomplete_results"}


def shape(value, path=()):
    """The path of each value in a JSON document, with its type or its code."""
    if isinstance(value, dict):
        return {found for name, inner in value.items() for found in shape(inner, (*path, name))}
    if isinstance(value, list):
        return {found for inner in value for found in shape(inner, (*path, "[]"))}
    return {(path, value if CODES.intersection(path[-1:]) else type(value))}


@pytest.mark.parametrize("name", FAILURES)
def test_an_invented_failure_has_the_shape_of_its_recording(name):
    (status, headers, body), (real_status, real_headers, real_body) = failure(name), replayed(name)
    assert (status, shape(headers)) == (real_status, shape(real_headers))
    assert (headers.get("x-ratelimit-remaining") == "0") == (real_headers.get("x-ratelimit-remaining") == "0")
    assert shape(body) <= shape(real_body)
    # A search's hits have dozens of fields that ghnet does not read. Nothing else may be left out.
    assert {path[0] for path, _ in shape(real_body) - shape(body)} <= {"items"}
