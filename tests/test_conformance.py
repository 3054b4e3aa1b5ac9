import pytest

from sw_console.conformance import CHECKS
from tests.support import SCENARIOS


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_every_shipped_scenario_conforms(scenario, check):
    check(scenario, seed=1)
