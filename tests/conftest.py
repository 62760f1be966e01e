import os
import random
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.graphs")

from ghnet.simulate.files import simulate  # noqa: E402
from ghnet.warehouse import dbt_process  # noqa: E402
from tests import support, warm_dbt  # noqa: E402
from tests.simulated import PLAN, land_histories, name_repositories  # noqa: E402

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


def pytest_report_header():
    seed = os.environ.get("GHNET_TEST_SHUFFLE")
    return [f"shuffled: GHNET_TEST_SHUFFLE={seed}"] if seed else []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Shuffles the files, and the tests in each. pytest then regroups those that share a fixture's parameter."""
    if seed := os.environ.get("GHNET_TEST_SHUFFLE"):

        def place(name):
            return random.Random(f"{seed} {name}").random()

        items.sort(key=lambda item: (place(item.nodeid.partition("::")[0]), place(item.nodeid)))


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


@pytest.fixture(scope="session", autouse=True)
def warm_starts_of_dbt():
    """A ghnet in a new process starts dbt as a user's does. Only Linux forks safely after so many imports."""
    if sys.platform != "linux":
        yield
        return
    with warm_dbt.serving() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv(warm_dbt.SERVER, server)
        patch.setattr(dbt_process, "_DBT", warm_dbt.warmed(dbt_process._DBT))
        yield


@pytest.fixture(scope="session")
def built_once(shared_folder, tmp_path_factory):
    """A function that gives a workspace with every mart, built once for all workers from what `events` returns.

    `add` takes the workspace before it is built.
    """

    def workspace(name, events, add=id):
        first = support.CommandLine(shared_folder / f"built-{name}")
        with FileLock(shared_folder / f"built-{name}.lock"):
            if not (shared_folder / f"built-{name}.done").exists():
                first("load", events())
                add(first)
                first("build")
                (shared_folder / f"built-{name}.done").touch()
        # Some listings store their results, which would shut another worker out.
        return first.copy(tmp_path_factory.mktemp(name))

    return workspace


@pytest.fixture(scope="session")
def built_cases(built_once):
    """The events of tests/cases. Change only a `copy` of it."""
    return built_once("cases", lambda: support.CASES / "events")


@pytest.fixture(scope="session")
def simulated(built_once, tmp_path_factory):
    """The events of `tests.simulated.PLAN`, with their `simulation`. Change only a `copy` of it."""
    simulation = simulate(folder := tmp_path_factory.mktemp("events"), PLAN)
    study = built_once("simulated", lambda: folder, lambda study: name_repositories(study, folder))
    study.simulation = simulation
    return study


@pytest.fixture(scope="session")
def committed(built_once, tmp_path_factory):
    """As `simulated`, with the git histories too."""
    simulate(folder := tmp_path_factory.mktemp("events"), PLAN)

    def add(study):
        name_repositories(study, folder)
        land_histories(study, PLAN)

    return built_once("committed", lambda: folder, add)


@pytest.fixture
def study(tmp_path):
    return support.CommandLine(tmp_path / "workspace")
