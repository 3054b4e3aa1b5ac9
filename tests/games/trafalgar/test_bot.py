"""The bot's seamanship at the default level."""

from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship


def its_part(game, phase):
    game.until(phase)
    while (game.state.phase, game.state.acting) == (phase, "british"):
        game.do("auto")
    return game


def test_it_crosses_the_stern_of_a_ship_that_has_moved():
    game = its_part(Battle(mars((10, 12), "NE"), pluton((13, 8))), "move")
    assert game.do("plan fire mars pluton")["rake"] == "stern"


def test_it_gets_out_of_the_wind_and_beats_up_to_an_enemy():
    game = Battle(mars((30, 30), "W"), pluton((18, 30), anchored=True), tables={"wind": {"every": 99}})
    for _ in range(20):
        its_part(game, "move").close()
    assert game.do("range mars pluton")["range"] <= 4


def test_it_fights_fires_and_pumps():
    game = Battle(mars(), ship("ajax", "british", (20, 20), hull=5), FAR)
    game.do("set mars fires 2")
    its_part(game, "crew")
    assert (game["mars"]["posts"]["fires"], game["ajax"]["posts"]["pumps"]) == (2, 2)


def test_it_grapples_and_boards_only_when_it_is_the_stronger():
    assert not its_part(Battle(mars(), pluton((11, 10))), "crew").state.ships["mars"].orders.grapple
    game = its_part(Battle(mars(), pluton((11, 10), rate="frigate")), "crew").close("1")
    assert its_part(game, "crew").state.ships["mars"].orders.board == "pluton"
