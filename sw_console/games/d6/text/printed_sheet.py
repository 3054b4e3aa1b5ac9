"""A figure's sheet as one page of HTML, which needs no other file and has no script."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.equipment import shown_protection
from sw_console.games.d6.rules.gear.inventory import Place, holdings
from sw_console.games.d6.rules.species.traits import species_of
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import DAMAGES, WOUNDS, Build, translate_term
from sw_console.games.d6.text.character import damage_text, kind_words, skill_groups, skill_label
from sw_console.games.d6.text.inventory import item_notes
from sw_console.games.d6.text.phrases.gear_phrases import credits_text, item_label
from sw_console.games.d6.translation import _
from sw_console.i18n.language import current_language

_LARGEST_TYPE, _SMALLEST_TYPE = 10.0, 5.5
_PAGE_POINTS = 715
"""The height inside the margins of a Letter page, which is shorter than A4."""
_HEADER_LINES, _HEADING_LINES = 8, 2
_RULE_POINTS = 0.75
_LINE_HEIGHT = 1.58
"""In ems, with a row's padding."""
_CHARACTERS_ACROSS = 900
"""Those that fit across the page in type of 1 point."""
_LEAST_ROWS = 3
_SPARE_ROWS = 1
"""Left blank under each list, for a pencil."""

Rows = Sequence[Sequence[object]]


def _table(rows: Rows, heads: Sequence[str] = (), *, least: int = 0) -> str:
    width = max(1, len(heads), *map(len, rows))
    blank = [[""] * width] * max(_SPARE_ROWS, least - len(rows))
    head = f"<tr>{''.join(f'<th>{escape(each)}</th>' for each in heads)}</tr>" if heads else ""
    body = (f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>" for row in (*rows, *blank))
    return f"<table>{head}{''.join(body)}</table>"


def _section(title: str, content: str, value: str = "") -> str:
    return f"<section><h2><span>{escape(title)}</span><b>{escape(value)}</b></h2>{content}</section>"


def _paragraphs(title: str, entries: Sequence[tuple[str, str]]) -> str:
    lines = "".join(f"<p><b>{escape(name)}.</b> {escape(text)}</p>" for name, text in entries)
    return _section(title, f'<div class="columns">{lines}</div>') if entries else ""


def _counters(figure: Figure) -> Iterator[tuple[str, object]]:
    sheet = figure.sheet
    if figure.is_craft:
        yield from ((_("hull"), sheet.hull), (_("shields"), sheet.shields))
        yield _("maneuverability"), sheet.maneuverability
        yield (_("space"), sheet.space) if sheet.kind is Build.STARSHIP else (_("move"), sheet.move)
        yield from [(_("hyperdrive"), f"×{sheet.hyperdrive:g}")] if sheet.hyperdrive else ()
        return
    yield from ((_("character points"), sheet.character_points), (_("force points"), sheet.force_points))
    yield from ((_("dark side points"), sheet.dark_side_points), (_("credits"), credits_text(sheet.credits)))
    yield from [(_("Debt"), credits_text(sheet.debt))] if sheet.debt else ()
    yield _("move"), sheet.move
    yield _("force sensitive"), (_("yes") if sheet.force_sensitive else _("no")).capitalize()


def _header(battle: Battle, figure: Figure) -> str:
    counters = "".join(f"<div><dt>{escape(name)}</dt><dd>{escape(str(n))}</dd></div>" for name, n in _counters(figure))
    wounds = "".join(
        f'<li class="{"now" if each is figure.condition else "not"}">{escape(translate_term(each).capitalize())}</li>'
        for each in (DAMAGES if figure.is_craft else WOUNDS)[1:]
    )
    about = f'<p class="description">{escape(figure.sheet.description)}</p>' if figure.sheet.description else ""
    title = f"<header><h1>{escape(figure.name)}</h1><p>{escape(kind_words(battle, figure))}</p></header>"
    return f'{title}{about}<dl class="counters">{counters}</dl><ul class="wounds">{wounds}</ul>'


def _skill_boxes(battle: Battle, figure: Figure) -> list[tuple[str, str, Rows]]:
    """Return the title, the dice and the rows of each box of skills."""
    if figure.is_craft:
        crew = [(skill_label(name), dice) for name, dice in sorted(figure.sheet.skills.items())]
        sensors = [(translate_term(mode), each) for mode, each in figure.sheet.sensors.items()]
        return [(_("Crew"), "", crew), (_("Sensors"), "", sensors)]
    return [
        (
            translate_term(group.attribute),
            group.dice.in_full(),
            [(skill_label(name), dice) for name, dice in group.skills.items()],
        )
        for group in skill_groups(battle, figure)
        if group.attribute
    ]


def _other_skills(battle: Battle, figure: Figure) -> Rows:
    """Return a character's skills that have no attribute, such as those of the Force."""
    groups = () if figure.is_craft else skill_groups(battle, figure)
    return [(skill_label(name), dice) for each in groups if not each.attribute for name, dice in each.skills.items()]


def _weapons(figure: Figure) -> Rows:
    return [
        (
            translate_term(each.name) + (f" ×{each.count}" if each.count > 1 else ""),
            damage_text(each),
            each.ranges or (translate_term(str(each.difficulty)) if each.difficulty else ""),
            "" if each.ammo is None else f"{figure.ammo(each)} / {each.ammo}",
        )
        for each in figure.sheet.weapons
    ]


def _gear(battle: Battle, figure: Figure) -> Rows:
    held = (each for each in holdings(compendium_of(battle), figure) if each.place is not Place.AT_HAND)
    rows = [(item_label(each.item), item_notes(battle, each.item, in_use=each.in_use)) for each in held]
    if (armor := figure.sheet.armor) and figure.sheet.has_natural_armor:
        rows.insert(0, (_("natural armor"), shown_protection(armor.physical, armor.energy, ())))
    return rows


def _abilities(battle: Battle, figure: Figure) -> list[tuple[str, str]]:
    species, book = species_of(battle, figure), compendium_of(battle)
    abilities = species.abilities if species else ()
    return [(each.shown_name, each.shown(book).removeprefix(f"{each.shown_name}: ")) for each in abilities]


def _powers(battle: Battle, figure: Figure) -> list[str]:
    book = compendium_of(battle)
    return [found.shown_name if (found := book.find("power", key)) else key for key in figure.sheet.powers]


def _lines(texts: Iterable[str], size: float, columns: int) -> int:
    """Return about how many lines these texts take, in one of so many columns."""
    return sum(1 + int(len(text) * size * columns / _CHARACTERS_ACROSS) for text in texts)


def _height_of(parts: Sequence[Rows], size: float, columns: int) -> int:
    """Return about how many lines the longest of some tables takes, side by side under a heading."""
    texts = (["    ".join(map(str, row)) for row in rows] for rows in parts)
    return _HEADING_LINES + max(_LEAST_ROWS, *(_lines(each, size, columns) + _SPARE_ROWS for each in texts))


def _split(rows: Rows, columns: int) -> list[Rows]:
    each = -(-len(rows) // columns)
    return [rows[column * each : (column + 1) * each] for column in range(columns)]


def _side_by_side(rows: Rows, columns: int, style: str) -> str:
    parts = _split(rows, columns)
    tables = (_table(part, least=max(_LEAST_ROWS, len(parts[0]) + _SPARE_ROWS)) for part in parts)
    return f'<div class="{style}">{"".join(tables)}</div>'


def printed_sheet(battle: Battle, figure: Figure) -> str:
    """Return the page, in the largest type that lets it fit one sheet of paper. It has nothing of the GM's."""
    boxes, weapons, gear = _skill_boxes(battle, figure), _weapons(figure), _gear(battle, figure)
    others, abilities = _other_skills(battle, figure), _abilities(battle, figure)
    powers = ", ".join(_powers(battle, figure))
    notes = [[each] for each in (figure.sheet.notes and _(figure.sheet.notes), *(figure.player_notes or ())) if each]

    def height(size: float) -> float:
        skills = [rows for _title, _dice, rows in boxes]
        tables = [(skills[at : at + 3], 3) for at in range(0, len(skills), 3)]
        tables += [(_split(others, 3), 3)] if others else []
        tables += [([[(), *weapons]], 1), (_split(gear, 2), 2), ([notes], 1)]
        lines: float = _HEADER_LINES + sum(_height_of(parts, size, columns) for parts, columns in tables)
        lines += _lines((figure.sheet.description, powers), size, 1) + _HEADING_LINES * (bool(powers) + bool(abilities))
        lines += _lines(map(" ".join, abilities), size, 2) / 2
        return lines * (size * _LINE_HEIGHT + _RULE_POINTS)

    size = _LARGEST_TYPE
    while size > _SMALLEST_TYPE and height(size) > _PAGE_POINTS:
        size -= 0.25
    skills = "".join(_section(title, _table(rows, least=_LEAST_ROWS), dice) for title, dice, rows in boxes)
    body = (
        _header(battle, figure),
        f'<div class="grid">{skills}</div>',
        _section(_("Other skills"), _side_by_side(others, 3, "grid")) if others else "",
        _section(_("Force powers"), f"<p>{escape(powers)}</p>") if powers else "",
        _section(_("Weapons"), _table(weapons, ("", _("damage"), _("Range or difficulty"), _("ammunition")))),
        _section(_("Equipment"), _side_by_side(gear, 2, "halves")),
        _paragraphs(_("Species"), abilities),
        _section(_("Notes"), _table(notes, least=_LEAST_ROWS)),
    )
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return "\n".join(
        (
            f'<!doctype html>\n<html lang="{current_language()}" style="--size: {size:g}pt">',
            '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(figure.name)}</title><style>\n{style}</style></head>\n<body>",
            *filter(None, body),
            "</body></html>\n",
        )
    )
