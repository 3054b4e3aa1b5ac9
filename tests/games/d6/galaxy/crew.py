"""A freighter and its crew, in port at Tatooine with upkeep on."""

from tests.support import battle, figure


def freighter(seed=1, purse=20000, upkeep="on", **more):
    game = battle(
        figure("mule", "yt-1300", "rebels", name="Mule"),
        figure("ria", "smuggler", "rebels", name="Ria", aboard="mule", station="pilot"),
        figure("dok", "smuggler", "rebels", name="Dok", aboard="mule"),
        map=None,
        options={"upkeep": upkeep, "points": "never"},
        seed=seed,
        **more,
    )
    game.do("locate tatooine", f"purse {purse}")
    return game


def hours(game):
    return game.status()["hours"]


def galaxy(game):
    return game.state.campaign.galaxy
