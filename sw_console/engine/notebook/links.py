"""What a `[[link]]` leads to when it names no page: a figure, a scene, or an entry of the game's own books."""

from contextlib import suppress

from sw_console.engine.command import Context
from sw_console.engine.errors import Refusal
from sw_console.engine.notebook.markdown import names_in
from sw_console.engine.parsing.names import find, same_name, titles_in


def link_command(context: Context, target: str) -> str | None:
    """Return the command that opens what a link names, or None if the seat knows of no such thing."""
    game, campaign = context.game, context.campaign
    for name in names_in(target):
        for scene in sorted(campaign.scenes.values(), key=lambda each: -each.visit):
            ids = list(game.members(scene.state)) if scene.game == game.name else []
            with suppress(Refusal):
                if ids and (id := find(name, ids, titles_in(game, scene.state, ids))):
                    return f"status {id}"
        for id, scene in campaign.scenes.items():
            if same_name(name, scene.title) or name == id:
                return "status" if id == campaign.current else f"scene go {id}"
        if line := game.link_command(context.view, name):
            return line
    return None
