"""An intent names its action, so two screens that can both be open must not use one name."""

import inspect
from collections import Counter
from importlib import import_module
from pkgutil import walk_packages

from sw_console.games.d6 import present
from sw_console.games.d6.present.presenter import BattlePresenter
from sw_console.present import notebook
from sw_console.present.map.map_presenter import Aiming
from sw_console.present.presenter import Presenter
from tests.present.remote import Remote
from tests.screen import in_loop
from tests.support import Game, shipped


def classes_in(package):
    for found in walk_packages(package.__path__, f"{package.__name__}."):
        members = inspect.getmembers(import_module(found.name), inspect.isclass)
        yield from (cls for _name, cls in members if cls.__module__ == found.name)


def actions_of(cls):
    return {name for each in cls.__mro__ for name, method in vars(each).items() if hasattr(method, "is_action")}


def test_no_two_owners_of_actions_share_a_name():
    classes = [*classes_in(present), *classes_in(notebook)]
    aimed = {name for cls in classes if issubclass(cls, Aiming) for name in actions_of(cls)}  # one is open at a time
    owners = [BattlePresenter, *(cls for cls in classes if not issubclass(cls, Aiming | Presenter))]
    uses = Counter([*aimed, *(name for cls in owners for name in actions_of(cls))])
    assert len(uses) > 100
    assert [name for name, count in uses.items() if count > 1] == []


@in_loop
async def test_points_can_be_awarded_from_advancement_after_the_galaxy_was_open():
    game = Game(shipped("cantina"))
    before, gm = game.status("kessa")["character_points"], Remote(game, "gm")
    await gm.press("j", "A")
    await gm.choose("Award Character Points")
    intent = gm.models["form"]["on_text"]
    await gm.take(intent | {"arguments": [*intent["arguments"], "3"]})
    assert game.status("kessa")["character_points"] == before + 3
