"""Keeps the Spanish catalogue, sw_console/locale/es/*.po.

  missing [PATH...]   lists the phrases that have no translation, each after its number
  add NAME            reads translations from standard input into NAME.po
  find TEXT           shows the entries that contain the text, in either language
  tidy [NAME...]      drops from these files the entries that nothing uses, or that an earlier file has
  check               lists every fault

A line for `add` is one of these. Write a line break as \\n.
  123456 la traducción
  123456 una ronda | {count} rondas      a phrase that takes a count
  123456 =                               the same as the English
  light => leve                          by its text; it replaces what the file had
  @trafalgar light => ligera             in one context: a game's name, or the first argument of pgettext
"""

import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from sw_console.i18n.catalogue import LOCALES, SIDE, SIDE_WITH_ARTICLE
from sw_console.i18n.keywords import COMMAND, EXAMPLE, WORD
from sw_console.i18n.po_files import Entry, entries
from sw_console.i18n.text import folded
from sw_console.store.scenarios.localised_names import NAME
from tools.phrases import ROOT, Phrase, phrases

FOLDER = LOCALES / "es"
_HEADER = r"""msgid ""
msgstr ""
"Language: es\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def phrase_of(entry: Entry) -> Phrase:
    return Phrase(entry.context, entry.phrase, entry.plural)


def files() -> dict[Path, list[Entry]]:
    return {path: list(entries(path)) for path in sorted(FOLDER.glob("*.po"))}


def _literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t") + '"'


def write(path: Path, kept: Iterable[Entry]) -> None:
    blocks = [_HEADER]
    for entry in kept:
        lines = [("msgctxt", entry.context)] if entry.context else []
        lines.append(("msgid", entry.phrase))
        if entry.plural:
            lines += [("msgid_plural", entry.plural), ("msgstr[0]", entry.forms[0]), ("msgstr[1]", entry.forms[1])]
        else:
            lines += [("msgstr", entry.forms[0])]
        blocks.append("".join(f"{key} {_literal(text)}\n" for key, text in lines))
    path.write_text("\n".join(blocks), encoding="utf-8")


def _numbers(wanted: Iterable[Phrase]) -> dict[Phrase, str]:
    """Number each phrase. A number depends on the phrase alone, so a list stays good while the source changes."""
    whole = {phrase: f"{zlib.crc32(repr(tuple(phrase)).encode()):010}"[::-1] for phrase in wanted}
    shared = Counter(number[:6] for number in whole.values())
    return {phrase: number if shared[number[:6]] > 1 else number[:6] for phrase, number in whole.items()}


def _shown(phrase: Phrase) -> str:
    context = f"@{phrase.context} " if phrase.context else ""
    return context + " | ".join(filter(None, phrase[1:])).replace("\n", "\\n")


def _placeholders(text: str) -> tuple[set[str], list[list[str]]]:
    """Return all of a text's placeholders, and those of each [[optional part]]."""
    find = re.compile(r"\{[^{}]*\}|%\(\w+\)[sr]|%[sr]\b").findall
    return set(find(text)), sorted(sorted(set(find(part))) for part in re.findall(r"\[\[(.*?)\]\]", text))


def entry_fault(entry: Entry) -> str:
    """Return what is wrong in a translation, or "" if nothing is."""
    for english, spanish in zip((entry.phrase, entry.plural or entry.phrase), entry.forms, strict=True):
        if _placeholders(english) != _placeholders(spanish):
            return "its placeholders differ"
        if english.count("{") - english.count("}") != spanish.count("{") - spanish.count("}"):
            return "its braces do not pair"
    if entry.context.endswith(COMMAND) and not re.fullmatch(r"[a-z-]+(, [a-z-]+)*", folded(entry.forms[0])):
        return "a command is one word, or several with commas between them"
    return ""


def _unused(catalogue: Mapping[Path, list[Entry]], wanted: Mapping[Phrase, Path]) -> Iterator[tuple[Path, Entry, str]]:
    """Yield each entry that is repeated or that nothing uses, with its file and the cause.

    An entry in a context of its own needs only that the phrase be used in some context. A typed word may be one
    that\nonly a command's own code knows, and a side one that only users name, so those are never stale.
    """
    texts, seen = {phrase.text for phrase in wanted}, set()
    sources = [*(ROOT / "scenarios").glob("*/*.toml"), *(ROOT / "sw_console").rglob("*.py")]
    written = "".join(path.read_text(encoding="utf-8") for path in sources)
    for path, found in catalogue.items():
        for entry in found:
            phrase = phrase_of(entry)
            if phrase in seen:
                yield path, entry, "it is there twice"
            elif entry.context in (NAME, EXAMPLE):
                if f'"{entry.phrase}"' not in written:
                    yield path, entry, "nothing uses it"
            elif phrase not in wanted and not (
                entry.context and (entry.phrase in texts or entry.context.endswith((WORD, SIDE, SIDE_WITH_ARTICLE)))
            ):
                yield path, entry, "nothing uses it"
            seen.add(phrase)


def faults() -> Iterator[str]:
    catalogue, wanted = files(), phrases()
    known = {phrase_of(entry) for found in catalogue.values() for entry in found}
    for phrase, path in wanted.items():
        if phrase not in known:
            yield f"{path.relative_to(ROOT)}: no translation: {_shown(phrase)}"
    wrong = [(path, entry, entry_fault(entry)) for path, found in catalogue.items() for entry in found]
    for path, entry, cause in (*wrong, *_unused(catalogue, wanted)):
        if cause:
            yield f"{path.name}: {cause}: {_shown(phrase_of(entry))}"


def missing(*paths: str) -> None:
    everything = phrases()
    numbers, last = _numbers(everything), None
    known = {phrase_of(entry) for found in files().values() for entry in found}
    for phrase, path in (phrases(map(Path, paths)) if paths else everything).items():
        if phrase not in known:
            if path != last:
                print(f"# {(last := path).relative_to(ROOT)}")
            print(numbers[phrase], _shown(phrase))


def _entry(line: str, numbered: Mapping[str, Phrase]) -> Entry:
    if found := re.fullmatch(r"(\d{6}|\d{10})\s(.+)", line):
        if found[1] not in numbered:
            raise ValueError("no phrase has this number")
        phrase, spanish = numbered[found[1]], found[2]
    elif found := re.fullmatch(r"(?:@(\S+) )?(.+?) => (.+)", line):
        one, _bar, many = found[2].replace("\\n", "\n").partition(" | ")
        phrase, spanish = Phrase(found[1] or "", one, many), found[3]
    else:
        raise ValueError("this is not a translation")
    english = (phrase.text, phrase.plural or phrase.text)
    forms = english if spanish == "=" else spanish.split(" | ") if phrase.plural else [spanish] * 2
    if len(forms) != 2:
        raise ValueError("it needs two forms, with | between them")
    one, many = (  # each keeps the spaces around the English
        model.replace(model.strip(), (form.replace("\\n", "\n") if "\n" in model else form).strip())
        for model, form in zip(english, forms, strict=True)
    )
    if cause := entry_fault(entry := Entry(*phrase, (one, many))):
        raise ValueError(f"{cause} from {_shown(phrase)}")
    return entry


def add(name: str) -> Iterator[str]:
    path, catalogue = FOLDER / f"{name}.po", files()
    kept = {phrase_of(entry): entry for entry in catalogue.pop(path, [])}
    elsewhere = {phrase_of(entry): other for other, found in catalogue.items() for entry in found}
    numbered = {number: phrase for phrase, number in _numbers(phrases()).items()}
    for line in map(str.strip, sys.stdin):
        try:
            if line and not line.startswith("#"):
                entry = _entry(line, numbered)
                if other := elsewhere.get(phrase_of(entry)):
                    raise ValueError(f"{other.name} has it")
                kept[phrase_of(entry)] = entry
        except ValueError as error:
            yield f"{line[:60]}: {error}"
    write(path, kept.values())


def find(text: str) -> None:
    for path, found in files().items():
        for entry in found:
            if folded(text) in folded(
                line := f"{_shown(phrase_of(entry))} => {' | '.join(dict.fromkeys(entry.forms))}"
            ):
                print(f"{path.stem}: {line}")


def tidy(*names: str) -> None:
    catalogue = files()
    for path, entry, _cause in list(_unused(catalogue, phrases())):
        catalogue[path].remove(entry)
    for path, kept in catalogue.items():
        if path.stem in names or not names:
            write(path, kept)


def main(action: str = "", *arguments: str) -> int:
    actions = {"missing": missing, "add": add, "find": find, "tidy": tidy, "check": faults}
    if action not in actions:
        print(__doc__)
        return 2
    complaints = list(actions[action](*arguments) or ())
    sys.stderr.writelines(f"{each}\n" for each in complaints)
    return int(bool(complaints))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
