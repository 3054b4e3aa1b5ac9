"""The arguments of the commands that make characters: drafts, archetypes, names and free ids.

The rules read the compendium, so they are imported where they are used.
"""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument
from sw_console.engine.parsing.names import named, new_id
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state.battle import RESERVED, Battle
from sw_console.games.d6.state.draft import CUSTOM
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.catalog import Compendium


LONGEST_NAME = 60


def book_of(battle: Battle) -> "Compendium":
    from sw_console.games.d6.compendium.campaign import compendium_of

    return compendium_of(battle)


def entry_titles(context: Context, *kinds: str) -> dict[str, str]:
    """Return the shown name of each entry of these kinds, by its key."""
    book = book_of(context.view)
    return {key: entry.shown_name for kind in kinds for key, entry in book.entries(kind).items()}


def entry_argument(name: str, *kinds: str) -> Argument:
    """Return an argument that names an entry of the compendium, and gives its key."""
    return Argument(
        name,
        lambda text, context: book_of(context.view).look_up(unquoted(text), *kinds).key,
        lambda context, earlier: entry_titles(context, *kinds),
        titles=lambda context: entry_titles(context, *kinds),
    )


def read_origin(text: str, context: Context) -> str:
    from sw_console.games.d6.rules.creation.origins import origin_key

    return origin_key(book_of(context.view), unquoted(text))


def read_text(text: str, most: int = LONGEST_NAME) -> str:
    """Return a name or a description without its quotes. Raise ValueError if it is too long."""
    if len(text := " ".join(unquoted(text).split())) > most:
        raise ValueError(_("That can have {most} characters at most.").format(most=most))
    return text


def ids_in_use(context: Context) -> set[str]:
    """Return every id that the seat knows to be taken, in any scene, and the words that can be no id."""
    from sw_console.engine.party.lookup import party_ids

    battle: Battle = context.view
    return {*ids_in_battle(battle), *party_ids(context.campaign)}


def ids_in_battle(battle: Battle) -> set[str]:
    return {*battle.figures, *battle.sides, *battle.squads, *battle.campaign.drafts, *RESERVED}


def id_is_taken(id: str) -> Refusal:
    return Refusal(Kind.ILLEGAL, _("A figure, a squad or a side is called {name} already.").format(name=quoted(id)))


def read_free_id(text: str, context: Context) -> str:
    """Return the id for a new character. It may be a draft's, which the command must allow or refuse."""
    drafts = context.view.campaign.drafts
    id = new_id(text, drafts)
    if fault := checks.id_fault(id):
        raise ValueError(fault)
    if id not in drafts and id in ids_in_use(context):
        raise id_is_taken(id)
    return id


def _draft_titles(context: Context) -> dict[str, str]:
    return {id: draft.shown_name for id, draft in context.view.campaign.drafts.items()}


def _read_draft(text: str, context: Context) -> str:
    titles = _draft_titles(context)
    return named(text, titles, _('No character called {name} is being made. "create" begins one.'), titles)


def _skill_keys(context: Context, earlier: list[str]) -> Iterable[str]:
    return [*map(str, Attribute), *entry_titles(context, "skill")]


DRAFT = Argument("ID", _read_draft, lambda context, earlier: _draft_titles(context), titles=_draft_titles)
ARCHETYPE = Argument(
    "ARCHETYPE",
    read_origin,
    lambda context, earlier: [CUSTOM, *entry_titles(context, "archetype", "droid")],
    titles=lambda context: entry_titles(context, "archetype", "droid"),
)
SPECIES = entry_argument("NAME", "species")
NAME = Argument("NAME", lambda text, context: read_text(text), pattern=re.compile(r"[^=]+?(?=\s+\S+=|$)"))
"""A person's or a ship's name. It takes every word up to the next option."""
SKILL = Argument(
    "NAME", lambda text, context: text, _skill_keys, pattern=re.compile(r".{1,200}?(?=\s+\+?[0-9]+ *d6?\b)", re.I)
)
