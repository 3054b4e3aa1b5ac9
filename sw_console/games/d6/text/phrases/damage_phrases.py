"""The phrases for damage, healing, learning and hyperspace. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    # Damage
    "damage": N_("Damage to {who}: {roll} against {resistance}. Margin {margin}: {result}."),
    "dropped": N_("{who} falls {metres} m."),
    "immune": N_("{who} is not affected by {kind} damage."),
    "stunned": N_("{who} is stunned: {dice} this round and the next. Stuns on the tally: {tally}."),
    "knocked-out": N_("{who} is unconscious for {minutes:minutes} ({dice})."),
    "still-out": N_("{who} stays unconscious."),
    "wounded": N_("{who} is {condition}[[: prone, no more actions this round, and {dice} until healed]]."),
    "lingered": N_("{who} clings to life: a roll of {total}, after {rounds:rounds} mortally wounded."),
    "died": N_("{who} dies: a roll of {total}, after {rounds:rounds} mortally wounded."),
    "damaged": N_("{who} takes {level} damage, and rolls {face} on its table."),
    "destroyed": N_("{who} is destroyed."),
    "ionized": N_("{who} is ionized, this round and the next. Ionizations: {count}."),
    "frozen": N_("{who}'s controls freeze, now and for the next two rounds."),
    "controls-dead": N_("{who}'s controls are dead until they are repaired."),
    "lost-shields": N_("{who}'s shields are down to {left}."),
    "lost-maneuverability": N_("{who}'s maneuverability is down to {left}."),
    "lost-moves": N_("{who} has lost {count:moves}, and can go no faster than {top} speed."),
    "immobile": N_("{who} has lost {count:moves}, and cannot move."),
    "weapon-destroyed": N_("{who} loses a weapon for good: {weapon}[[ ({left} left)]]."),
    "weapon-offline": N_("{who} has a weapon offline: {weapon}[[ ({left} left)]]."),
    "weapons-destroyed": N_("All of {who}'s weapons are destroyed."),
    "weapons-offline": N_("All of {who}'s weapons are offline."),
    "hyperdrive-hit": N_("{who}'s hyperdrive is hit: {state}."),
    "nothing-to-lose": N_("The hit falls on a system that {who} does not have."),
    "adrift": N_("{who} is adrift, with no drives or steering."),
    "must-land": N_("{who} must land: a Moderate roll or harder, at the GM's call."),
    "crashed": N_("{who} crashes."),
    "overloading": N_("{who}'s generator is overloading, and will explode in {rounds:rounds} unless it is shut down."),
    "breaking-up": N_("{who} will break up in {rounds:rounds}."),
    "shut-down": N_("{who}'s generator is shut down, which leaves it adrift and without shields."),
    "passengers": N_('GM: those aboard {who} may take {dice}, at your call. "damage ID {dice}" rolls it.'),
    "healed": N_("{who} is now {condition}."),
    "botched": N_("The treatment is botched: no medpac can help {who} for a day."),
    "stabilized": N_("{who} is stable, and needs a medpac or bacta within the hour."),
    "roused": N_("{who} is awake, but can only crawl."),
    "woke": N_("{who} comes round."),
    "saved": N_("{who} will live, but is still mortally wounded."),
    "bacta-staff": N_("The tank's doctor treats {who}: {roll} against {against}."),
    "bacta-failed": N_("The bacta treatment goes wrong, and {who} is now {condition}."),
    "all-aboard": N_("GM: by the book nobody aboard {who} survives (§15). If the dice spare anybody, it is your call."),
    "stranded": N_(
        'GM: {who} is in the wreck of {other}, and cannot rest or heal there. "set {id} aboard CRAFT" or "place {id}" '
        'is a rescue, and "set {id} condition dead" is the alternative.'
    ),
    "repair-failed": N_("The attempt took {minutes:minutes}. The next will take {next:minutes}."),
    "weapon-repaired": N_(
        "A repair to {who} is done: {system}[[, in {minutes:minutes}]][[, for {cost}% of the weapon's price]]."
    ),
    "bacta": N_("{who} spends {hours:hours} in bacta."),
    "repaired": N_("A repair to {who} is done: {system}[[, in {minutes:minutes}]][[, for {cost}% of the price]]."),
    # Between adventures
    "resting": N_("{who} settles how to rest.[[ Days for each healing roll: {days}.]][[ The roll has {dice}.]]"),
    "mended": N_("{who} rests, and is now {condition}: {roll} against {better}."),
    "no-better": N_("{who} rests, but is still {condition}: {roll} against {better}."),
    "worsened": N_("{who} takes a turn for the worse, and is now {condition}: {roll}, which is under {holds}."),
    "awarded": N_(
        "An award for {who}.[[ Character Points: +{points}.]][[ Force Points: +{force}.]]"
        "[[ Dark Side Points: +{dark}.]][[ Credits: +{credits}.]]"
    ),
    "refitted": N_(
        "{who} is refitted[[, in {minutes:minutes}]][[, for {cost}% of the price]].[[ Guns replaced: {guns}.]]"
    ),
    # Hyperspace
    "plotting": N_("{who} starts calculating a jump, which takes {rounds:rounds}."),
    "plotted": N_("{who}'s course is set."),
    "no-jump": N_("{who} does not jump, and may try again."),
    "trip": N_("{who}'s trip takes {hours:hours}."),
    "mishap": N_("A mishap for {who}, {total} on 2D. {kind}"),
    "hyperrammed": N_("{who} jumps into {at}. Everything within {radius:squares} is destroyed."),
    "called": N_("{who}, to {other}: {text}"),
}
