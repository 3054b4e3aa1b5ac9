"""Every name that the first release offered to plugins still imports."""

import pytest

from sw_console import conformance, plugin

PLUGIN = """
    ANYONE GM N_ TEXT Argument Arrival Canvas Command Context Desk Entrant Event Fault Game Item Key Kind Luck Menu
    Objection Option Phase Plan Query Question Reader Referee Refusal Report Shell Span Status _ add_locales argument
    choice framed id_fault named ngettext number wrapped
"""
CHECKS = """
    the_commands_fit_the_shell bots_finish_with_legal_commands a_refusal_changes_nothing plan_agrees_with_the_command
    undoing_everything_gives_the_start a_reloaded_game_equals_the_live_one the_same_seed_gives_the_same_game
    a_view_holds_no_secret every_seat_can_be_shown_its_view
"""


@pytest.mark.parametrize("name", PLUGIN.split())
def test_a_released_name_of_plugin_imports(name):
    assert name in plugin.__all__
    assert getattr(plugin, name) is not None


@pytest.mark.parametrize("name", CHECKS.split())
def test_a_released_check_imports_and_is_still_run(name):
    assert getattr(conformance, name) in conformance.CHECKS


def test_the_released_limits_of_conformance_import():
    assert conformance.MOST_DECISIONS > conformance.SAMPLED > 0
