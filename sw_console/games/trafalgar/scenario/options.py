"""The other readings of the rules, which a scenario or the host may choose. The first choice is our ruling."""

from sw_console.engine.game import Option
from sw_console.i18n.translate import N_

OPTIONS = {
    "wins_ties": Option(
        N_("The side that wins a tie for the initiative (T5)."), (), lasts=False, title=N_("Who wins ties")
    ),
    "less_a_die": Option(
        N_("Range, towing and empty decks cost dice, or pips on each die (T3)."),
        ("dice", "pips"),
        title=N_("Gunnery penalties"),
    ),
    "wind_table": Option(
        N_("The table of directions is a track, a compass rose, or a look-up (T8)."),
        ("track", "compass", "look-up"),
        title=N_("Wind shifts"),
    ),
    "range_costs": Option(
        N_("Range costs its band's dice, or a die for each square (T13)."),
        ("band", "distance"),
        title=N_("Cost of range"),
    ),
    "four_plus": Option(
        N_("Hitting on 4+ needs veterans or point-blank range, or both (T15)."),
        ("either", "both"),
        title=N_("Hitting on 4+"),
    ),
    "five": Option(N_("What a 5 on a hit's second roll does (T16)."), ("hull", "nothing"), title=N_("A 5 for damage")),
    "range_pips": Option(
        N_("Range takes pips from friendly fire alone, or from all fire (T18)."),
        ("friendly", "all"),
        title=N_("Pips lost to range"),
    ),
    "stern_rake": Option(
        N_("It doubles the damage as well as the dice, or instead (T20)."),
        ("as-well", "instead"),
        title=N_("Raking the stern"),
    ),
    "veterans_sail": Option(
        N_("Veterans add 1 after the point of sail is applied, or before (T26)."),
        ("after", "before"),
        title=N_("Veterans' sailing bonus"),
    ),
    "turns": Option(
        N_("A ship turns as often as it advances between, or once a phase (T29)."),
        ("alternate", "once"),
        title=N_("Turning"),
    ),
    "drift": Option(
        N_("The winds in which a ship that has not moved drifts (T31)."),
        ("strong", "breeze-and-strong", "light-and-strong", "all"),
        title=N_("Winds that cause drift"),
    ),
    "drifters_swing": Option(
        N_("Which way a drifting ship swings (T33)."), ("downwind", "upwind"), title=N_("Swinging adrift")
    ),
    "restart": Option(
        N_("The marker and the restart are one penalty, or two (T34)."),
        ("once", "stacks"),
        title=N_("Getting under way again"),
    ),
    "head_to_wind": Option(
        N_("A ship only pivots out of the wind, or may also tack through it (T35)."),
        ("pivot", "tack"),
        title=N_("Head to wind"),
    ),
    "jobs": Option(
        N_("A crew does one job, or also fires and defends whatever its post (T42)."),
        ("one", "any"),
        title=N_("Jobs for a crew"),
    ),
    "tasks": Option(
        N_("A ship does any number of tiring tasks in a turn, or one (T44)."),
        ("any", "one"),
        title=N_("Tiring tasks a turn"),
    ),
    "fatigue": Option(
        N_("A task costs one fatigue; or one for each crew at it; or firing and any reload cost one too (T45)."),
        ("each-task", "each-crew", "everything"),
        title=N_("What tires a crew"),
    ),
    "exhausted_reload": Option(
        N_("An exhausted ship still reloads one side (T46)."), ("yes", "no"), title=N_("Reloading when exhausted")
    ),
    "boarding": Option(
        N_("Taking a ship needs two wins, or one (T56)."), ("two-stages", "one-stage"), title=N_("Taking a ship")
    ),
    "defence_gains": Option(
        N_("A defender who wins gains the attacker's deck, or only keeps its own (T58)."),
        ("attackers-deck", "own-deck"),
        title=N_("A defender's gain"),
    ),
    "hot_shot": Option(
        N_("On 1-2 hot shot is loaded, or starts the fire (T65)."),
        ("low-loads", "low-burns"),
        title=N_("Loading hot shot"),
    ),
    "double_shot": Option(
        N_("Its criticals tire the target; or they are doubled, and it tires the firer (T69)."),
        ("tires", "criticals"),
        title=N_("Effect of double shot"),
    ),
    "chain_and_grape": Option(
        N_("Their ordinary hits do hull damage, or nothing (T71)."),
        ("hull", "nothing"),
        title=N_("Chain and grape on hulls"),
    ),
}
