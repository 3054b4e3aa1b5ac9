"""The options that a scenario or the GM may set. The first choice of each is its default."""

from sw_console.engine.game import Option
from sw_console.i18n.translate import N_

_ON, _OFF = ("on", "off"), ("off", "on")
_BY_ERA = ("off", "by-era", "always")

OPTIONS = {
    "react": Option(
        N_("Whether figures dodge. By default players are asked, and the rest do."),
        ("default", "ask", "auto", "never"),
        title=N_("Dodging"),
    ),
    "wild_one": Option(
        N_("What a 1 on the wild die does."), ("complication", "count", "drop", "ask"), title=N_("A wild 1")
    ),
    "points": Option(
        N_("Spending Character Points. By default players are asked, and the rest spend when it is close."),
        ("default", "ask", "auto", "never"),
        title=N_("Spending points"),
    ),
    "npc_skills": Option(
        N_("Whether players see other sides' skills, the working of NPCs' rolls, and the odds that follow."),
        ("shown", "hidden"),
        title=N_("NPCs' skills"),
    ),
    "passengers": Option(
        N_("Damage to those aboard a craft that is hit: tell the GM, roll it, or ask."),
        ("flag", "roll", "ask"),
        title=N_("Harm to passengers"),
    ),
    "torpedo_shields": Option(
        N_("Shields count against missiles, torpedoes and other solid shot."),
        _ON,
        title=N_("Shields stop missiles"),
    ),
    "scale_defence": Option(
        N_("When its smaller scale makes a target harder to hit: always, or only if it dodges."),
        ("always", "dodging"),
        title=N_("Smaller is harder to hit"),
    ),
    "melee_cover": Option(
        N_("Cover, smoke and poor light count against blows as well as shots."), _OFF, title=N_("Cover in melee")
    ),
    "hold_by": Option(
        N_("What takes a hold after the attack: Strength against Strength, or damage that would stun."),
        ("strength", "damage"),
        title=N_("Taking a hold"),
    ),
    "trades": Option(
        N_("Whether what players buy, sell, pay, give, drop and loot waits for the GM's approval."),
        ("free", "held"),
        title=N_("Players' trades"),
    ),
    "upkeep": Option(
        N_("Whether ships pay for docking, consumables, parts and overhauls, and passengers pay fares."),
        _OFF,
        title=N_("Upkeep"),
    ),
    "offer_items": Option(
        N_("An item that may add to a roll is offered at that roll."), _ON, title=N_("Offer items at rolls")
    ),
    "power_packs": Option(
        N_("Whether reloading a blaster spends a power pack."), ("free", "counted"), title=N_("Power packs")
    ),
    "drawing": Option(
        N_("A weapon must be drawn before it is used, which takes an action."), _OFF, title=N_("Drawing weapons")
    ),
    "from_behind": Option(N_("An attack from a character's rear arc gains 4D."), _OFF, title=N_("Attacks from behind")),
    "fire_rates": Option(
        N_("A weapon fires no more often than its fire rate allows."), _OFF, title=N_("Rates of fire")
    ),
    "fallen_prone": Option(
        N_("Whoever is knocked down counts as a prone target, like one who lay down."),
        _OFF,
        title=N_("The fallen are prone"),
    ),
    "untrained": Option(
        N_("A skill that a character has not learnt is 5 harder."), _OFF, title=N_("Untrained penalty")
    ),
    "random_difficulty": Option(
        N_('A level that is given to "roll" has its number rolled.'), _OFF, title=N_("Random difficulties")
    ),
    "gravity": Option(
        N_("The share of a move that a climb loses and a dive gains."),
        ("none", "quarter", "half"),
        lasts=False,
        title=N_("Gravity in flight"),
    ),
    "era": Option(
        N_("When the campaign is set, which decides what nav computers can do."),
        ("rebellion", "republic", "empire", "new-republic", "first-order"),
        title=N_("The era"),
    ),
    "hyperspace_calls": Option(
        N_("HoloNet and hypertransceiver calls in hyperspace."), _BY_ERA, title=N_("Calls in hyperspace")
    ),
    "atmosphere_jumps": Option(N_("Jumps from or into an atmosphere."), _OFF, title=N_("Jumps in an atmosphere")),
    "jump_era": Option(N_("A jump in an atmosphere needs the right era."), _ON, title=N_("Such jumps need the era")),
    "jump_scale": Option(
        N_("A jump in an atmosphere is for starfighter scale only."), _ON, title=N_("Such jumps need a starfighter")
    ),
    "jump_cutout": Option(
        N_("A jump in an atmosphere needs the cut-out disabled."), _ON, title=N_("Such jumps need no cut-out")
    ),
    "hyperspace_ramming": Option(N_("Ramming a fleet in hyperspace."), _BY_ERA, title=N_("Ramming in hyperspace")),
}
