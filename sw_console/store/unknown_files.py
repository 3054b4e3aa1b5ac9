"""Telling the user what a file that cannot be imported seems to be, and what would work."""

import re

from sw_console.i18n.translate import N_, _

PICTURE_SIGNATURE = rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP"
_OLD_OFFICE = rb"\xd0\xcf\x11\xe0"
_BINARY_KINDS = (
    (
        rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet|Index/Tables/)|" + _OLD_OFFICE + rb".*W\x00o\x00r\x00k\x00b",
        N_("It is a workbook. Save its sheet as CSV, and import that."),
    ),
    (
        rb"%PDF-|PK\x03\x04.*(?:word/|opendocument)|\{\\rtf|" + _OLD_OFFICE,
        N_("It is a document, and not text. Copy the stat block out of it, and import that."),
    ),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!", N_("It is an archive. Unpack it, and import the folder.")),
    (
        rb"GIF8[79]a|II\*\x00|MM\x00\*|BM....\x00{4}|8BPS|....ftyp(?:hei|avif)|(?:<\?xml[^>]*>\s*)?<svg\b|"
        + PICTURE_SIGNATURE,
        N_("It is a picture. Import a PNG, JPEG or WebP file by its name."),
    ),
    (
        rb"SQLite format|.*\x57\xfb\x80\x8b\x24\x75\x47\xdb\Z|.{0,40}!(?:actors|items|folders)[!.]",
        N_("It is a database. In Foundry, use Export Data on each actor, and import those files."),
    ),
)
"""How each kind of file begins, and what to do about it."""
_TEXT_KINDS = (
    (r"\A\s*\Z", N_("It is empty.")),
    (r"\x00", N_("It is not text.")),
    (
        r"(?i)\b(?:hit points|armor class|challenge rating|wound threshold|soak value)\b",
        N_("It seems to be for another game's rules."),
    ),
    (r'"attribs"\s*:\s*\[', N_("It seems to be a Roll20 character, which is not read.")),
    (r'"creation_build"\s*:', N_("It seems to be Dungeondraft's own file. Export it there as Universal VTT.")),
    (r"\A\s*(?:[\[{]\s*[\"{\]}]|<\?xml)", N_("It is JSON or XML of a kind that is not known.")),
    (
        r"\A(?:[^\n,;\t]{0,40}[,;\t]){2}.*\n(?:[^\n,;\t]{0,40}[,;\t]){2}",
        N_("It seems to be a spreadsheet, but no row has headings such as Name, DEX and STR, in English or Spanish."),
    ),
    (r"\b\d{1,2}D\b", N_("It has dice, but no label of a stat block in English or Spanish.")),
)
"""What each kind of text holds. The first that matches is told."""


def what_works() -> str:
    """Return the sentence that lists what can be imported."""
    return _(
        'These can be imported: stat blocks with lines such as "Dexterity 3D" or "Hull: 4D", a CSV or YAML list of '
        "them, Foundry's od6s files, maps (Universal VTT, Watabou, donjon, Tiled, Foundry) and pictures."
    )


def advice_on_bytes(start: bytes) -> str | None:
    """Return what to do with a file that begins as a document, an archive or the like does, or None for any other."""
    return next((_(advice) for signature, advice in _BINARY_KINDS if re.match(signature, start, re.DOTALL)), None)


def advice_on_text(text: str) -> str:
    """Return what a text in which nothing was found seems to be, and what would work."""
    if re.search(r"(?m)^[ \t]*game[ \t]*=|^\[templates\.", text):
        return _("It seems to be one of this program's own files, which needs no importing. Try: sw-console check FILE")
    kinds = (_(seems) for pattern, seems in _TEXT_KINDS if re.search(pattern, text))
    return f"{next(kinds, _('It holds no stat block and no map.'))} {what_works()}"
