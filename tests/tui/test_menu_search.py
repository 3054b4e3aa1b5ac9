"""The order of what a menu's search finds."""

from sw_console.present.forms import Item
from sw_console.present.intents import do
from sw_console.tui.widgets.menu import Menu


def test_the_item_that_was_typed_in_full_is_chosen_before_longer_ones():
    labels = ("Brawling parry", "Vehicle blasters", "Brawling", "Bláster")
    for typed, wanted in (("brawling", "Brawling"), ("blaster", "Bláster"), ("brawl", "Brawling parry")):
        menu = Menu("", lambda: [Item(label, "", do("choose", label)) for label in labels])
        menu.add(typed)
        assert menu.chosen.label == wanted
