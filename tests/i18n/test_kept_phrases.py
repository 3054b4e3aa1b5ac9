"""The kept campaigns read whole in every language. Their events store terms that are also keys of the catalogue."""

import contextlib
import re
import shutil

import pytest

from sw_console.engine.plugins import load_game
from sw_console.i18n.language import LANGUAGES, use_language
from sw_console.i18n.translate import Domain
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.table.commands.questions import question_lines
from sw_console.table.event_text import event_text, is_shell_event
from tests.declared_events import entry_faults
from tests.support import ROOT

TYPED_BY_USERS = {
    *("Blinded", "blinded", "fuel drums", "Dax Corrin", "old betsy", "The vault"),
    *("The Brine Lamp", "The tithe house", "The beacon mast"),
    "Ondry is a world of salt flats, and the Empire weighs every sack. Somebody has paid for your supper, and wants a"
    " word.",
}
"""Words of these campaigns' players and adventures. They are looked up in case they are shipped ones."""


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    """Return each entry of every kept campaign, with the position after it."""
    found = []
    for kept in [ROOT / "saves/example", *sorted(ROOT.glob("saves/format-*"))]:
        folder = shutil.copytree(kept, tmp_path_factory.mktemp("kept") / kept.name)
        with contextlib.closing(StoredJournal(folder)) as journal:
            found += [(journal.entry(number), journal.position(number)) for number in range(journal.head.number + 1)]
    return found


@pytest.fixture
def untranslated(monkeypatch):
    """Return a set that gathers each phrase or term that is looked up and has no translation."""
    missing, look_up = set(), Domain._translation

    def recording(domain, phrase, *context, **plural):
        found = look_up(domain, phrase, *context, **plural)
        if found is None and re.search(r"[^\W\d]{2}", re.sub(r"\{.*?\}", "", phrase)):
            missing.add(phrase)
        return found

    monkeypatch.setattr(Domain, "_translation", recording)
    yield missing
    use_language("en")


def test_every_stored_event_and_question_is_declared(entries):
    assert {fault for entry, campaign in entries for fault in entry_faults(entry, campaign)} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_phrase_or_stored_term_is_missing(entries, untranslated, language):
    use_language(language)
    for entry, campaign in entries:
        game = load_game(campaign.scene.game)
        for event in entry.events:
            assert event_text(game, event) not in ("", event.type), event
            if not is_shell_event(event):
                assert load_game(event.game).story(event) != event.type, event
        if campaign.pause:
            assert question_lines(game, campaign.pause.question)[0] != campaign.pause.question.about.type
    if language != "en":
        assert untranslated == TYPED_BY_USERS
