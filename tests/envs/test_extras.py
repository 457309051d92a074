"""The frameworks are optional."""

import pytest

from support import python


@pytest.mark.parametrize(
    ("extra", "package"), [("pettingzoo",) * 2, ("gymnasium",) * 2, ("openspiel", "pyspiel")]
)
@pytest.mark.slow
def test_a_missing_framework_says_how_to_install_it(extra, package):
    run = python("-c", f"import sys; sys.modules[{package!r}] = None; import beastbar.envs.{extra}")
    assert f'of the {extra} extra; run: pip install "{extra[:4]}' in run.stderr
