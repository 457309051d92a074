import pytest
from hypothesis import HealthCheck, settings

import beastbar as bb
from beastbar import reference

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(params=[bb, reference], ids=["core", "reference"])
def engine(request):
    return request.param
