"""Sensors and searching: D23, D24, §18. The Falcon has 30/1D, 60/2D, 75/3D and 4/4D; its crew rolls 4D."""

import pytest

from tests.support import SKY, SPACE, SURFACE, battle, figure

WIDE = SPACE | {"width": 200, "height": 200}
FALCON = figure("falcon", "millennium-falcon", "rebels", (100, 100))


def lurker(at=(100, 90), template="tie-fighter", id="tie", **more):
    return figure(id, template, "empire", at, hidden=True, **more)


def hunt(*others, map=WIDE, **more):
    return battle(FALCON, *others, map=map, rounds=False, gm_sides=["empire"], **more)


def found(game, total, how="scan", who="falcon"):
    """What one roll makes of the only hidden figure. The roll is then taken back."""
    data = game.do(f"dice ={total}", f"scan {who} {how}")
    game.do("undo", "undo")
    return "identified" if data["identified"] else "detected" if data["detected"] else "nothing"


def needs(game, detect, identify, how="scan"):
    totals = (detect - 1, detect, identify - 1, identify)
    return [found(game, total, how) for total in totals] == ["nothing", "detected", "detected", "identified"]


@pytest.mark.parametrize(
    ("how", "pool", "detect", "identify"),
    [("passive", "5D", 13, 25), ("scan", "6D", 8, 13), ("search", "7D", 8, 18), ("focus 100,90", "8D", 3, 8)],
)
def test_D23_each_mode_has_its_dice_and_two_difficulties(how, pool, detect, identify):
    game = hunt(lurker())
    assert game.do(f"plan scan falcon {how}")["pool"] == pool
    assert needs(game, detect, identify, how)


@pytest.mark.parametrize(
    ("how", "within", "beyond"),
    [
        ("passive", (100, 130), (100, 131)),
        ("scan", (40, 100), (39, 100)),
        ("scan", (140, 140), (141, 140)),
        ("search", (100, 25), (100, 24)),
        ("search", (109, 90), (111, 90)),
        ("search rear", (100, 110), (100, 90)),
        ("search left", (90, 100), (110, 100)),
        ("focus 100,50", (104, 50), (105, 50)),
        ("focus 100,25", (100, 21), (100, 20)),
        ("focus 100,99", (100, 97), (100, 102)),
    ],
)
def test_D23_what_each_mode_covers(how, within, beyond):
    game = hunt(lurker(within, id="in"), lurker(beyond, id="out"))
    assert game.do("dice =99", f"scan falcon {how}")["detected"] == ["in"]


def test_D23_a_diagonal_is_five_harder_and_never_identifies():
    game = hunt(lurker((110, 90)))
    assert [found(game, total, "search") for total in (12, 13, 99)] == ["nothing", "detected", "detected"]
    assert found(game, 13, "scan") == "identified"


def test_D23_a_focus_is_placed_ahead_and_within_search_range():
    game = hunt(lurker())
    assert "search range of 75" in game.refused("scan falcon focus 100,24")
    assert "front arc" in game.refused("scan falcon focus 100,110")
    assert "point" in game.refused("scan falcon focus", "syntax")


@pytest.mark.parametrize(
    ("more", "detect", "identify"),
    [
        ({"mode": "passive"}, 13, 18),
        ({"mode": "silent"}, 23, 28),
        ({"decoy": True}, 8, 18),
        ({"concealment": 10}, 18, 23),
        ({"jamming": True, "concealment": 10}, 8, 33),
        ({"template": "cr90", "concealment": 20}, 18, 23),
    ],
)
def test_D24_what_a_target_adds_to_the_difficulty(more, detect, identify):
    assert needs(hunt(lurker(**more)), detect, identify)


def test_D24_slave_1_hides_in_debris_and_runs_silent():
    game = hunt(lurker((100, 105), "slave-1", mode="silent"))
    game.do("paint debris 100,105")
    assert needs(game, 8 + 20 + 15, 13 + 20 + 15)


def test_D24_a_planet_between_adds_ten():
    game = hunt(lurker())
    game.do("paint planet 98,94 102,96")
    assert needs(game, 18, 23)


def test_D24_a_contact_is_a_mark_near_the_ship_and_no_more():
    game = hunt(lurker(name="Black Two"))
    game.do("dice =8")
    assert game.do("scan falcon scan", seat="rebels")["detected"] == ["contact-1"]
    assert "Black Two" not in game.text
    status = game.status("contact-1", seat="rebels")
    assert max(abs(status["at"][0] - 100), abs(status["at"][1] - 90)) <= status["within"] == 1
    assert (status["facing"], status["size"], status["condition"]) == (None, None, None)
    assert "Identify it first" in game.refused("fire falcon contact-1", seat="rebels")
    game.refused("status tie", "unknown", seat="rebels")


def test_D24_a_contact_stays_where_it_was_until_a_roll_renews_or_wipes_it():
    game = hunt(lurker())
    game.do("dice =8", "scan falcon scan")
    mark = game.view("rebels").figures["contact-1"].at
    game.do("place tie 120,100", "dice =1", "scan falcon search rear")
    assert game.view("rebels").figures["contact-1"].at == mark
    game.do("dice =8", "scan falcon scan")
    assert game.view("rebels").roster == ("falcon", "contact-1")
    assert game.view("rebels").figures["contact-1"].at.x >= 119
    game.do("dice =7", "scan falcon scan")
    assert game.view("rebels").roster == ("falcon", "contact-1")
    game.do("place tie 100,90", "dice =7", "scan falcon scan")
    assert game.view("rebels").roster == ("falcon",)


def test_D24_an_identified_ship_is_placed_for_that_side_alone_until_it_hides_again():
    game = hunt(lurker(), figure("pirate", "yt-1300", "pirates", (5, 5)))
    game.do("dice =8 =13", "scan falcon scan", "scan falcon scan")
    assert game.view("rebels").roster == ("falcon", "tie", "pirate")
    assert game.status("tie", seat="rebels")["at"] == [100, 90]
    assert game.view("pirates").roster == game.view("table").roster == ("falcon", "pirate")
    game.do("hide tie")
    assert game.view("rebels").roster == ("falcon", "pirate")


def test_contacts_are_numbered_with_no_gap_and_for_each_side_apart():
    pirate = figure("pirate", "yt-1300", "pirates", (100, 80))
    game = hunt(lurker((100, 85), id="a", concealment=50), lurker((100, 91), id="b"), lurker(id="c"), pirate)
    game.do("dice =8 =8", "scan pirate scan")
    assert game.do("scan falcon scan", seat="falcon")["detected"] == ["contact-1", "contact-2"]
    assert game.view("table").roster == ("falcon", "pirate")


def test_D18_a_formation_is_one_contact_which_follows_it():
    game = hunt(*(lurker(id=id, formation="wedge") for id in ("a", "b", "c")))
    game.do("dice =8 =8")
    assert game.do("scan falcon scan", seat="rebels")["detected"] == ["contact-1"]
    game.do("set empire at 100,110")
    assert game.do("scan falcon search rear", seat="rebels")["detected"] == ["contact-1"]
    assert game.view("rebels").figures["contact-1"].at.y >= 109


def test_D24_beating_the_difficulty_by_ten_reads_the_transponder():
    game = hunt(lurker())
    game.do("dice =22", "scan falcon scan")
    assert "transponder" not in game.text
    game.do("dice =23", "scan falcon scan")
    assert "transponder reads: Empire" in game.text


def test_D23_sensors_roll_once_a_round_for_an_action():
    game = battle(FALCON, lurker(), map=WIDE)
    game.do("initiative rebels", "declare falcon 2", "dice =1", "scan falcon scan")
    assert game.status("falcon")["spent"] == 1
    while game.status()["turn"] != "falcon" or not game.state.figures["falcon"].doings.passes:
        game.do("next")
    assert "one roll a round" in game.refused("scan falcon search")


def test_D24_running_silent_needs_no_roll_and_any_scan_ends_it():
    game = hunt(lurker())
    assert game.do("scan falcon silent") == {"detected": [], "identified": []}
    assert game.status("falcon")["mode"] == "silent"
    assert game.status("falcon", seat="empire")["mode"] == "scan"
    game.do("scan falcon passive")
    assert game.status("falcon")["mode"] == "passive"


def test_D5_sensors_count_altitude():
    """An X-wing's passive sensors reach 25 units, or 2,500 m. 2,000 m and half of 1,000 m make 2,500."""
    ships = [lurker((0, 40), id="low", altitude=1000), lurker((0, 40), id="high", altitude=1002)]
    game = battle(figure("x", "x-wing", "rebels", (0, 0)), *ships, map=SKY, rounds=False)
    assert game.do("dice =99", "scan x passive")["detected"] == ["low"]


def test_D23_with_no_map_every_mode_covers_everything():
    game = battle(figure("falcon", "millennium-falcon", "rebels"), lurker(None), map=None)
    assert [found(game, 99, how) for how in ("scan", "search", "focus")] == ["identified"] * 3


def test_the_gms_own_difficulty_serves_a_scan_once():
    game = hunt(lurker())
    game.do("difficulty falcon 20")
    assert needs(game, 20, 25)
    game.do("dice =1", "scan falcon scan")
    assert needs(game, 8, 13)


def alley(*others):
    return battle(figure("han", "human", "rebels", (10, 10)), *others, map=SURFACE, rounds=False)


@pytest.mark.parametrize(
    ("at", "more", "needed"), [((10, 5), {}, 9), ((10, 15), {}, 19), ((10, 5), {"concealment": 4}, 13)]
)
def test_D3_search_meets_sneak_and_is_harder_outside_the_front_arc(at, more, needed):
    game = alley(lurker(at, "human", id="spy", **more))
    assert game.do(f"dice ={needed - 1} =9", "search han")["identified"] == []
    assert game.do(f"dice ={needed} =9", "search han")["identified"] == ["spy"]
    assert "spy" in game.view("han").figures


def test_D24_search_sees_through_no_wall_and_tells_nothing_of_a_sneak():
    game = alley(lurker((10, 5), "human", id="spy"), lurker((13, 8), "human", id="other", concealment=500))
    game.do("paint wall 9,7 11,7", "dice =99")
    assert game.do("search han", seat="han")["identified"] == []
    assert [event.type for event in game.events] == ["searched", "nothing-found"]


def test_D24_in_space_search_finds_a_stowaway_and_never_a_ship():
    han = figure("han", "human", "rebels", aboard="falcon")
    game = hunt(han, lurker(None, "human", id="spy", aboard="falcon"), lurker())
    assert game.do("dice =99 =9", "search han")["identified"] == ["spy"]


def test_D23_a_character_has_no_sensors():
    assert '"search"' in alley().refused("scan han scan")


def test_D24_a_hider_who_cannot_sneak_keeps_only_their_concealment():
    game = alley(lurker((10, 5), "human", id="spy", concealment=12, condition="incapacitated"))
    assert game.do("dice =11", "search han")["identified"] == []
    assert game.do("dice =12", "search han")["identified"] == ["spy"]
