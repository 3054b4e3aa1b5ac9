"""Who does which job aboard, and characters who board and leave a craft."""

import pytest

from sw_console.games.d6.rules.craft.crew import manned_guns
from tests.games.d6.combat import crewman, dogfight, foe, hurt, new_round, rebel, started
from tests.support import SPACE

TIE = foe(template="tie-fighter")


def aboard(*characters, template="millennium-falcon", **more):
    return started(*characters, rebel("ship", template=template, **more), TIE, map=SPACE)


def seats(game):
    return {name.split()[0]: each.id for name, each in manned_guns(game.state, game.state.figures["ship"]).items()}


def test_D19_the_pilot_fires_a_fighters_forward_guns_and_a_gunner_its_turret():
    game = dogfight("y-wing")
    game.do("declare a 3")
    assert [game.do(f"plan fire a b {word}")["pool"] for word in ("laser", "ion")] == ["4D+1", "7D+1"]


def test_D19_each_of_a_templates_gunners_fires_once_in_a_pass():
    game = dogfight("millennium-falcon")
    assert [game.do("dice =1", "fire a b quad")["weapon"] for _shot in range(2)] == [
        "dorsal quad lasers",
        "ventral quad lasers",
    ]
    game.refused("fire a b dorsal")


@pytest.mark.parametrize(
    ("template", "skill"),
    [("x-wing", "starship gunnery"), ("cr90", "capital ship gunnery"), ("snowspeeder", "vehicle blasters")],
)
def test_a_character_fires_with_the_skill_for_the_kind_of_craft(template, skill):
    station = "gunner" if template == "cr90" else "pilot"
    map = SPACE | ({"setting": "atmosphere", "square": 50} if template == "snowspeeder" else {})
    game = started(crewman("a", station, skills={skill: "9D"}), rebel("ship", template=template), TIE, map=map)
    game.do("plan fire a b")
    assert f"{skill} 9D" in game.text


def test_a_crafts_id_stands_for_the_character_at_the_job():
    game = aboard(crewman("a", "pilot", skills={"space transports": "5D"}), crewman("g", "gunner"))
    assert game.do("plan move ship cautious 2")["pool"] == "7D"
    assert [game.do(f"plan fire ship b {word}")["pool"] for word in ("dorsal", "ventral")] == ["5D", "12D"]


def test_a_job_needs_the_right_station():
    game = aboard(crewman("a", "gunner"), crewman("p", "pilot"), crewman("x", "passenger"))
    for line in ("move a cautious 2", "fire p b dorsal", "fire x b", "shields a rear", "scan a scan"):
        assert "station" in game.refused(f"plan {line}")


def test_D19_a_copilot_flies_only_when_the_pilot_cannot():
    game = aboard(crewman("a", "copilot", skills={"space transports": "4D"}), crewman("p", "pilot"))
    assert "pilot" in game.refused("move a cautious 2")
    hurt(game, "p", 9, 30)
    assert game.do("move a cautious 2")["pool"] == "6D"


def test_D19_a_copilot_has_the_forward_guns_only_when_the_pilot_cannot_fly():
    game = aboard(crewman("a", "copilot"), crewman("p", "pilot"), template="x-wing")
    assert "copilot station" in game.refused("fire a b")
    hurt(game, "p", 9, 30)
    assert game.do("plan fire a b")["pool"] == "5D"


def test_D21_the_shields_fall_to_their_operator_then_the_copilot_then_the_pilot():
    skilled = {"shields": "6D", "copilot": "5D", "pilot": "4D"}
    game = aboard(*(crewman(f"{post}1", post, skills={"starship shields": dice}) for post, dice in skilled.items()))
    for post, dice in skilled.items():
        assert game.do("plan shields ship rear")["pool"] == dice
        hurt(game, f"{post}1", 16)
    assert "out of the fight" in game.refused("shields ship rear")


def test_a_gunner_cannot_fire_anothers_gun():
    game = aboard(crewman("a", "gunner"), crewman("g", "gunner"))
    assert seats(game) == {"dorsal": "a", "ventral": "g"}
    game.refused("fire a b ventral")


def test_D19_a_gunner_who_borrows_a_weapon_has_it_for_the_round():
    game = aboard(crewman("a", "gunner"), crewman("p", "pilot"))
    game.do("declare a 2", "dice =1", "fire a b missile", "next")
    assert game.status()["turn"] == "ship"
    game.refused("fire ship b missile")
    assert game.do("next", "next", "dice =1", "fire a b missile")["pool"] == "4D"


def test_D19_a_weapon_that_its_own_gunner_has_fired_cannot_be_borrowed():
    game = aboard(crewman("a", "gunner"))
    game.do("dice =1", "force fire ship b missile")
    assert "Another gunner has fired" in game.refused("fire a b missile")


def test_gunners_keep_their_guns_when_others_come_and_go():
    game = aboard(crewman("a", "gunner"), crewman("g", "gunner"))
    game.do("station a passenger")
    assert seats(game) == {"ventral": "g"}
    new_round(game)
    assert "g is at the gunner station" in game.refused("station a gunner ventral")
    game.do("station a gunner missile")
    assert seats(game) == {"concussion": "a", "ventral": "g"}


def test_taking_a_post_is_an_action_and_must_change_something():
    game = aboard(crewman("a", "sensors"), crewman("p", "pilot"))
    assert "must leave it first" in game.refused("station a pilot")
    assert "already" in game.refused("station a sensors")
    game.refused("station a shields dorsal", "syntax")
    game.do("station a shields")
    assert game.status()["turn"] == "p"


def test_a_fallen_pilot_is_moved_aside():
    game = aboard(crewman("a", "passenger"), crewman("p", "pilot", condition="incapacitated"))
    game.do("station a pilot")
    assert [game.state.figures[id].station for id in "ap"] == ["pilot", "passenger"]


def test_only_a_capital_ship_has_a_spare_pilot():
    game = aboard(crewman("a", "pilot"))
    game.do("station a gunner")
    assert "Nobody is at that station" in game.refused("plan move ship cautious 2")
    game = aboard(crewman("a", "pilot"), template="cr90")
    game.do("station a gunner")
    assert game.do("plan move ship cautious 2")["pool"] == "5D+2"


def test_D24_a_hidden_gunner_is_revealed_by_firing():
    game = aboard(crewman("a", "gunner", hidden=True))
    game.do("dice =1", "fire a b")
    assert "a" in game.view("empire").figures


def beside_a_bike(**more):
    return started(rebel(), foe("bike", (11, 50), "speeder-bike", **{"crew": 0} | more), foe())


def test_a_character_takes_an_empty_craft_rides_it_and_leaves_it():
    game = beside_a_bike()
    game.do("board a bike")
    assert (game.state.figures["a"].station, game.status("bike")["side"]) == ("pilot", "rebels")
    new_round(game)
    game.do("move a cautious 44")
    assert game.status("a")["at"] == [11, 6]
    assert "not a free square" in game.refused("leave a 20,6")
    game.do("leave a 12,6")
    assert (game.status("a")["at"], game.state.figures["a"].aboard) == ([12, 6], None)


@pytest.mark.parametrize(
    ("bike", "why"),
    [({"crew": 100}, "another side"), ({"speed": "cruise"}, "slow down"), ({"altitude": 10}, "land first")],
)
def test_a_craft_that_is_manned_fast_or_aloft_cannot_be_boarded(bike, why):
    assert why in beside_a_bike(**bike).refused("board a bike")


def test_in_space_nobody_steps_out_but_they_can_cross_between_slow_craft():
    def alongside(speed):
        ships = rebel("ship", template="yt-1300", speed=speed), rebel("other", (11, 50), "yt-1300")
        return started(crewman("a", "passenger"), *ships, TIE, map=SPACE)

    assert "ship is at high speed" in alongside("high").refused("board a other")
    game = alongside("stopped")
    assert "into space" in game.refused("leave a")
    game.do("board a other gunner")
    assert game.status("a")["at"] == [11, 50]
