import gc

import pytest
from hypothesis import HealthCheck, settings

import beastbar as bb
from beastbar import reference
from beastbar.arena.learning import strong
from beastbar.arena.solver import responses
from beastbar.bar.networks import fitting
from beastcore.bar.kernel import selection
from support import using_kernel

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The imported libraries live to the end, so the garbage collector need not walk them again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """No test touches the user's cache. What is learned on first use gets few steps, unless a test asks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BEASTBAR_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(fitting, "WORK", 1)
        patch.setattr(fitting, "MATCH_DEALS", 20)
        patch.setattr(strong, "PASSES", 20_000)
        patch.setattr(responses, "PASSES", 20_000)
        patch.setattr(responses, "HANDS", 100_000)
        yield


@pytest.fixture(params=[bb, reference], ids=["core", "reference"])
def engine(request):
    return request.param


FASTEST, *OTHER_KERNELS = selection.available()


@pytest.fixture(params=[FASTEST, *(pytest.param(name, marks=pytest.mark.slow) for name in OTHER_KERNELS)])
def kernel(request):
    with using_kernel(request.param):
        yield
