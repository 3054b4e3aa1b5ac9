"""What a terminal sends, read as keys: in xterm, in kitty's protocol, and cut up by a slow line."""

import random

import pytest
from textual import events

from sw_console.tui.terminal.keyboard import Burst, EscapeOrAlt, EscapeWithdrawn, Keyboard, keys_in, name_of
from sw_console.tui.terminal.unmarked_paste import Focus, is_pasted


def messages(*pieces):
    """A number among the pieces is a pause, in seconds."""
    keyboard, now, found = Keyboard(), 0.0, []
    for piece in (*pieces, 60):
        if isinstance(piece, str):
            found += keyboard.feed(piece, now)
            continue
        if keyboard.deadline is not None and keyboard.deadline <= now + piece:
            found += keyboard.flush(keyboard.deadline)
        now += piece
    return found


def names(*pieces):
    found = []
    for each in messages(*pieces):
        match each:
            case events.Key():
                found += filter(None, [name_of(each)])
            case Burst():
                found += keys_in(each.text)
            case EscapeOrAlt():
                found.append(f"escape|{each.key}")
            case EscapeWithdrawn():
                assert found.pop() == "escape"
            case events.Paste():
                found.append(f"paste {each.text}")
            case events.MouseDown():
                found.append(f"click {each.x},{each.y}")
    return found


SENT = {
    "\x1b[A": ["up"],
    "\x1bOD": ["left"],
    "\x1b[Z": ["shift+tab"],
    "\x1b[1;2C": ["shift+right"],
    "\x1b[5~": ["pageup"],
    "\x1b[[A": ["f1"],
    "\x1b[<0;11;6M": ["click 10,5"],
    "\x1b[200~one\r\x1b[Atwo\x1b[201~": ["paste one\r\x1b[Atwo"],
    "\x1b[27;2;9~": ["shift+tab"],
    "\x1b[27;5;113~": ["ctrl+q"],
    # kitty's protocol
    "\x1b[27u": ["escape"],
    "\x1b[57441;2u": [],
    "\x1b[57358;65u": [],
    "\x1b[49;2;33u": ["!"],
    "\x1b[49:33;2u": ["!"],
    "\x1b[117;2u": ["U"],
    "\x1b[117;129u": ["u"],
    "\x1b[117;1:3u": [],
    "\x1b[9;2u": ["shift+tab"],
    "\x1b[13;129u": ["enter"],
    "\x1b[1;129A": ["up"],
    "\x1b[113;69u": ["ctrl+q"],
    "\x1b[110;3u": ["alt+n"],
    "\x1b[127;2u": ["backspace"],
    "\x1b[91;5u": ["escape"],
    "\x1b[57413u": ["+"],
    "\x1b[57414u": ["enter"],
    # Unknown to Textual, or nonsense
    "\x1b[?62;4c": [],
    "\x1b[99999999999999999999u": [],
    "\x1b[9999999;1;9999999u": [],
    "\x1b[" + "1;" * 30 + "n": [],
    "\x1b[M n!": [],
    "\x1b[48;1;1;0;0t": [],
}


@pytest.mark.parametrize(("sent", "meant"), SENT.items(), ids=map(ascii, SENT))
def test_a_sequence_means_the_same_wherever_the_line_cuts_it(sent, meant):
    assert names(sent, "x") == [*meant, "x"]
    for cut in range(1, len(sent)):
        for pause in (0.01, 0.06, 0.4):
            assert names(sent[:cut], pause, sent[cut:], 0.2, "x") == [*meant, "x"], (cut, pause)


def test_any_run_of_sequences_survives_being_cut_at_random():
    luck = random.Random(1)
    for _run in range(50):
        chosen = luck.choices([*SENT, "n", "ñ", "\r"], k=8)
        stream, pieces = "".join(chosen), []
        while stream:
            length = luck.randint(1, 9)
            pieces += [stream[:length], luck.choice([0, 0.05, 0.3])]
            stream = stream[length:]
        assert names(*pieces) == [key for each in chosen for key in SENT.get(each, keys_in(each))], pieces


@pytest.mark.parametrize(
    ("pieces", "meant"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b\x1b"], ["escape", "escape"]),
        (["\x1b", 0.05, "\r"], ["escape", "enter"]),
        (["\x1b", 0.05, "n"], ["escape", "n"]),
        (["\x1b", 0.3, "["], ["escape", "["]),
        (["\x1b", 0.3, "O", 0.1, "p"], ["escape", "O", "p"]),
        (["\x1b\r"], ["escape|enter"]),
        (["\x1bN"], ["escape|N"]),
        (["\x1b1"], ["escape|1"]),
        (["\x1b\x7f"], ["escape|backspace"]),
        (["\x1b\x1b[D"], ["escape|left"]),
        (["\x1b\x1b[A"], ["escape", "up"]),
        (["\x1b[1;", "\x11"], ["ctrl+q"]),
        (["\x1b]11;rgb:00/00/00\x07"], []),
        (["\x1b[200~never ends", 9, "\x11"], ["paste never ends", "ctrl+q"]),
        (["\u200d", 1, "\ufe0f", 1, "\xa0"], ["\u200d", "\ufe0f", "\xa0"]),
    ],
)
def test_an_escape_is_never_lost_and_nothing_is_typed_that_was_not_pressed(pieces, meant):
    assert names(*pieces) == meant


@pytest.mark.parametrize(
    ("text", "focus", "pasted"),
    [
        ("note one\rnote two\r", Focus.TEXT, True),
        ("status\rnext", Focus.TEXT, True),
        ("a\nb", Focus.TEXT, True),
        ("Craft: Incom T-65\rScale: Starfighter", Focus.ACTIONS, True),
        ("note ambush\r", Focus.ACTIONS, True),
        ("Bring me the droids", Focus.ACTIONS, True),
        ("note one\r", Focus.TEXT, False),
        ("note one\r:note two\rnfm\r", Focus.TEXT, False),
        ("nfm\rm\rm\r", Focus.ACTIONS, False),
        (":note a long line of text\r", Focus.ACTIONS, False),
        ("Cmeet me at the door\r", Focus.ACTIONS, False),
        ("Settings\rChange a key\r", Focus.MENU, False),
    ],
)
def test_an_unmarked_paste_is_told_from_keys_that_were_typed_ahead(text, focus, pasted):
    assert is_pasted(text, focus, {"note", "status", "next"}.__contains__) == pasted
