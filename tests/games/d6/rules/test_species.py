"""The abilities of species that change numbers (pp281-309)."""

import pytest

from sw_console.games.d6.compendium.catalog import BOOK
from tests.games.d6.combat import SURFACE, foe, hurt, pool_of, rebel, started, told
from tests.support import battle

ARMED = {"physical": "1D", "energy": "1D"}


def alien(species, **more):
    return battle(rebel(species=species, **more), foe(at=(10, 49)), map=SURFACE)


def pool(game, skill):
    return game.do(f"plan roll a {skill}")["pool"]


@pytest.mark.parametrize(
    ("species", "skill", "expected"),
    [
        ("zabrak", "willpower", "3D"),
        ("zabrak", "blaster", "2D"),
        ("defel", "sneak", "5D"),
        ("caamasi", "bargain", "2D+2"),
        ("verpine", "droid repair", "4D"),
        ("mon-calamari", "dodge", "2D"),
        ("no such species", "sneak", "2D"),
    ],
)
def test_a_species_adds_to_its_skills(species, skill, expected):
    assert pool(alien(species), skill) == expected


@pytest.mark.parametrize(("kind", "dice"), [("physical", "2D"), ("energy", "1D")])
def test_a_barabels_hide_adds_to_a_suit_and_never_wears(kind, dice):
    game = alien("barabel", armor=ARMED)
    hurt(game, "a", 5, kind=kind)
    assert pool_of(game, "damage", "resistance") == {"strength": "2D", "armor": "1D", "natural armor": dice}
    hurt(game, "a", -1, kind=kind)
    assert pool_of(game, "damage", "resistance")["natural armor"] == dice


def test_a_cathars_claws_add_to_a_blow():
    game = started(rebel(species="cathar"), foe(at=(10, 49)))
    game.do("dice =20 =1 =9", "strike a b")
    assert pool_of(game, "damage") == {"strength": "2D", "natural weapon": "1D"}


def test_a_cerean_rolls_for_the_side_with_a_die_more():
    game = battle(rebel("c", (1, 1)), rebel(species="cerean"), foe(), map=SURFACE)
    game.do("initiative")
    assert pool_of(game, "initiative") == {"perception": "2D", "species": "1D"}


@pytest.mark.parametrize(
    ("species", "light", "hindered"),
    [("human", "poor", True), ("chiss", "moonlight", False), ("chiss", "darkness", True), ("gran", "darkness", False)],
)
def test_some_eyes_need_less_light(species, light, hindered):
    game = battle(rebel(species=species), foe(), map=SURFACE | {"light": light})
    game.do("plan fire a b")
    assert ("poor light" in game.text) == hindered


def test_a_gamorrean_tries_stamina_twice():
    game = alien("gamorrean")
    assert game.do("dice =3 =12", "roll a stamina 10")["success"]
    assert not game.do("dice =3", "roll a lifting 10")["success"]


def test_a_togruta_helps_by_two_pips():
    game = battle(
        rebel(skills={"command": "4D"}), rebel("c", (9, 50)), rebel("t", (8, 50), species="togruta"), map=SURFACE
    )
    assert game.do("dice =20", "force combine a easy c t")["bonus"] == "+1D"


def test_p308_a_rage_adds_to_brawling_damage_and_takes_from_all_but_strength():
    game = started(rebel(species="wookiee", skills={"blaster": "5D"}, force_points=1), foe(at=(10, 49)))
    game.do("rage a", seat="a")
    assert (pool(game, "blaster"), pool(game, "brawling"), pool(game, "strength")) == ("3D", "2D", "2D")
    game.refused("rage a")
    game.refused("rage b")
    game.do("dice =20 =1 =9", "strike a b")
    assert pool_of(game, "damage") == {"strength": "2D", "rage": "2D"}
    game.do("forcepoint a")
    assert "force-point-in-rage" in told(game)


def test_p308_calming_down_is_moderate_with_a_die_at_least_and_then_easy():
    game = started(rebel(species="wookiee", attributes={"perception": "1D+1"}), foe())
    game.refused("calm a")
    game.do("rage a", "dice =5", "calm a")
    assert (list(pool_of(game, "failed", "against")), game.events[-1].values["roll"]["total"]) == (["moderate"], 5)
    assert game.do("plan calm a")["pool"] == "1D"
    game.do("set b condition dead", "peace", "dice =10")
    assert game.do("calm a")["pool"] == "1D+1"
    assert list(pool_of(game, "succeeded", "against")) == ["easy"]
    assert game.status("a")["effects"] == []


def test_p308_climbing_claws_are_offered_at_the_roll():
    game = alien("wookiee")
    assert "Climbing claws" in game.do("roll a climbing 10", seat="a")["question"]["text"]
    game.do("answer yes", seat="a")
    assert game.events[0].values["roll"]["parts"][1][:2] == ["species", "2D"]
    assert pool(game, "climbing") == "2D"
    game.do("roll a climbing", "answer always")
    assert pool(game, "climbing") == "4D"
    game.do("ability a climbing-claws no", seat="a")
    assert pool(game, "climbing") == "2D"


def test_a_bonus_to_whole_attributes_is_switched_on_and_not_asked_at_every_skill():
    game = alien("mon-calamari")
    assert "question" not in game.do("roll a dodge")
    game.do("ability a moist-places")
    assert (pool(game, "dodge"), pool(game, "security")) == ("3D", "2D")
    game.refused("ability a wings", "unknown")


@pytest.mark.parametrize("species", BOOK.entries("species"))
def test_every_species_can_fight_a_round(species):
    game = started(rebel(species=species), foe(at=(10, 49)), options={"react": "auto"})
    game.do("auto 6", "sheet a")
    assert game.table.journal.head.number > 2
