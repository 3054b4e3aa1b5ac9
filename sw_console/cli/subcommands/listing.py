"""`list`: scenarios, campaigns, games and templates."""

import argparse
import json
from typing import Any

from sw_console.cli import complain
from sw_console.engine.errors import LoadError
from sw_console.engine.plugins import all_games
from sw_console.i18n.text import clean
from sw_console.i18n.translate import N_, _
from sw_console.store.adventures.paths import adventure_summary, known_adventures
from sw_console.store.campaigns.saved_campaign import saved_campaigns
from sw_console.store.files.text import read_toml
from sw_console.store.library import broken_files, own_templates
from sw_console.store.scenarios.scenario_paths import own_scenarios, shipped

_HEADINGS = {
    "scenarios": N_("Scenarios"),
    "adventures": N_("Adventures"),
    "campaigns": N_("Campaigns"),
    "games": N_("Games"),
    "templates": N_("Templates"),
}


def _own_titles(game: str) -> dict[str, str]:
    return {name: str(data.get("title", name)) for name, data in own_templates(game).items()}


def _scenarios() -> tuple[list[dict[str, Any]], list[str]]:
    """Return a row for each scenario, shipped or the user's own, and a message for each that cannot be read."""
    broken = []
    scenarios = []
    for each in shipped():
        try:
            scenarios.append({"name": each.name, "game": each.game, "title": read_toml(each.path).get("title", "")})
        except LoadError as error:
            broken.append(str(error))
    known = {each["name"] for each in scenarios}
    for path in sorted(own_scenarios().glob("*.toml")):
        try:
            data = read_toml(path)
        except LoadError as error:
            broken.append(str(error))
            continue
        if path.stem.lower() not in known:
            scenarios.append(
                {"name": path.stem, "game": str(data.get("game", "")), "title": str(data.get("title", ""))}
            )
    return scenarios, broken


def _everything() -> dict[str, list[dict[str, Any]]]:
    """Return the rows under each heading, and report whatever is broken on standard error."""
    games, broken_games = all_games()
    scenarios, broken = _scenarios()
    broken += [each for game in games for each in broken_files(game.name)]
    campaigns = saved_campaigns()
    for complaint in (*broken_games, *broken, *(each.problem for each in campaigns if each.problem)):
        complain(complaint)
    return {
        "scenarios": scenarios,
        "adventures": [
            {"name": name, "title": adventure_summary(path)[0]} for name, path in known_adventures().items()
        ],
        "campaigns": [
            {key: getattr(each, key) for key in ("name", "game", "title", "round", "over", "session")}
            for each in campaigns
            if not each.problem
        ],
        "games": [{"name": game.name, "title": _(game.title)} for game in games],
        "templates": [
            {"name": name, "game": game.name, "title": title}
            for game in games
            for name, title in (_own_titles(game.name) | dict(game.templates())).items()
        ],
    }


def main(flags: argparse.Namespace) -> int:
    found = _everything()
    if flags.json:
        print(json.dumps(found))
        return 0
    width = max((len(row["name"]) for rows in found.values() for row in rows), default=0)
    for kind, rows in found.items():
        print(_(_HEADINGS[kind]))
        for row in rows:
            notes = [row["game"]] if "game" in row else []
            if "round" in row:
                notes.append(_("over") if row["over"] else _("round {number}").format(number=row["round"]))
            print(clean(f"  {row['name']:{width}}  {_(row['title'])}" + (f" ({', '.join(notes)})" if notes else "")))
        if not rows:
            print(f"  {_('none')}")
    return 0
