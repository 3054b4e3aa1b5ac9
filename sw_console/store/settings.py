"""The settings file. Whatever is wrong in it is reported, and the rest of it still counts."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.user_settings import THEMES, Active, Settings, parse_key
from sw_console.i18n.language import LANGUAGES, locale_language, use_language
from sw_console.i18n.text import clean, folded, quoted, suggestion
from sw_console.i18n.translate import _

_LANGUAGES = {"english": "en", "ingles": "en", "spanish": "es", "espanol": "es", "castellano": "es", "auto": "", "": ""}


def settings_file() -> Path:
    if given := os.environ.get("SW_CONSOLE_SETTINGS"):
        return Path(given)
    if (home := Path(os.environ.get("XDG_CONFIG_HOME", ""))).is_absolute():  # the specification ignores any other
        return home / "sw-console" / "settings.toml"
    if sys.platform == "linux":  # every start looks for the file, and platformdirs is slow to import
        return Path(os.path.expanduser("~/.config/sw-console/settings.toml"))  # noqa: PTH111
    import platformdirs

    return platformdirs.user_config_path("sw-console") / "settings.toml"


def _language(text: str) -> str:
    word = folded(text)
    if (code := word.replace("-", "_").partition("_")[0]) in LANGUAGES:
        return code
    if word not in _LANGUAGES:
        complaint = _("{text} is not allowed here.").format(text=quoted(text))
        raise ValueError(f"{complaint} {suggestion('', [*LANGUAGES, 'auto'])}")
    return _LANGUAGES[word]


def _read(data: dict[str, Any], chosen: dict[str, Any]) -> Iterator[Fault]:
    from sw_console.engine.parsing.choices import one_of
    from sw_console.engine.parsing.grammar import truth

    readers: dict[str, Callable[[str], object]] = {
        "language": _language,
        "theme": lambda text: one_of(text, THEMES),
        "ascii": truth,
        "working": truth,
    }
    for key, value in data.items():
        try:
            if (name := folded(key)) in readers:
                chosen[name] = readers[name](str(value))
            elif name != "keys":
                raise ValueError(f"{_('There is no such key.')} {suggestion(key, Settings._fields)}")
            elif not isinstance(value, dict):
                raise ValueError(_('This must be a table, with lines such as z = "u".'))
            else:
                yield from _read_keys(value, chosen.setdefault(name, {}), clean(key))
        except ValueError as error:
            yield Fault(clean(key), str(error))


def _read_keys(data: dict[str, Any], chosen: dict[str, str], place: str) -> Iterator[Fault]:
    for key, value in data.items():
        try:
            chosen[parse_key(key, pressed=True)] = parse_key(str(value))
        except ValueError as error:
            yield Fault(f"{place}.{clean(key)}", str(error))


def read_settings(path: Path) -> tuple[Settings, str]:
    """Return a file's settings, and a warning if anything in it was skipped."""
    if not os.path.lexists(path):
        return Settings(), ""
    from sw_console.store.files.text import read_toml, with_line_numbers

    chosen: dict[str, Any] = {}
    try:
        faults = with_line_numbers(path, list(_read(read_toml(path), chosen)))
    except LoadError as error:
        faults = error.faults
    return Settings(**chosen), str(LoadError(path, *faults))


def use_settings(language: str | None = None) -> str:
    """Apply the settings file to this process, and return any warning. `language` wins over the file's."""
    path = settings_file()
    use_language(language or locale_language())
    Active.settings, Active.warning = read_settings(path)
    use_language(language or Active.settings.language or locale_language())
    if Active.warning:  # again, now that the language is known
        Active.warning = _("Some settings were passed over.") + "\n" + read_settings(path)[1]
    return Active.warning


def save_settings(settings: Settings) -> None:
    """Write the settings. A file with faults is kept beside the new one, so nothing is lost. Raises OSError."""
    import tomli_w

    from sw_console.store.files.disk import replace_file, unused_path

    path = settings_file().resolve()  # it may be a link into the user's dotfiles
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file() and read_settings(path)[1]:
        replace_file(unused_path(path.parent, "settings-{}.old"), path.read_bytes())
    data = settings._replace(language=settings.language or "auto")._asdict()
    replace_file(path, tomli_w.dumps(data).encode())
