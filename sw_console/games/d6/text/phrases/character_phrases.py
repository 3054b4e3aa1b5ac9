"""The phrases for species, droids, true names and notes on figures. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "masked": N_('GM: {who} is really {name}.[[ Players can still read "{giveaway}", which gives it away.]]'),
    "mask-forgotten": N_("GM: {who} has no other name."),
    "unmasked": N_("{who} turns out to be {name}."),
    "figure-noted": N_("A private note on {who}: {text}"),
    "figure-note-erased": N_("Note {number} on {who} is erased."),
    "enraged": N_("{who} flies into a rage: {dice} to damage in a brawl, and {penalty} to all but Strength."),
    "calmed": N_("{who} calms down."),
    "force-point-in-rage": N_('GM: a Force Point in a rage nearly always earns {who} "award {id} dark=1" (p308).'),
    "second-try": N_("{who} falls short, with {roll} against {against}, but their species gets a second try."),
    "ask-ability": N_("{who} is about to roll {skill}. Does {ability} count, for {dice}?[[ {description}]]"),
    "ability-on": N_("{ability} counts for {who} from now on: {dice}."),
    "ability-off": N_("{ability} no longer counts for {who}."),
    "recruited": N_("{who} comes from a character file."),
    "droid-billed": N_("The bill for {who}: {cost}% of {price:credits} is {amount:credits} credits."),
    "droid-unpriced": N_("{who} has no list price, so the GM names the sum."),
    "droid-serviced": N_("A service center repairs {who}, for {cost}% of its price."),
}


def ability_words(species: str, ability: str) -> dict[str, str | None]:
    """Return an ability's name and description in the reader's language, if the book has it."""
    from sw_console.games.d6.compendium.catalog import BOOK

    abilities = getattr(BOOK.find("species", species), "abilities", ())
    found = next((each for each in abilities if each.name == ability), None)
    return {"ability": found.shown_name, "description": found.shown_text or None} if found else {}
