"""The phrases of play, gathered from their modules."""

from sw_console.games.d6.text import map_features
from sw_console.games.d6.text.phrases import (
    builder_phrases,
    character_phrases,
    combat_phrases,
    damage_phrases,
    fight_phrases,
    force_phrases,
    galaxy_phrases,
    gear_phrases,
    gm_phrases,
    roll_phrases,
    round_phrases,
    sight_phrases,
    skill_phrases,
)

PHRASES_OF_PLAY = {
    **round_phrases.PHRASES,
    **roll_phrases.PHRASES,
    **sight_phrases.PHRASES,
    **skill_phrases.PHRASES,
    **gm_phrases.PHRASES,
    **builder_phrases.PHRASES,
    **gear_phrases.PHRASES,
    **galaxy_phrases.PHRASES,
    **map_features.PHRASES,
    **combat_phrases.PHRASES,
    **fight_phrases.PHRASES,
    **force_phrases.PHRASES,
    **damage_phrases.PHRASES,
    **character_phrases.PHRASES,
}
