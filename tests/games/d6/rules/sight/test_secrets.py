"""Nothing that a seat may not know reaches it (D24)."""

import asyncio
import json
import random

import pytest

from sw_console.cli.subcommands.run import as_json
from sw_console.engine.patch import plain
from sw_console.table.commands.basic import completions
from sw_console.table.event_text import event_text
from sw_console.table.host import Host
from tests.support import SPACE, SURFACE, battle, figure

SEATS = ("rebels", "han", "table")
HAN = figure("han", "human", "rebels", (10, 10))
GUARD = figure("guard", "stormtrooper", "empire", (10, 4), "S")


def spy(at=(20, 20), side="empire", **more):
    return figure("spy", "human", side, at, name="Garindan", hidden=True, **more)


def street(*figures, **more):
    return battle(*figures, map=SURFACE, **{"gm_sides": ["empire"]} | more)


def shown(game, seat):
    """As `show --json` prints it."""
    return json.dumps(plain(game.table.context(seat).campaign), sort_keys=True)


def heard(game, seat):
    return [event_text(game.table.game, event) for event in game.table.heard(seat, game.events)]


# Two games that differ only in their secrets

PLAYERS = {
    "street": [
        *("status", "status han", "status guard", "status lurker0", "status contact-1", "sheet guard", "sheet lurker1"),
        *(
            "range han guard",
            "range han lurker0",
            "fire han lurker0",
            "fire han lurk",
            "strike han guard",
            "aid han han",
        ),
        *("plan move han cruise to 2,1", "plan move han high to 22,5", "plan throw han 6,1", "plan fire han guard"),
        *(
            "move han cautious to 3,4",
            "move han cruise to 8,5",
            "move han cautious to 5,6",
            "move leia cautious to 2,2",
        ),
        *("fire han guard", "fire leia guard", "declare han 2", "search han", "search leia", "next", "next", "auto"),
        *("roll han search 10", "roll 3D", "plan roll empire search", "roll party con", "plan escape han", "say hello"),
        *("library trooper", "tables", "undo", "hide han", "plan reveal lurker0", "plan add human empire 3,3", "end"),
    ],
    "space": [
        *("status", "status falcon", "status guard", "status lurker0", "sheet guard", "range falcon lurker1", "next"),
        *("scan han scan", "scan han passive", "scan han search rear", "scan han focus 10,3", "scan han silent"),
        *(
            "move han cautious 2",
            "move han cruise 4",
            "plan move han high 8r8",
            "fire falcon guard",
            "fire han lurker0",
        ),
        *("plot han", "plan jump han", "search han", "call han guard stand down", "call han lurker0 hello", "next"),
    ],
}
TYPED = (
    "",
    "status ",
    "fire han ",
    "range han ",
    "roll ",
    "roll han search vs ",
    "initiative ",
    "add ",
    "paint ",
    "bots ",
)


def secrets(place, rng):
    """Figures that no player's roll can find: fogged behind the wall, or too well hidden."""
    found = []
    for number in range(rng.randrange(5)):
        sheet = {"name": f"Secret {rng.random()}", "skills": {"dodge": f"{rng.randint(1, 9)}D"}, "notes": "psst"}
        sheet |= {"attributes": {"perception": f"{rng.randint(1, 5)}D"}, "squad": f"squad{number}"}
        hidden = {"hidden": True, "concealment": 900}
        if place == "space":
            template, at = rng.choice(("tie-fighter", "cr90", "slave-1")), (rng.randrange(60), rng.randrange(60))
        elif rng.random() < 0.5:
            template, at, hidden = "stormtrooper", (rng.randrange(14, 24), number), {}
        else:
            template, at = "human", (rng.randrange(12), 9)
        side = rng.choice(("empire", "hutts"))
        found.append(figure(f"lurker{number}", template, side, at, rng.choice("NESW"), **sheet, **hidden))
    return found


def one_game(place, seed, rng):
    guard = {"notes": f"a traitor {rng.random()}", "concealment": rng.randrange(9), "credits": rng.randrange(99)}
    if place == "space":
        board = SPACE
        figures = [
            figure("falcon", "millennium-falcon", "rebels", (10, 40)),
            figure("han", "hero-pilot", "rebels", aboard="falcon", station="pilot"),
            figure("guard", "cr90", "empire", (10, 20), hull="40D", **guard),
        ]
    else:
        beyond = ["".join(rng.choice("....#=~") for _x in range(11)) if y > 4 else "." * 11 for y in range(10)]
        board = {"setting": "surface", "fog": True, "rows": ["." * 12 + "#" + row for row in beyond]}
        figures = [
            figure("han", "hero-pilot", "rebels", (4, 5), weapons=["blaster-pistol", "frag-grenade"]),
            figure("leia", "human", "rebels", (1, 3)),
            figure("guard", "human", "empire", (6, 1), attributes={"strength": "30D"}, **guard),
        ]
    for each in secrets(place, rng):
        figures.insert(rng.randrange(len(figures) + 1), each)
    sides = sorted({each["side"] for each in figures} - {"rebels"})
    options = {"points": "never", "wild_one": "complication", "react": "auto"}
    templates = {f"boss{rng.randrange(99)}": {"like": "stormtrooper"}}
    return battle(*figures, map=board, gm_sides=sides, seed=seed, options=options, templates=templates)


def gm_in_secret(game, rng):
    unseen = [id for id in game.state.roster if id.startswith("lurker")]
    lines = [f"note plan {rng.random()}", "secret 4D", "secret han search 12", "secret guard con vs han perception"]
    lines += ["modify guard +1D on=initiative", f"set guard notes {rng.random()}"]
    for id in unseen:
        lines += [f"roll {id} sneak 10", f"rename {id} X{rng.random()}", f"condition {id} angry", f"damage {id} 3D"]
        lines += [f"set {id} facing E", f"remove {id}"]
    return rng.choice(lines)


def transcript(place, seed, seat, twin):
    """Every byte that the seat gets. `seed` decides what is open, and `twin` what is secret."""
    public, private = random.Random(seed), random.Random(twin)
    game, sent = one_game(place, seed, private), []
    player = "rebels" if seat == "table" else seat

    def send(sender, line):
        reply = game.dispatcher.send(sender, line)
        events = game.table.heard(seat, game.table.journal.head.events) if not reply.refusal and reply.events else []
        return reply, [event_text(game.table.game, event) for event in events]

    for _step in range(25):
        for _secret in range(private.randrange(3)):
            sent += send("gm", gm_in_secret(game, private))[1]
        while (turn := game.state.turn or "").startswith("lurker"):
            sent += send("gm", "next")[1]
        if game.state.phase == "initiative":
            sent += send("gm", f"initiative {public.choice(('rebels', 'empire'))}")[1]
        elif turn == "guard" or not turn:
            sent += send("gm", "next")[1]
        while (game.state.turn or "").startswith("lurker"):
            sent += send("gm", "next")[1]
        line = public.choice(PLAYERS[place])
        sent.append(f"{line} {as_json(game.table.game, game.dispatcher.send(seat, line))}")
        if seat != player:
            sent += send(player, line)[1]
        sent += [shown(game, seat), completions(public.choice(TYPED), game.table.context(seat))]
    return sent


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("place", PLAYERS)
@pytest.mark.parametrize("seed", range(3))
def test_D24_two_games_that_differ_only_in_secrets_send_a_seat_the_same_bytes(seed, place, seat):
    seed = f"{seed} {place} {seat}".encode()
    first, second = (transcript(place, sum(seed), seat, seed + twin) for twin in (b"a", b"b"))
    for one, other in zip(first, second, strict=True):
        assert one == other


# One leak at a time


@pytest.mark.parametrize("seat", SEATS)
def test_a_hidden_figures_deeds_are_in_no_players_log_or_view(seat):
    game = street(HAN, GUARD, spy(), rounds=False)
    before = shown(game, seat)
    game.do("move spy cruise 6", "roll spy sneak", "act spy listens", "give spy vibroblade", "damage spy 1D")
    game.do("set spy speed high", "condition spy wary", "clear spy wary", "copy spy", "place spy 3,3", "remove spy")
    assert heard(game, seat) == []
    assert shown(game, seat) == before


@pytest.mark.parametrize("seat", SEATS)
def test_the_turn_marker_stands_where_it_would_with_nobody_hidden(seat):
    late = spy(attributes={"perception": "1D"}) | {"id": "late", "at": [21, 21]}
    secret, bare = street(HAN, spy(attributes={"perception": "5D"}), GUARD, late), street(HAN, GUARD)
    for game in (secret, bare):
        game.do("initiative rebels", "next")
    assert (secret.state.turn, secret.status(seat=seat)["turn"]) == ("spy", "guard")
    assert shown(secret, seat) == shown(bare, seat)
    secret.do("next", "next")
    bare.do("next")
    assert (secret.state.turn, secret.status(seat=seat)["phase"]) == ("late", "end")
    assert shown(secret, seat) == shown(bare, seat)


def test_a_player_waits_for_the_gm_while_a_hidden_figure_acts_before_them():
    game = street(HAN, spy())
    game.do("initiative empire")
    assert game.status(seat="han")["turn"] == "gm"
    assert game.refused("act han waves", seat="han") == "It is not han's turn."
    game.refused("next", "forbidden", seat="han")


def test_a_revealed_figure_does_not_show_the_way_it_came():
    for line in ("reveal spy", "set spy hidden no"):
        game = street(HAN, spy(), rounds=False)
        game.do("move spy cruise 6", line)
        assert game.view("han").figures["spy"].trail == ()


def test_a_question_for_a_hidden_figure_does_not_name_it():
    game = street(HAN, spy(real_dice=True), rounds=False)
    game.do("roll spy sneak")
    assert game.status(seat="han")["question"]["seat"] == "gm"
    assert "spy" not in shown(game, "han")
    assert "spy" not in game.refused("answer 7", "forbidden", seat="han")


def test_a_wild_one_in_a_secret_roll_opens_no_question():
    game = street(HAN, spy((10, 5)), rounds=False, options={"wild_one": "ask"})
    game.do("dice =2 1 4")
    assert game.do("search han", seat="han") == {"pool": "2D", "total": 2, "detected": [], "identified": []}


def test_clearing_a_private_effect_is_private():
    game = street(HAN, GUARD)
    game.do("modify guard +1D sniping", "clear guard sniping")
    assert heard(game, "han") == []
    assert len(heard(game, "empire")) == 2


def test_goals_and_lists_of_sides_name_nobody_who_is_hidden():
    goals = [
        {"side": "rebels", "destroy": ["guard", "spy"]},
        {"side": "empire", "escape": ["snoops"]},
        {"side": "hutts", "survive": 9},
    ]
    game = street(spy(side="hutts", squad="snoops"), HAN, GUARD, victory=goals, gm_sides=["empire", "hutts"])
    for _removed in range(2):
        assert [goal.destroy for goal in game.view("han").goals] == [("guard",)]
        assert not any(word in shown(game, "han") for word in ("spy", "snoops", "hutts"))
        game.do("remove spy" if "spy" in game.state.figures else "status")


def test_a_hidden_name_is_refused_as_one_that_nobody_has():
    secret, bare = street(HAN, GUARD, spy(squad="snoops")), street(HAN, GUARD)
    for line in ("status spy", "status sp", "fire han garindan", "range han spy", "next snoops", "sheet spy"):
        assert secret.refused(line, "unknown", seat="han") == bare.refused(line, "unknown", seat="han")
    assert completions("fire han ", secret.table.context("han")) == ["guard"]


@pytest.mark.parametrize("line", ["move han cruise 8", "move han cruise to 10,2"])
def test_a_hidden_figure_in_the_way_stops_a_move_and_spends_it(line):
    game, bare = street(HAN, spy((10, 5))), street(HAN, spy())
    game.do("initiative rebels")
    assert game.do(f"plan {line}", seat="han") == bare.do(f"plan {line}", seat="han")
    assert game.do(line, seat="han")["to"] == [10, 6]
    assert "stopped by Garindan" in game.text
    assert (game.status("han")["moved"], game.status("han")["spent"]) == (True, 1)


def test_hidden_arrivals_leave_no_gap_in_the_numbering():
    game = street(HAN, GUARD)
    hidden = game.do("add stormtrooper empire 30,30 count=3 hidden=yes")["ids"]
    assert all(int(id.removeprefix("stormtrooper")) >= 100 for id in hidden)
    assert game.do("add stormtrooper empire 20,20 count=2")["ids"] == ["stormtrooper1", "stormtrooper2"]


def test_D24_an_attack_gives_a_hidden_figure_away():
    game = street(HAN, spy((10, 15)), rounds=False)
    game.do("dice =1", "fire spy han")
    assert heard(game, "han")[0] == "Garindan comes out of hiding."
    assert "spy" in game.view("table").figures


def test_D24_the_others_notes_purses_and_plans_are_not_in_a_view():
    game = street(HAN | {"notes": "owes Jabba"}, GUARD | {"notes": "a traitor", "credits": 777, "gear": ["keycard"]})
    game.do("difficulty guard 4321")
    assert "owes Jabba" in shown(game, "han")
    assert not any(word in shown(game, "han") for word in ("traitor", "777", "keycard", "4321"))


def test_undoing_a_reveal_hides_it_again():
    game = street(HAN, GUARD, spy())
    before = shown(game, "han")
    game.do("reveal spy")
    assert "Garindan" in shown(game, "han")
    game.do("undo")
    assert shown(game, "han") == before
    assert "spy" not in " ".join(heard(game, "han"))


def late_log(game, seat):
    async def join():
        updates, host = [], Host(game.dispatcher)
        try:
            await host.seat(seat).join(updates.append)
        finally:
            host.close()
        return updates[0].log

    return [
        (each.command, [event_text(game.table.game, event) for event in each.events]) for each in asyncio.run(join())
    ]


@pytest.mark.parametrize("seat", SEATS)
def test_a_late_joiner_reads_only_what_was_known_then(seat):
    secret, bare = street(HAN, GUARD, spy(), rounds=False), street(HAN, GUARD, spy(), rounds=False)
    secret.do("note an ambush", "move spy cruise 6", "secret han search", "reveal spy", "roll spy con", "undo", "undo")
    for game in (secret, bare):
        game.do("reveal spy", "roll han search")
    log = late_log(secret, seat)
    assert log == late_log(bare, seat)
    assert ("", ["Garindan comes out of hiding."]) in log


@pytest.mark.parametrize("seat", [*SEATS, "gm"])
def test_no_seat_gets_the_seed_or_the_counts_of_the_dice(seat):
    game = street(HAN, GUARD, spy(), seed=987654321)
    game.do("roll spy sneak", "dice 6 6")
    dice = json.loads(shown(game, seat))["dice"]
    assert "987654321" not in shown(game, seat)
    assert (dice["counts"], len(dice["queue"])) == ({}, 2 if seat == "gm" else 0)


def test_a_secret_roll_shifts_no_dice_and_uses_up_nothing_of_a_players():
    secret, bare = street(HAN, GUARD), street(HAN, GUARD)
    for game in (secret, bare):
        game.do("modify han +2D", "difficulty han 12")
    secret.do("secret han search", "secret 5D", "secret guard search vs han sneak")
    assert heard(secret, "han") == []
    assert shown(secret, "han") == shown(bare, "han")
    for line in ("roll han search", "roll 9D"):
        assert secret.do(line, seat="han") == bare.do(line, seat="han")


def test_a_blast_reports_no_damage_to_a_hidden_figure():
    replies = []
    for at in ((10, 1), (40, 40)):
        game = street(figure("han", "rebel-soldier", "rebels", (10, 20)), spy(at), rounds=False)
        game.do("dice =40")
        replies.append(game.do("throw han 10,2", seat="han"))
    assert replies[0] == replies[1]


def test_going_first_names_no_hidden_side():
    game = street(HAN, GUARD, spy(side="hutts"), gm_sides=["empire", "hutts"])
    game.do("dice =20 =5 =9", "initiative")
    assert game.do("first", seat="han")["order"] == ["rebels", "empire"]


def test_a_hidden_gunner_who_fires_is_revealed():
    gunner = spy(None, aboard="walker", station="gunner")
    game = street(HAN | {"at": [10, 2]}, figure("walker", "at-st", "empire", (10, 59)), gunner, rounds=False)
    game.do("dice =20 =1", "fire spy han")
    assert any("Garindan misses han" in line for line in heard(game, "han"))
