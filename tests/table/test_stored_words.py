"""An event reads in its reader's language, whichever its sender used."""

import contextvars
import random

import pytest

from sw_console.engine.event import Event
from sw_console.i18n.language import use_language
from sw_console.table.event_text import event_text
from tests.random_play import random_turn
from tests.support import Game, shipped


def spoken_in(language, work):
    def run():
        use_language(language)
        return work()

    return contextvars.copy_context().run(run)


@pytest.mark.parametrize(
    ("scenario", "seat", "line", "english", "spanish"),
    [
        ("dogfight", "gm", "whisper rebels now", "GM whispers to Rebels: now", "Rebeldes"),
        ("dogfight", "rebels", "say now", "Rebels: now", "Rebeldes"),
        ("dogfight", "rebels", "ping 1,2", "Rebels points at 1,2.", "Rebeldes"),
        ("dogfight", "gm", "seat rebels hold", "Rebels: each command waits", "Rebeldes"),
        ("dogfight", "gm", "bots empire", "Bots play: Empire.", "Imperio"),
        ("monopoly", "gm", "bots empire,finn", "Bots play: Empire, Finn.", "Imperio, Finn"),
        ("frigate-duel", "british", "whisper french yield", "British whispers to French", "Franceses"),
        ("frigate-duel", "gm", "force load phoenix port chain", "is out of phase", "fase"),
    ],
)
@pytest.mark.parametrize("sender", ["en", "es"])
def test_names_and_rules_are_in_the_readers_language(scenario, seat, line, english, spanish, sender):
    game = Game(shipped(scenario))
    game.do("bots none")
    spoken_in(sender, lambda: game.do(line, seat=seat))
    shown = [spoken_in(reader, lambda: event_text(game.table.game, game.events[0])) for reader in ("en", "es")]
    assert english in shown[0]
    assert spanish in shown[1]


def test_an_event_that_holds_only_its_words_is_shown_with_them():
    event = Event("whispered", {"name": "GM", "to": "Rebeldes", "text": "ya"})
    assert event_text(Game(shipped("dogfight")).table.game, event) == "GM whispers to Rebeldes: ya"


@pytest.mark.parametrize("scenario", ["docking-bay", "blockade-run", "frigate-duel", "monopoly"])
def test_random_commands_store_the_same_in_either_language(scenario):
    luck, english, spanish = random.Random(scenario), Game(shipped(scenario)), Game(shipped(scenario))
    while english.table.journal.head.number < 20:
        seat, line = random_turn(english.table, luck)
        if line.startswith(("bots", "force bots")):  # with no player left, one command would play the whole game
            continue
        english.dispatcher.send(seat, line)
        spoken_in("es", lambda seat=seat, line=line: spanish.dispatcher.send(seat, line))
        assert spanish.table.journal.head == english.table.journal.head, line
        assert spanish.table.campaign == english.table.campaign, line
