"""The few words that have a meaning in an adventure's Markdown. Each is read in English and in Spanish."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from sw_console.engine.notebook.markdown import Block, Piece, Text, lines_of, text_of
from sw_console.engine.notebook.state import PageKind
from sw_console.i18n.text import folded


class Label(StrEnum):
    """What a line such as `Roll: search 15` starts with."""

    ROLL = "roll"
    SECRET_ROLL = "secret roll"
    HANDOUT = "handout"
    TABLE = "table"
    RESERVE = "reserve"
    NEXT = "next"
    DO = "do"
    MAP = "map"
    TITLE = "title"
    PARTY = "party"


_LABELS = {
    Label.ROLL: "roll, check, test, tirada, prueba",
    Label.SECRET_ROLL: "secret roll, secret check, tirada secreta",
    Label.HANDOUT: "handout, ayuda, ayuda de juego, documento",
    Label.TABLE: "table, tabla",
    Label.RESERVE: "reserve, reserves, reinforcements, reserva, reservas, refuerzos",
    Label.NEXT: "next, next scene, go to, siguiente, siguiente escena, ir a",
    Label.DO: "do, command, haz, orden",
    Label.MAP: "map, scenario, mapa, escenario",
    Label.TITLE: "title, titulo",
    Label.PARTY: "party, grupo",
}
_KINDS = {
    PageKind.SCENE: "scene, scenes, encounter, encounters, escena, escenas, encuentro, encuentros",
    PageKind.HANDOUT: "handout, handouts, ayuda, ayudas, ayudas de juego, ayuda de juego, documento, documentos",
    PageKind.PERSON: "person, people, npc, npcs, character, characters, cast, persona, personaje, personajes, pnj",
    PageKind.PLACE: "place, places, location, locations, lugar, lugares",
    PageKind.NOTE: "note, notes, table, tables, nota, notas, tabla, tablas",
}
LABEL_BY_WORD = {word: label for label, words in _LABELS.items() for word in words.split(", ")}
KIND_BY_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split(", ")}
PART_WORDS = ("act", "part", "chapter", "episode", "acto", "parte", "capitulo", "episodio")
"""A heading that starts with one of these is a scene, or else groups the scenes under it."""
_NOTE_HEADINGS = (
    "about, aftermath, appendix, background, conclusion, contents, credits, hooks, introduction, overview, rewards, "
    "running, summary, synopsis, todo, acerca, antecedentes, apendice, conclusion, creditos, indice, introduccion, "
    "recompensas, resumen, sinopsis, trasfondo"
)
NOTE_WORDS = frozenset(_NOTE_HEADINGS.split(", "))
"""A heading with one of these is no scene, unless it has a map or something to read aloud."""
DICE_CODE = re.compile(r"(?<![\w.])\d{1,2}D(?![a-zA-Z\d])")
LEAST_CODES = 3
"""Text with fewer dice codes than this is no stat block."""
READ_ALOUD_CALLOUTS = ("", "quote", "cite", "read", "readaloud", "read-aloud", "aloud", "boxed", "leer", "cita")
"""A quote that is a callout of any other type is the GM's own note."""
SECRETLY = re.compile(r"(?i)[\s,(]*\b(?:in secret|secretly|secret|en secreto|secreta)\b\)?")
OPENLY = re.compile(r"(?i)[\s,(]*\b(?:in the open|openly|a la vista)\b\)?")
CHOOSE = ("choose", "ask", "elegir", "preguntar")
NOBODY = ("none", "as written", "nadie", "ninguno")
_LABELLED = re.compile(r"\s*(?:\[[ xX]\] )?([^\W\d][^:\n]{0,24}):\s*")


class LabelledLine(NamedTuple):
    label: Label
    value: Text
    line: int

    @property
    def text(self) -> str:
        return text_of(self.value)

    @property
    def target(self) -> str:
        """Return its first link's target, or else its text up to the end of the first sentence."""
        link = next((piece.target for piece in self.value if piece.target), "")
        return link or first_clause(self.text)[0]


def first_clause(text: str) -> tuple[str, str]:
    """Split a line into what is to be done, and the remark that follows a full stop, a semicolon or a dash."""
    first, *rest = re.split(r"(?<!\bvs)\.(?:\s+|$)|;\s*|\s+(?:--?|[\u2013\u2014\u2192]|->)\s+(?!\d)", text, maxsplit=1)
    return first.strip(), "".join(rest).strip()


def _after(pieces: Text, count: int) -> Text:
    """Return the text without its first characters."""
    kept: list[Piece] = []
    for piece in pieces:
        if count < len(piece.text) or (count == 0 and piece.target):
            kept.append(piece._replace(text=piece.text[count:]))
        count = max(0, count - len(piece.text))
    return tuple(kept)


def labelled_lines(blocks: Iterable[Block]) -> list[LabelledLine]:
    """Return the lines of paragraphs and lists that start with a label and a colon."""
    found = []
    for line in (line for block in blocks if block.kind in ("paragraph", "item") for line in lines_of(block.pieces)):
        start = _LABELLED.match("".join(piece.text for piece in line))
        if start and (label := LABEL_BY_WORD.get(folded(start[1]))):
            labelled = LabelledLine(label, _after(line, start.end()), line[0].line)
            found += [labelled] if labelled.target else []
    return found
