"""The Say No question, passing for a round, a card that is taken, and the board's keys and names."""

import json

from sw_console.games.monopoly.present.board import describe_board
from sw_console.present.board.board_rows import share_row
from tests.games.monopoly.match import duel
from tests.present.remote import Remote
from tests.screen import in_loop


def shown(screen):
    return " ".join(
        "".join(span.text for span in line).strip()
        for page in screen.presenter._ledger_pages(60, 8)
        for line in page.lines
    )


def words(game):
    """Return the word of each Force card, by its effect."""
    return {force.effect.name: word for word, force in game.state.box.force.items()}


@in_loop
async def test_m50_the_question_shows_the_hand_to_its_owner_who_can_pass_for_the_round():
    cards = words(duel())
    game = duel(luke={"hand": [cards["TAKE_CASH"]] * 2}, vader={"hand": [cards["LEAVE_JAIL"]]})
    game.do(f"play luke {cards['TAKE_CASH']}")
    vader = Remote(game, "vader")
    assert "You have no Say No. You hold: Get Out of Jail." in shown(vader)
    assert "Get Out" not in json.dumps(Remote(game, "luke").models["panes"])
    await vader.press("N")
    game.do(f"play luke {cards['TAKE_CASH']}")
    assert (game.phase, game["vader"]["cash"]) == ("roll", 1300)
    game.land(10), game.land(10)
    assert game.state.players["vader"].waives != game.state.round


def test_a_player_is_told_which_card_was_taken_until_their_turn_ends():
    cards = words(duel())
    game = duel(luke={"hand": [cards["TAKE_CARD"]]}, vader={"hand": [cards["LEAVE_JAIL"]]})
    game.do(f"play luke {cards['TAKE_CARD']}", "pass")
    assert "The card taken from Vader is Get Out of Jail." in game.text
    assert "Luke took Get Out of Jail from Vader." in shown(Remote(game, "vader"))
    assert not game.view("table").lost_cards
    game.land(10), game.land(10)
    assert "took" not in shown(Remote(game, "vader"))


def test_an_action_has_one_key():
    game = duel()
    for lines in (("say hello",), ("dice 1 2", "roll"), ("auction",)):
        game.do(*lines)
        keys = Remote(game, game.turn).presenter.keys()
        assert [key.keys for key in keys if " " in key.keys] in ([], ["+ ="])


def test_no_planet_of_the_bottom_row_is_cut_in_five_cells_a_space():
    spaces = describe_board(duel().state).spaces[29:20:-1]
    slots = share_row(spaces, 5)
    assert slots[-1].x + slots[-1].width == 9 * 6 - 1
    assert "".join(slot.shared_name for slot in slots).split() == ["Kashyyyk", "Kamino"]
    assert (slots[0].width, slots[-1].width) == (len("Kashyyyk"), len("Kamino"))
