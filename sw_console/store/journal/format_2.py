"""The step from format 1 to format 2, in which the campaign gains a record of each figure."""

from typing import Any

from sw_console.engine.party.keeper import StoredFigure
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Standing, record_key

Plain = dict[str, Any]


def to_format_2(data: Plain) -> Plain:
    """Return a position of format 1 with the party's sides in each scene, and with the records."""
    keepers = {id: load_game(scene["game"]).record_keeper() for id, scene in data["scenes"].items()}
    figures = {id: list(each.stored_figures(data["scenes"][id]["state"])) for id, each in keepers.items() if each}
    scenes = dict(data["scenes"])
    for id in figures:
        scenes[id] = scenes[id] | {"party_sides": _party_sides(scenes[id], data["scenes"])}
    played = [id for id in figures if scenes[id].get("visit", 1)]  # in the order in which they were begun
    latest = {
        record_key(scenes[id]["game"], figure.origin, figure.id): (id, figure)
        for id in sorted(played, key=lambda id: scenes[id].get("visit", 1))
        for figure in figures[id]
    }
    lost = {key for key, (_id, figure) in latest.items() if figure.is_lost}
    records: dict[str, Plain] = {}
    for id in played:
        _record_scene(records, lost, scenes[id], figures[id])
    for key, (id, _figure) in latest.items():
        records[key].update(scene=id, visit=scenes[id].get("visit", 1))
    return data | {"scenes": scenes, "party": {"records": records, "figures": {}}}


def _not_players(scene: Plain) -> list[str]:
    return [*scene.get("bots", ()), *scene.get("gm_sides", ())]


def _party_sides(scene: Plain, scenes: dict[str, Plain]) -> list[str]:
    """Return the sides that players run in a scene.

    Format 1 forgot who the enemy was after `bots none`. In a scene that has no enemy, a side is taken for one if it is
    the enemy in another scene.
    """
    sides: list[str] = scene["state"]["sides"]
    if enemies := _not_players(scene):
        return [side for side in sides if side not in enemies]
    others = [each for each in scenes.values() if each["game"] == scene["game"]]
    enemies = [side for each in others for side in _not_players(each)]
    return [side for side in sides if side not in enemies] or sides[:1]


def _record_scene(records: dict[str, Plain], lost: set[str], scene: Plain, figures: list[StoredFigure]) -> None:
    """Give a standing to the figures of the next scene that was begun. `lost` has the keys of the dead.

    A figure is a member if it began on the party's side, whatever side format 1 later carried it to. A namesake of a
    living member is not, unless the table went on to carry that one along instead.
    """
    game, sides = scene["game"], scene["party_sides"]
    keys = {each.id: record_key(game, each.origin, each.id) for each in figures}
    heroes = {
        record["id"]: record
        for key, record in records.items()
        if record["game"] == game and record["standing"] == Standing.MEMBER and key not in lost
    }
    own = {each.side for each in figures if each.id in heroes and not heroes[each.id]["rival"]}
    main = min(sides, key=lambda side: side not in own, default=None)
    for figure in figures:
        key, on_party_side, hero = keys[figure.id], figure.side in sides, heroes.get(figure.id)
        if (record := records.get(key)) is None:
            record = records[key] = {
                "game": game,
                "origin": figure.origin,
                "id": figure.id,
                "standing": (Standing.MEMBER if on_party_side and not hero else Standing.OUTSIDER).value,
                "chosen": on_party_side and hero is not None,
                "rival": figure.side if on_party_side and figure.side != main else "",
            }
        elif record["chosen"] and on_party_side:
            record.update(standing=Standing.MEMBER.value, chosen=False)
            if hero:
                hero.update(standing=Standing.RETIRED.value, chosen=True)
