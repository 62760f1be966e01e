import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.graphs")

from tests.support import Study  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "workspace")
