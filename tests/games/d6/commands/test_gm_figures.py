"""The GM adds, copies, places, removes, changes, equips and hurts figures."""

import pytest

from sw_console.games.d6.commands.gm import set_keys
from sw_console.games.d6.game import D6
from tests.support import SURFACE, battle, figure


def street(*more, **others):
    rebels = [figure(id, "human", "rebels", (x, 10)) for x, id in enumerate(("ann", "bob", "cal"))]
    return battle(*rebels, figure("guard", "stormtrooper", "empire", (0, 0), "S"), *more, map=SURFACE, **others)


def hangar():
    ship = figure("ship", "millennium-falcon", "rebels", (30, 30))
    return street(ship, figure("han", "hero-pilot", "rebels", aboard="ship", station="pilot"), rounds=False)


def turns(game):
    """Everybody passes, to the end of the round."""
    taken = []
    while game.state.phase == "actions":
        taken.append(game.state.turn)
        game.do("next")
    return taken


def test_add_spreads_several_figures_over_free_squares_on_one_side_of_a_wall():
    game = street()
    game.do("paint wall 21,0 21,59")
    ids = game.do("add stormtrooper empire 20,20 W count=6 squad=patrol")["ids"]
    assert ids == [f"stormtrooper{number}" for number in range(1, 7)]
    added = game.state.squads["patrol"]
    assert added[0].at == (20, 20)
    assert len({each.at for each in added}) == 6
    assert all(each.at.x <= 20 and each.facing == "W" for each in added)


def test_add_keeps_long_hulls_apart_whichever_way_they_face():
    game = battle(figure("x", "x-wing", "rebels", (0, 0)))
    for facing in "NE":
        first, second = game.do(f"add cr90 rebels 30,30 {facing} count=2")["ids"]
        assert game.do(f"range {first} {second}")["range"] > 0
        game.do("undo")


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("add stormtroper empire 5,5", "unknown", "stormtrooper"),
        ("add human empyre 5,5", "illegal", "empire"),
        ("add human empire", "syntax", "square"),
        ("add human empire 60,5", "illegal", "off the map"),
        ("add human empire 5,5 id=guard", "illegal", "already"),
        ("add human empire 5,5 id=rebels", "illegal", "already"),
        ("add human empire 5,5 id=gm", "syntax", "another meaning"),
        ("add human empire 5,5 count=101", "syntax", "1 to 100"),
        ("add human rebels aboard=ship station=pilot", "illegal", "han is at the pilot station"),
        ("add human rebels 5,5 aboard=ship", "syntax", "no square"),
        ("force add human rebels aboard=ann", "illegal", "no craft"),
        ("force add human guard 5,5", "illegal", "share a name"),
        ("squad ann bob", "illegal", "share a name"),
        ("squad mixed ann guard", "illegal", "one side"),
        ("squad nobody", "unknown", "no squad"),
        ("give ship vibroblade", "illegal", "for a character"),
        ("give ann spoon", "unknown", "nothing called"),
        ("take ann bowcaster", "unknown", "bowcaster"),
        ("set ann speed warp", "syntax", "speed"),
        ("set ann blastr 5D", "unknown", "blaster"),
        ("set ann blaster 99999D", "syntax", "100 dice"),
        ("set ann condition heavy", "syntax", "wounded"),
        ("set ann gear.first rope", "syntax", "set whole"),
        ("set ann force-points 6", "illegal", "§3"),
    ],
)
def test_a_refusal_says_what_is_wrong(line, kind, words):
    assert words in hangar().refused(line, kind)


def test_force_makes_a_new_side():
    game = street()
    game.do("force add human hutts 5,5")
    assert game.state.sides == ("rebels", "empire", "hutts")


@pytest.mark.parametrize(
    "line",
    [
        *("add human rebels 5,5", "copy ann", "place ann 5,5", "remove ann", "set ann speed high", "rename ann Anne"),
        *("squad a ann", "hide ann", "reveal ann", "give ann vibroblade", "take ann pistol", "damage ann 1D"),
        *("fall ann 5", "secret 3D", "modify ann +1D", "difficulty ann 5", "condition ann brave", "map fog on"),
        *("combine ann easy bob", "paint wall 5,5", "rule difficulty.easy 9"),
    ],
)
def test_each_of_the_gms_commands_is_the_gms_alone_and_undoes_whole(line):
    game = street(rounds=False)
    before = game.table.campaign
    game.refused(line, "forbidden", seat="rebels")
    game.do(line)
    after = game.table.campaign
    game.do("undo")
    assert game.table.campaign == before
    game.do("redo")
    assert game.table.campaign == after


def test_a_copy_keeps_the_facing_the_wounds_and_the_sheet():
    game = street()
    game.do("set guard facing E", "set guard condition wounded", "set guard blaster 7D")
    (id,) = game.do("copy guard")["ids"]
    assert (id, game.status(id)["facing"], game.status(id)["condition"]) == ("guard1", "E", "wounded")
    assert game.do(f"range guard {id}")["range"] == 1
    assert game.do(f"sheet {id}") == game.do("sheet guard")


def test_a_copy_of_one_aboard_is_a_passenger_unless_it_is_given_a_square():
    game = hangar()
    game.do("copy han", "copy han 5,5", "set guard fate escaped", "copy guard 7,7")
    assert (game.status("han1")["aboard"], game.status("han1")["station"]) == ("ship", "passenger")
    assert (game.status("han2")["aboard"], game.status("han2")["at"]) == (None, [5, 5])
    assert game.status("guard1")["fate"] is None


def test_place_brings_back_one_who_left_but_frees_no_prisoner():
    game = hangar()
    game.do("set ann fate escaped", "set guard fate surrendered", "place ann 5,5 S", "place guard 6,6", "place han 7,7")
    assert [game.status("ann")[key] for key in ("fate", "at", "facing")] == [None, [5, 5], "S"]
    assert game.status("guard")["fate"] == "surrendered"
    assert (game.status("han")["aboard"], game.status("han")["at"]) == (None, [7, 7])


def test_removing_a_craft_removes_those_aboard_once_and_a_holder_lets_go():
    game = hangar()
    game.do("squad crew ship han")
    game.do("remove crew")
    assert game.text.splitlines() == ["The GM removes ship.", "The GM removes han."]
    game.do("place guard 0,9", "set guard strength 40D", "dice =30", "grapple guard ann")
    assert game.status("ann")["held"] == "guard"
    game.do("remove guard")
    assert game.status("ann")["held"] is None


@pytest.mark.parametrize(("gone", "rest"), [("ann", "bob cal guard"), ("bob", "cal guard"), ("cal", "bob guard")])
def test_removing_a_figure_skips_nobody(gone, rest):
    game = street()
    game.do("initiative rebels", "next", f"remove {gone}")
    assert turns(game) == rest.split()


def test_an_arrival_acts_once_and_nobody_loses_or_repeats_a_turn():
    game = street()
    game.do("initiative rebels", "next", "add hero-pilot rebels 5,5 id=quick", "copy guard")
    assert turns(game) == ["bob", "quick", "cal", "guard", "guard1"]
    game.do("add human empire 6,6 id=late")
    assert turns(game) == ["late"]


def test_changing_sides_in_a_round_gives_no_second_turn():
    game = street()
    game.do("initiative rebels", "next", "set ann side empire")
    assert turns(game) == ["bob", "cal", "guard"]


@pytest.mark.parametrize("change", ["condition dead", "condition incapacitated", "fate surrendered"])
def test_a_figure_put_out_of_the_fight_on_its_turn_is_passed_over(change):
    game = street()
    game.do("initiative rebels", f"set ann {change}")
    assert turns(game) == ["bob", "cal", "guard"]


def test_the_round_goes_on_when_the_initiatives_winner_is_removed():
    game = street(figure("jabba", "human", "hutts", (9, 9)))
    game.do("dice =9 =20 =5", "initiative", "remove guard", "next")
    assert turns(game) == ["ann", "bob", "cal", "jabba"]


SETTABLE = {
    "credits": ("70", 70),
    "name": ("Anne", "Anne"),
    "at": ("4,7", [4, 7]),
    "side": ("empire", "empire"),
    "facing": ("west", "W"),
    "speed": ("high", "high"),
    "size": ("2x3", [2, 3]),
    "condition": ("wounded twice", "wounded-twice"),
    "altitude": ("2.5", 2.5),
    "aboard": ("ship", "ship"),
    "hidden": ("yes", True),
    "mode": ("passive", "passive"),
    "fate": ("captured", "captured"),
    "held": ("none", None),
    "declared": ("3", 3),
    "spent": ("1", 1),
    "reactions": ("2", 2),
    "moved": ("yes", True),
    "ammo": ("7", {"blaster pistol": 7}),
    "character_points": ("9", 9),
    "force_points": ("2", 2),
    "dark_side_points": ("2", 2),
    "fallen": ("yes", True),
    "powers": ("telekinesis, Force push", ["force-push", "telekinesis"]),
    "powers_due": ("control", ["control"]),
    "species": ("wookiee", "wookiee"),
}
OTHER_WAYS = {
    "id": '"rename"',
    "template": '"add"',
    "effects": '"condition"',
    "shield_arcs": "shield_arcs.front",
    "station": '"aboard"',
    "up": '"power"',
}


def test_every_key_of_status_is_settable_or_refused_with_the_way_to_do_it():
    game = street(figure("ship", "yt-1300", "rebels", (30, 30)))
    assert set(game.status("ann")) == {*SETTABLE, *OTHER_WAYS}
    for key, (text, value) in SETTABLE.items():
        assert game.do(f"set ann {key} {text}", "status ann")[key] == value
        game.do("undo")
    for key, way in OTHER_WAYS.items():
        assert way in game.refused(f"set ann {key} pilot")


def test_what_status_takes_from_the_craft_is_set_on_the_craft():
    game = hangar()
    for change in ("at 1,1", "facing E", "speed high", "altitude 3"):
        assert f'"set ship {change.split()[0]}"' in game.refused(f"set han {change}")
    assert '"place"' in game.refused("set han aboard none")
    assert '"grapple"' in game.refused("set ann held guard")
    assert game.do("set han station gunner", "status han")["station"] == "gunner"
    game.do("set ship shield_arcs.front 1D", "set ship shield_arcs.rear none", "set ship shield_arcs.left 2D")
    assert game.status("ship")["shield_arcs"] == {"front": "1D", "left": "2D"}


def test_setting_the_actions_gives_a_figure_its_turn_back():
    game = street()
    game.do("initiative rebels", "act ann waves", "set ann declared 2")
    assert turns(game) == ["bob", "cal", "guard", "ann"]


def test_set_reaches_every_part_of_a_sheet():
    game = hangar()
    game.do("set han space transports 8D", "set han strength 4D+1", "set han blaster: hold-out 6D")
    game.do("set han credits -500", "set han character-points +2", "set han gear rope, comlink", "set han notes Owes")
    game.do("set han armor.energy 1D", "set han weapons.heavy.damage 6D", "set han skills.con none")
    sheet = game.do("sheet han")
    assert (sheet["skills"]["space transports"], sheet["skills"]["blaster: hold out"]) == ("8D", "6D")
    assert (sheet["attributes"]["strength"], sheet["credits"], sheet["character_points"]) == ("4D+1", 1500, 7)
    assert (sheet["gear"], sheet["notes"], sheet["armor"]["energy"]) == (["rope", "comlink"], "Owes", "1D")
    assert sheet["weapons"][0]["damage"] == "6D"
    assert "con" not in sheet["skills"]


@pytest.mark.parametrize("id", ["ann", "ship", "han"])
def test_any_value_for_any_key_is_refused_or_leaves_a_sound_position(id):
    game = hangar()
    keys = [key for key in set_keys.settable_keys(game.state, game.state.figures[id]) if "-" not in key][:70]
    keys += ["harm.moves", "harm.badly.x", "harm.offline.x", "sensors.scan", "armor.x", "weapons.a.blast.0", "at.x"]
    for key in keys:
        for text in ("none", "0", "-1", "2D", "starship"):
            if not game.dispatcher.send("gm", f"set {id} {key} {text}").refusal:
                assert list(D6().faults(game.state)) == [], f"{key} {text}"
                game.do(f"status {id}", f"sheet {id}", "undo")


def test_a_squad_or_a_side_is_changed_as_one_and_a_deserter_leaves_the_squad():
    game = street()
    game.do("squad scouts ann bob", "set scouts dodge 5D", "set rebels react never", "hide scouts")
    assert [each.react for each in game.state.everyone] == ["never", "never", "never", None]
    assert game.view("empire").roster == ("cal", "guard")
    assert "one side" in game.refused("set guard squad scouts")
    game.do("reveal scouts", "set bob side empire")
    assert [each.id for each in game.state.squads["scouts"]] == ["ann"]
    assert game.do("sheet bob", seat="empire")["skills"] == {"dodge": "5D"}
    game.do("squad scouts")
    assert game.state.squads == {}


def test_a_new_name_serves_as_an_id_and_the_id_stays():
    game = street()
    game.do("rename guard TK 421")
    assert game.do("range ann tk-421")["range"] == 10
    assert game.status("guard")["name"] == "TK 421"
    game.do("rename ann TK 421")
    assert "ann, guard" in game.refused("hide tk-421", "ambiguous")


def test_a_weapon_that_is_given_is_loaded_and_first_and_can_be_taken():
    game = street(rounds=False)
    game.do("give ann heavy blaster pistol", "set ann ammo.heavy 1", "give ann heavy-blaster-pistol")
    assert list(game.status("ann")["ammo"].items()) == [("heavy blaster pistol", 25), ("blaster pistol", 100)]
    game.do("take ann heavy")
    assert list(game.status("ann")["ammo"]) == ["blaster pistol"]


def test_damage_is_rolled_against_armor_of_its_kind_and_at_any_scale():
    game = street()
    game.do("dice =14 =10", "damage guard 4D")
    assert "against 4D" in game.text
    assert game.status("guard")["condition"] == "wounded"
    game.do("undo", "dice clear", "dice =1 =10", "damage guard 4D energy scale=speeder")
    assert "6D (energy 4D, scale +2D)" in game.text
    assert "against 3D" in game.text
    game.do("dice =40 =1", "damage ann 4D stun")
    assert game.status("ann")["condition"] == "stunned"


@pytest.mark.parametrize(
    ("metres", "dice"),
    [(3, 2), (6, 2), (7, 3), (12, 3), (13, 4), (18, 4), (19, 5), (30, 5), (31, 7), (50, 7), (51, 9)],
)
def test_section_9_the_damage_of_a_fall(metres, dice):
    game = street()
    game.do("dice =1 =9", f"fall ann {metres}")
    assert f"Damage to ann: {dice}D (fall)" in game.text


def test_a_short_fall_does_no_harm():
    game = street()
    game.do("set ann altitude 5", "fall ann 2")
    assert game.text.endswith("ann falls 2 m.")
    assert game.status("ann")["altitude"] == 3


def test_the_library_is_searched_by_words_and_has_a_scenarios_own_templates():
    game = street(templates={"skip-tracer": {"like": "human", "title": "Skip tracer"}})
    assert game.do("library tie")["templates"] == ["tie-fighter", "tie-interceptor", "tie-bomber", "tie-fighter-pilot"]
    assert game.do("library heavy pistol") == {"templates": [], "weapons": ["heavy-blaster-pistol"]}
    assert len(game.do("library hero:")["templates"]) == 4
    assert game.do("library tracer")["templates"] == ["skip-tracer"]
    assert game.do("library tracer", seat="ann")["templates"] == []
    assert game.do("add skip-tracer empire 5,5")["ids"] == ["skip-tracer"]
