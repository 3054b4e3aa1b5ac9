"""Reading what comes before a block's first label: its title, and in the short form of a craft some values too."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.blocks.splitting import is_title
from sw_console.games.d6.importing.lines.line import Line, joined
from sw_console.games.d6.importing.notation import hide_brackets, sentences_in, split_brackets
from sw_console.games.d6.importing.phrase import tokens_in
from sw_console.games.d6.importing.values.extra_lines import read_extra_line
from sw_console.games.d6.importing.values.skills import SkillList, read_unlabelled_skills
from sw_console.games.d6.importing.vocabulary import any_of, first_in, fold, is_all, mentions, verbose, words

_LONGEST_TITLE = 80
_MOST_LINES = 4
_WORDS_OF_A_NAME = 9
_NUMBERING = re.compile(r"^[A-Z]?\.?\d{1,2}[A-Z]?(?:\.\d{1,2})*(?:[.)]| -) +(?=\S)")
"""The start of `3. Guard`, `5D) Guard` and `C.5 - Guard`."""
_PAGE = re.compile(rf" ?\({words('page')}\.? ?[\d, -]+\)", re.IGNORECASE)
_DESCRIBED = verbose(
    r"""
    (?P<name>[^,(]+?)
    (?: ,\s (?=[^\W\d]\S*\s\w) (?!the\s[A-Z])   # Oda Venn, Rodian scout; but not Trooper, Elite
      | \s-\s (?=[a-z]) | \sis\s (?=an?\s)      # DOCK GUARD - bored; The Heron is a barge
    ) (?P<about>.+)
    """
)
_LEADS_INTO_VALUE = re.compile(rf" (?:{words('has')}|{words('unfinished')})$")
_LONG_WORD = re.compile(r"(?<![\w-])[^\W\d_]{4,}(?![\w-])")
"""One that is no model's name, such as TIE or AT-AT."""
_SCALE_AFTER_NAME = verbose(rf"[.:,]\s (?P<scale>{any_of('scales')}) (?:\sship)? (?:[ -]scale)? (?:[,.;]\s|[,.;]?$)")
"""The middle of `Raider. Starfighter, starfighter piloting 4D`."""
_SCALE_ALONE = verbose(rf"(?P<scale>{any_of('scales')}) (?:[ -]scale[,.;]?|[,.;])")


def tidy_title(text: str) -> str:
    """Return a title without its number or page, and not all in capitals."""
    text = _PAGE.sub("", _NUMBERING.sub("", text)).strip(" .,:;-~=")
    if text.isupper():
        text = _LONG_WORD.sub(lambda word: word[0].title(), text)
        text = " ".join(word.title() if is_all("small_word", word) else word for word in text.split())
    return text[:_LONGEST_TITLE].strip()


def _take_short_form(block: Block, lines: list[Line]) -> None:
    """Read the scale and the crew's skills that follow a craft's name, and take them out of the lines."""
    text = " ".join(line.text for line in lines[-_MOST_LINES:])
    found = _SCALE_AFTER_NAME.search(hide_brackets(text))
    if found and not block.is_being and not block.fields[0].starts_line:
        SkillList(block).read([lines[-1].with_text(text[found.end() :])])
        count = 1
        while count < min(len(lines), _MOST_LINES) and not (lines[-count].gap or lines[-count].opens):
            count += 1
        paragraph = joined(lines[-count:])
        lines[-count:] = [paragraph.with_text(paragraph.text[: found.start() - len(text)])]
        line = paragraph.with_text(found[0].strip(" .,:;"))
    elif lines and (found := _SCALE_ALONE.fullmatch(fold(lines[-1].text))):
        line = lines.pop()
    else:
        return
    block.understood.append(line.text)
    block.state("scale", first_in("scales", found["scale"]), line)


def _doubts(line: Line) -> tuple[bool, ...]:
    """Return what speaks against a line as the title, the weightiest first."""
    name = split_brackets(line.text)[0]
    is_no_name = line.text[0].islower() or is_all("name_heading", line.text) or mentions("chatter", line.text)
    return bool(_LEADS_INTO_VALUE.search(line.text)), name.count(" ") >= _WORDS_OF_A_NAME, is_no_name


def _title_lines(block: Block, lines: list[Line]) -> list[Line]:
    """Return the lines that are the title: the last heading, a paragraph's shortest sentence, or the first line."""
    titles = [line for line in lines if is_title(line.with_text(split_brackets(line.text)[0].rstrip(".:")))]
    if len(lines) == len(titles) == 2 and joined(lines).text.isupper() and not lines[1].opens:
        return lines
    if not block.fields[0].starts_line:
        titles.sort(key=lambda line: len(split_brackets(line.text)[0]))
    return [line for line in titles if line.heading][-1:] or sorted(titles, key=_doubts)[:1]


def _description(title: str, lines: list[str]) -> str:
    """Return the words that follow a block's title where a sentence repeats it, or else a short line beside it."""
    after_title = (line.partition(title)[2] for line in lines if title and title in line)
    subtitles = (line for line in lines if line.count(" ") < _WORDS_OF_A_NAME)
    return next(after_title, "") or next(subtitles, "")


def read_intro(block: Block) -> None:
    """Read a block's title. The other lines before its first label are notes."""
    lines = list(block.intro)
    _take_short_form(block, lines)
    if lines and not _NUMBERING.match(lines[-1].text):
        lines[-1:] = map(lines[-1].with_text, sentences_in(lines[-1].text))
    chosen = _title_lines(block, lines)
    title = " ".join(line.text for line in chosen)
    described = _DESCRIBED.fullmatch(title)
    block.title = tidy_title(described["name"] if described else title)
    others = [line.text for line in lines if line not in chosen]
    block.description = f"{described['about'] if described else ''} {_description(block.title, others)}"
    if tokens_in(title) != tokens_in(block.title):
        block.notes.append(title)
    if chosen:
        block.report_unapplied(chosen[0].with_text(_NUMBERING.sub("", title)))
    for line in lines:
        if line not in chosen and not read_unlabelled_skills(block, line):
            read_extra_line(block, line)


def settle_title(block: Block) -> None:
    """Choose the title of a block whose fields have been read: its Name, its first line, its Craft or its Type."""
    values = block.values
    if block.title and fold(block.title) not in fold(values.get("name") or block.title):
        block.notes.insert(0, block.title)
    if block.is_species:
        names = [values.get("name"), values.get("species"), block.title]
    else:
        names = [values.get("name"), block.title, values.get("craft"), values.get("type")]
    chosen = next(filter(None, names), "")
    block.title = tidy_title(chosen)
    if chosen == values.get("name") and tokens_in(chosen) != tokens_in(block.title):
        block.notes.append(chosen)
