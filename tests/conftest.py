import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.graphs")

from tests import support  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "real_data: reads the folder in GHNET_TEST_DATA; run by `make test-real-data`")
    config.addinivalue_line("markers", "slow: starts dbt or ghnet often, or waits; run by `make test-slow`")
    # A failure or a skip inside a stand-in's thread would otherwise show only as a cut connection.
    config.addinivalue_line("filterwarnings", "error::pytest.PytestUnhandledThreadExceptionWarning")
    config.addinivalue_line("filterwarnings", "error::pytest.PytestUnknownMarkWarning")
    # Importing a test module must not need the real data either.
    support.may_read_real_data = False


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Runs before any fixture does, whatever its scope."""
    support.may_read_real_data = item.get_closest_marker("real_data") is not None
    if support.may_read_real_data and not os.environ.get("GHNET_TEST_DATA"):
        pytest.skip("GHNET_TEST_DATA does not name the folder of real data")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def study(tmp_path):
    return support.Study(tmp_path / "workspace")
