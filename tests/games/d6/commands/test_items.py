"""Buying, selling, handing over, wearing and using items. Prices and figures are those of pp336-360."""

import random
from collections import Counter

import pytest

from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.items import ITEM_KINDS
from sw_console.games.d6.rules.gear.money import bargained, set_bargain
from sw_console.games.d6.rules.gear.trade import carried
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.text.inventory import shots_left
from tests.support import battle, figure

QUIET = {"react": "never", "wild_one": "count", "points": "never"}
STREET = {"setting": "surface", "width": 400, "height": 20}


def market(*more, map=STREET, **options):
    return battle(
        figure("ann", "human", "rebels", (2, 2), credits=2000),
        figure("bob", "hero-soldier", "rebels", (3, 2)),
        figure("guard", "stormtrooper", "empire", (2, 3), credits=40),
        figure("far", "human", "empire", (6, 2)),
        *more,
        map=map,
        rounds=False,
        gm_sides=["empire"],
        options=QUIET | options,
    )


def items(game, id):
    return {each["name"]: each for each in game.do(f"inventory {id}")["items"]}


def test_pay_says_what_is_left_and_reaches_a_figure_or_anybody():
    game = market()
    assert game.do("pay ann Jabba 300 docking fees")["credits"] == 1700
    assert "pays 300 and has 1,700" in game.text
    game.do("pay ann bob 1,000")
    assert [game.status(id)["credits"] for id in ("ann", "bob")] == [700, 1500]
    assert "701" in game.refused("pay ann bob 701")
    game.refused("pay ann bob -5", "syntax")
    game.refused("pay ann ann 5")


@pytest.mark.parametrize("typed", ["medpac 2", "2 medpacs", "MEDPACK x2", '"medpac" 2'])
def test_an_item_is_read_as_people_type_it(typed):
    game = market()
    assert game.do(f"buy ann {typed}") == {"cost": 200, "credits": 1800}
    assert game.state.figures["ann"].sheet.medpacs == 2


@pytest.mark.parametrize(
    ("line", "kind", "cause"),
    [
        ("buy ann medpac 21", "illegal", "2,100"),
        ("buy ann medpac 0", "syntax", "from 1"),
        ("buy ann medpac -1", "syntax", "from 1"),
        ("buy ann blastr-rifle", "unknown", "Blaster rifle"),
        ("buy ann lightsaber", "illegal", "price="),
        ("buy ann medpac grade=2D", "syntax", "no such model"),
        ("sell ann blaster-pistol 2", "illegal", "only 1"),
        ("sell bob blaster-pistol", "unknown", "nothing called"),
        ("give far pistol from=ann", "illegal", "not beside"),
        ("loot ann guard", "illegal", "resist"),
        ("wear bob comlink", "illegal", "cannot be worn"),
    ],
)
def test_a_refused_trade_changes_nothing_and_says_why(line, kind, cause):
    assert cause in market().refused(line, kind)


def test_every_item_can_be_bought_and_sold_again():
    game = market()
    for key in (key for kind in ITEM_KINDS for key in BOOK.entries(kind)):
        before = carried(game.state, game.state.figures["far"])
        game.do(f"buy far {key} 2 price=0")
        assert not list(game.table.game.faults(game.state)), "a campaign with such a fault would not open"
        game.do(f"sell far {key} 2 price=0")
        name = BOOK.look_up(key, *ITEM_KINDS).name.lower()
        after = carried(game.state, game.state.figures["far"])
        assert sum(each.count for each in after if each.name == name) == sum(
            each.count for each in before if each.name == name
        )


def test_a_weapon_keeps_its_ammunition_through_hands_and_heaps_fault_20():
    game = market()
    game.do("set ann ammo.pistol 7", "give bob pistol from=ann", "drop bob blaster-pistol", "loot ann heap")
    assert items(game, "ann")["blaster-pistol"]["ammo"] == 7
    assert "blaster-pistol" not in items(game, "bob")
    assert not game.state.containers


def test_a_second_weapon_is_a_spare_which_is_sold_first_or_swapped_in():
    game = market()
    game.do("set ann ammo.pistol 7", "buy ann blaster-pistol", "wear ann blaster-pistol")
    assert game.status("ann")["ammo"] == {"blaster pistol": 100}
    game.do("sell ann blaster-pistol")
    assert [each["ammo"] for each in game.do("inventory ann")["items"]] == [100]


def test_a_released_sheets_armor_is_one_item_with_its_name_in_gear():
    game = market()
    assert items(game, "bob")["blast-vest"]["count"] == 1
    assert game.do("sell bob blast-vest")["cost"] == 150
    sheet = game.state.figures["bob"].sheet
    assert (sheet.armor, sheet.gear) == (None, ("comlink", "macrobinoculars"))


def test_looted_armor_keeps_its_damage_and_counts_only_when_worn_p359():
    game = market()
    game.do("dice =20 =10", "damage guard 5D", "loot ann guard", seat="gm")
    damage = items(game, "ann")["stormtrooper-armor"]["damage"]
    assert damage == "1D"
    assert (game.status("ann")["credits"], game.status("guard")["credits"]) == (2040, 0)
    assert items(game, "guard") == {}
    assert game.do("plan roll ann dodge")["pool"] == "2D"
    assert game.do("wear ann stormtrooper armor", "plan roll ann dodge")["pool"] == "1D"
    assert str(game.state.figures["ann"].harm.armor) == damage
    assert game.do("stow ann armor", "plan roll ann dodge")["pool"] == "2D"


def test_a_creatures_claws_and_hide_are_not_loot():
    assert items(market(figure("beast", "rancor", "empire", (30, 10))), "beast") == {}


def test_an_item_is_offered_at_its_roll_p340():
    game = market()
    game.do("buy ann macrobinoculars", "roll ann con")
    assert game.table.campaign.pause is None
    assert game.do("roll ann search")["question"]["choices"] == ["no", "yes", "always"]
    game.do("answer always")
    assert "macrobinoculars" in game.text
    assert game.do("plan roll ann search")["pool"] == "5D"
    assert game.do("stow ann macrobinoculars", "plan roll ann search")["pool"] == "2D"


def test_a_better_model_costs_more_and_gives_more_p346():
    game = market()
    assert game.do("buy ann security-kit grade=2D")["cost"] == 1500
    assert game.do("use ann security-kit", "plan roll ann security")["pool"] == "4D"
    assert game.do("sell ann security-kit")["cost"] == 750


def test_using_spends_an_item_or_a_charge():
    game = market()
    game.do("buy ann rations 2", "buy ann fire-extinguisher", "use ann rations", "use ann extinguisher")
    assert (items(game, "ann")["ration-pack"]["count"], items(game, "ann")["fire-extinguisher"]["charges"]) == (1, 9)


def test_power_packs_can_be_counted_p346():
    game = market(power_packs="counted")
    game.do("set ann ammo.pistol 0")
    assert "no power pack" in game.refused("reload ann")
    game.do("buy ann power-pack", "reload ann")
    assert {name: each["ammo"] for name, each in items(game, "ann").items()} == {"blaster-pistol": 100}


def test_a_player_trades_for_their_own_character_and_the_gm_can_hold_it():
    game = market()
    assert game.do("buy ann comlink", seat="ann")["credits"] == 1975
    for line in ("buy bob comlink", "give ann medpac", "give ann medpac from=bob", "pay bob ann 5"):
        game.refused(line, "forbidden", seat="ann")
    assert game.do("buy ann datapad price=1", seat="ann") == {"waiting": ["gm"]}
    game.do("refuse ann", "option trades held")
    game.do("buy ann datapad", seat="ann")
    assert game.status("ann")["credits"] == 1975
    game.do("accept ann")
    assert game.status("ann")["credits"] == 1875


def test_another_side_sees_neither_a_pack_nor_a_purse():
    game = market()
    game.do("buy guard comlink")
    assert all(event.audience == ("empire",) for event in game.events)
    assert "comlink" not in repr(game.view("ann").figures["guard"])


def test_a_stun_grenade_knocks_out_and_an_ion_grenade_spares_the_living_p356():
    game = market()
    game.do("buy ann stun-grenade", "buy ann ion-grenade", "place ann 30,2", "place far 36,2")
    game.do("dice =30", "throw ann 36,2 ion")
    assert game.status("far")["condition"] == "unharmed"
    game.do("dice =30 =40 =2 =5", "throw ann 36,2 stun")
    assert game.state.figures["far"].harm.condition == "unharmed"
    assert "unconscious" in [each["name"] for each in game.status("far")["effects"]]
    assert "stun-grenade" not in items(game, "ann")


def test_a_thrown_weapon_lands_by_its_target_and_the_next_is_at_hand_p351():
    game = market()
    game.do("buy ann throwing-knife 2", "dice =1", "fire ann far throwing-knife")
    (heap,) = game.state.containers.values()
    assert (heap.at, heap.items[0].name) == ((6, 2), "throwing knife")
    game.do("dice =1", "fire ann far throwing-knife", "place ann 5,2", "loot ann heap")
    assert sum(each["count"] for each in game.do("inventory ann")["items"] if each["name"] == "throwing-knife") == 2


def test_a_bowcaster_takes_strength_to_fire_again_and_to_reload_p354():
    game = market()
    game.do("buy ann bowcaster", "set ann bowcaster 5D", "set ann strength 4D", "place far 8,2", "remove guard")
    game.do("remove bob", "initiative rebels", "declare ann 2", "dice =1", "fire ann far bowcaster", "next")
    game.do("dice =5", "fire ann far bowcaster")
    assert "cannot cock" in game.text
    game.do("peace", "dice =10", "reload ann bowcaster")
    assert game.status("ann")["ammo"]["bowcaster"] == 5
    assert game.do("dice =15", "reload ann bowcaster", "status ann")["ammo"]["bowcaster"] == 6


def test_a_net_hinders_until_it_is_torn_p351():
    game = market()
    game.do("buy ann net", "set far strength 5D", "dice =30", "fire ann far net")
    assert game.do("plan roll far strength")["pool"] == "3D"
    assert game.do("dice =10 =11", "untangle far strength", "plan roll far strength")["pool"] == "5D"


def test_fire_burns_from_the_next_round_until_it_is_put_out_p355():
    game = market()
    game.do("buy ann flamethrower", "remove bob", "initiative rebels", "dice =30 =1 =9", "fire ann far flame", "end")
    assert "resist" not in game.text
    game.do("initiative empire", "dice =6 =1", "end")
    assert game.status("far")["condition"] == "wounded"
    game.do("force douse far", "initiative empire", "end")
    assert not [each for each in game.status("far")["effects"] if each["name"] == "burning"]


def test_a_slug_loses_a_die_against_armor_p352():
    game = market()
    game.do("buy ann slugthrower-pistol", "dice =30", "fire ann guard slug")
    assert "against armor" in game.text


def test_a_launcher_sends_a_grenade_farther_than_an_arm_p357():
    game = market()
    game.do("buy ann frag-grenade")
    game.refused("throw ann 100,2")
    assert game.do("buy ann grenade-launcher", "plan throw ann 100,2")["band"] == "short"


def test_a_mine_is_set_in_place_and_set_off_p357():
    game = market()
    game.do("place ann 30,2", "buy ann mine", "use ann mine", "place ann 60,2", "place far 31,2")
    game.do("dice =8 =3", "detonate heap")
    assert (game.status("far")["condition"], game.state.containers) == ("wounded", {})


def test_a_bargain_changes_the_prices():
    game = market()
    tx = D6Transaction(game.state, Referee(game.table.campaign.dice))
    set_bargain(tx, "ann", buying=75, selling=150)
    assert (bargained(tx["ann"], 100, selling=False), bargained(tx["ann"], 50, selling=True)) == (75, 75)


def test_a_member_who_is_in_no_scene_can_be_paid_and_can_buy():
    game = market()
    game.do("remove bob", "pay ann bob 100")
    assert game.do("buy bob comlink")["credits"] == 575


def wealth(game):
    """Count every item by its name, shots and damage, and every credit."""
    state, count = game.state, Counter()
    holders = [(carried(state, each), each.sheet.credits) for each in state.everyone]
    for things, credits in [*holders, *((each.items, each.credits) for each in state.containers.values())]:
        count["credits"] += credits
        for item in things:
            count[item.name, shots_left(item), item.damage] += item.count
    return count


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_trades_and_undos_makes_or_loses_an_item_or_a_credit(seed):
    luck, game = random.Random(seed), market(figure("ship", "yt-1300", "rebels", (60, 10)))
    game.do("set ann ammo.pistol 7", "dice =20 =10", "damage guard 5D", "award bob credits=9000")
    prices = {"medpac": 100, "frag grenade": 200, "blaster pistol": 500, "blast vest": 300, "comlink": 25, "spear": 60}
    history, undone, accepted = [wealth(game)], [], 0
    for _step in range(120):
        if luck.random() < 0.2 and len(history) > 1:
            undone.append(history.pop())
            game.do("undo")
        elif luck.random() < 0.3 and undone:
            history.append(undone.pop())
            game.do("redo")
        assert wealth(game) == history[-1]
        one, other = luck.sample(game.state.roster, 2)
        name, count = (
            luck.choice([*prices, *(each.name for each in carried(game.state, game.state.figures[one]))]),
            luck.choice([1, 1, 2]),
        )
        line = luck.choice(
            [
                f"buy {one} {name} {count}",
                f"sell {one} {name} {count}",
                f"force give {other} {name} {count} from={one}",
                f"force discard {one} {name} {count}",
                f"force loot {other} {one}",
                f"force loot {other} {one} {name}",
                f"force loot {one} {luck.choice([*game.state.containers, 'heap'])}",
                f"pay {one} {other} {luck.randrange(300)}",
                f"force wear {one} {name}",
                f"force stow {one} {name}",
            ]
        )
        word = line.split()[0]
        if (word in ("buy", "sell") and name not in prices) or game.dispatcher.send("gm", line).refusal:
            continue
        now, before, accepted = wealth(game), history[-1], accepted + 1
        gained, lost = now - before, before - now
        if word == "buy":
            assert lost == {"credits": prices[name] * count}
            assert ({key[0] for key in gained}, gained.total()) == ({name}, count)
        elif word == "sell":
            assert gained == {"credits": prices[name] * count // 2}
            assert ({key[0] for key in lost}, lost.total()) == ({name}, count)
        else:
            assert now == before, line
        history.append(now)
        undone.clear()
    assert accepted > 30
