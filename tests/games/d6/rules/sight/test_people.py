"""True names, notes on figures, and the option that keeps NPCs' skills from the players."""

import json
import random
from pathlib import Path

import pytest

from sw_console.engine.patch import plain
from sw_console.table.commands.basic import completions
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from tests.export.played import exported, playing
from tests.games.d6.combat import SURFACE, foe, rebel
from tests.random_play import random_turn
from tests.support import Game, battle, scenario_text, shipped

HIDDEN = {"npc_skills": "hidden", "react": "default"}
SECRETS = (
    {"true_name": "Vader", "gm_notes": "He knows.", "skills": {"blaster": "4D", "dodge": "3D"}, "force_points": 1},
    {
        "true_name": "Lady Canary",
        "gm_notes": ["A canary.", "Another."],
        "skills": {"blaster": "7D+1", "blaster: blaster pistol": "9D", "dodge": "6D", "brawling": "8D"},
        "attributes": {"strength": "4D", "perception": "5D"},
        "force_points": 4,
        "weapons": ["blaster-pistol", "hold-out-blaster"],
    },
)
PROBES = (
    *("status", "status b", "sheet b", "sheet a", "plan fire a b", "plan strike a b", "plan grapple a b"),
    *("sheet vader", "sheet lady canary", "unmask b", "gmnote a x", "plan roll a con vs b con", "plan roll b dodge"),
)
EVENING = (
    ("gm", "dice =12 =9"),
    ("gm", "initiative"),
    ("a", "first"),
    ("gm", "dice =11 =14 =13 =15"),
    ("a", "fire a b"),
    ("gm", "force forcepoint b"),
    ("gm", "dice =9 =20 =10 =30"),
    ("gm", "force fire b a pistol"),
    ("a", "answer yes"),
    ("gm", "dice =10 =12"),
    ("gm", "roll a con vs b perception"),
    ("gm", "undo"),
)


def stranger(secrets, **more):
    hero = rebel(skills={"blaster": "6D"}, gm_notes=secrets["gm_notes"])
    other = foe(at=(10, 49), name="Stranger", react="auto", **secrets)
    return scenario_text(hero, other, map=SURFACE, options=HIDDEN, gm_sides=["empire"], **more)


def reply_bytes(dispatcher, seat, line):
    reply = dispatcher.send(seat, line)
    refusal = reply.refusal and (reply.refusal.kind, reply.refusal.message)
    words = [event_text(dispatcher.table.game, event) for event in reply.events]
    return json.dumps([plain(reply.events), words, plain(reply.data), list(reply.lines), refusal])


def sent_to(dispatcher, seat):
    """Return all that a seat is sent now, and all that it can ask."""
    context = dispatcher.table.context(seat, bot=False)
    offers = [list(completions(line, context)) for line in ("status ", "status v", "fire a ", "roll b ", "set b ")]
    return [json.dumps([plain(context.campaign), offers]), *(reply_bytes(dispatcher, seat, line) for line in PROBES)]


@pytest.mark.parametrize("seat", ["a", "rebels", "table"])
def test_campaigns_that_differ_in_true_names_notes_and_skills_send_equal_bytes(seat, tmp_path, capfd):
    sent = [[], []]
    for index, secrets in enumerate(SECRETS):
        (folder := tmp_path / str(index) / "campaign").parent.mkdir()
        with playing(folder, stranger(secrets), seats=[seat]) as game:
            game.do(f"gmnote a {secrets['true_name']} is her father", f"set b true-name {secrets['true_name']} II")
            for giver, line in EVENING:
                reply = reply_bytes(game.dispatcher, giver, line)
                assert json.loads(reply)[-1] is None, reply
                sent[index] += [reply] if giver == seat else []
                sent[index] += sent_to(game.dispatcher, seat)
            sent[index] += [json.dumps(plain(heard)) for _view, heard in game.live.values()]
        sent[index] += [exported(capfd, folder, format, "--seat", seat) for format in ("md", "html")]
    assert sent[0] == sent[1]
    assert "Stranger dodges" in "".join(sent[0])


def test_the_gm_reads_the_working_and_a_player_only_the_total():
    game = Game(stranger(SECRETS[0]))
    game.do("initiative rebels", "dice =11 =3")
    game.do("fire a b", seat="a")
    told = next(event for event in game.events if event.type == "dodged")
    assert told.values["roll"] == {"parts": [], "total": 11}
    assert "blaster 6D" in game.text or "6D (blaster)" in game.text
    (full,) = (event for event in game.table.heard("gm", game.table.journal.head.events) if event.type == "dodged")
    assert full.values["roll"]["parts"][0][:2] == ["dodge", "3D"]


def test_skills_are_shown_unless_the_option_is_on():
    game = battle(rebel(), foe(skills={"dodge": "5D"}, weapons=["hold-out-blaster"]), map=SURFACE)
    assert game.do("sheet b", seat="a")["skills"] == {"dodge": "5D"}
    game.do("option npc_skills hidden")
    assert (game.do("sheet b", seat="a")["skills"], game.view("a").figures["b"].sheet.weapons) == ({}, ())
    assert "2D" not in game.text
    assert game.status("b", seat="a")["force_points"] is None
    game.do("set b condition dead")
    assert len(game.view("a").figures["b"].sheet.weapons) == 1


def test_a_true_name_is_the_gms_until_it_is_revealed():
    game = battle(rebel(), foe("kallus", name="Agent Kallus"), map=SURFACE)
    game.do("mask kallus A hooded man")
    assert 'read "kallus"' in game.text
    game.do("truename kallus Fulcrum")
    game.do("set fulcrum move 9")
    assert game.status("kallus")["name"] == "A hooded man"
    assert "really Fulcrum" in game.text
    game.refused("sheet fulcrum", "unknown", seat="a")
    game.do("unmask kallus")
    assert game.text == "A hooded man turns out to be Fulcrum."
    assert game.status("fulcrum", seat="a")["name"] == "Fulcrum"
    game.refused("unmask kallus")


def test_a_players_notes_are_theirs_and_the_gms_alone():
    game = battle(rebel(), rebel("c", (1, 1)), foe(), map=SURFACE)
    game.do("jot a a canary", "jot a second", "jot a third", "unjot a 2", "unjot a 2", "jot a last", seat="a")
    for seat in ("gm", "a"):
        assert game.view(seat).figures["a"].player_notes == ("a canary", "last")
    for seat in ("c", "b", "table"):
        assert "canary" not in repr(game.view(seat)) + repr(list(history(game.table.journal, seat)))
    game.refused("jot a mine", "forbidden", seat="c")
    game.refused("gmnote a mine", "forbidden", seat="a")
    game.refused("unjot a 3", "unknown", seat="a")
    game.refused("unjot a 1 gm=yes", "forbidden", seat="a")


@pytest.mark.parametrize("seed", range(3))
def test_no_players_command_writes_its_view_of_a_figure_back(seed):
    game, luck = Game(stranger(SECRETS[1]), seed), random.Random(seed)
    for _turn in range(120):
        seat, line = random_turn(game.table, luck)
        if "scene" in line.split():
            continue
        before = game.state.figures
        game.dispatcher.send(seat, line)
        assert not any(each.skills_hidden for each in game.state.everyone), line
        if seat != "gm" and not {"undo", "redo", "takeback", "accept"} & set(line.split()):
            for id in before.keys() & game.state.figures.keys():
                assert game.state.figures[id].gm_notes == before[id].gm_notes, line


def test_skills_are_hidden_in_a_new_campaign_and_shown_in_a_released_scenario():
    new, released = Game(Path("blank")), Game(shipped("cantina"))
    for game in (new, released):
        game.do("scene docking-bay", "scene blank")
    assert (new.state.options["npc_skills"], released.state.options["npc_skills"]) == ("hidden", "shown")
