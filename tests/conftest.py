import os

import pytest
from filelock import FileLock
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.graphs")

from tests import support  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "real_data: reads the folder in GHNET_TEST_DATA; run by `make test-real-data`")
    config.addinivalue_line("markers", "slow: builds often, waits or needs a browser; run by `make test-slow`")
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


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """The same for all of pytest's worker processes."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def own_cache(shared_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared_folder / "cache"))
        yield


@pytest.fixture(scope="session")
def built_cases(shared_folder, tmp_path_factory):
    """The events of tests/cases with every mart, built once for all workers. Change only a `copy` of it."""
    first = support.CommandLine(shared_folder / "built-cases")
    with FileLock(shared_folder / "built-cases.lock"):
        if not (shared_folder / "built-cases.done").exists():
            first("load", support.CASES / "events")
            first("build")
            (shared_folder / "built-cases.done").touch()
    # Some listings store their results, which would shut another worker out.
    return first.copy(tmp_path_factory.mktemp("cases"))


@pytest.fixture
def study(tmp_path):
    return support.CommandLine(tmp_path / "workspace")
