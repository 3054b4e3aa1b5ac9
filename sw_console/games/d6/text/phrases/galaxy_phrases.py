"""The phrases for the calendar, journeys, ports, cargo and debts. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "dated": N_("The date: {date}."),
    "reminder": N_("Reminder ({date}): {text}"),
    "reminder-set": N_("On the calendar ({date}): {text}"),
    "reminder-dropped": N_("Off the calendar: {text}"),
    "work-done": N_("{who} is done with: {what}."),
    "digest-healed": N_("Healed: {items}."),
    "digest-worse": N_("Worse: {items}."),
    "digest-finished": N_("Finished: {items}."),
    "digest-due": N_("Fell due: {items}."),
    "route-set": N_("{origin} to {place} now takes {hours:hours} at ×1."),
    "route-forgotten": N_("{origin} to {place} takes its usual time again."),
    "located": N_("The party is at {place}."),
    "planet-made": N_("A new planet, {place}: {function}; {government}; {port}."),
    "next-jump": N_("From {origin}, {who} will go on to {place}: {hours:hours}[[, by estimate{estimate}]]."),
    "set-out": N_("{who} jumps from {origin} for {place}: {hours:hours}[[, by estimate{estimate}]]."),
    "passed-through": N_("{who} passes through {place}."),
    "made-port": N_("{who} arrives at {place}."),
    "dropped-out": N_("{who} comes out of hyperspace[[, short of {place}]]."),
    "took-passage": N_("The party takes passage to {place}: {hours:hours}."),
    "passage-ended": N_("The party arrives at {place}."),
    "stores-out": N_("{who} has run out of consumables."),
    "went-without": N_("{who} bears a day with no consumables: {roll} against {difficulty}."),
    "starved": N_("{who} weakens with no consumables: {roll} against {difficulty}."),
    "overhaul-due": N_("{who} is due for an overhaul, after {jumps} jumps."),
    "registered": N_("{who}'s books are brought up to date."),
    "docked": N_("{who} settles with the port."),
    "restocked": N_("{who} restocks, and has consumables for {days:days}."),
    "overhauled": N_("{who} goes in for an overhaul."),
    "upgraded": N_("{who} is improved: {system}[[ of the {weapon}]], step {step}."),
    "tinkered": N_("{who}'s gear is improved: {system}[[ of the {weapon}]], to {gain} over the original."),
    "upgrade-mishap": N_("A wild 1 with {who}'s modified {system} (p60, {total}): {result}."),
    "installed": N_("{who} is fitted with {count} × {part}."),
    "charged": N_("{amount:credits} credits from {payer} ({reason}), leaving {credits:credits}."),
    "credited": N_("{amount:credits} credits to {payer} ({reason}), making {credits:credits}."),
    "cargo-loaded": N_("{who} takes on {tons} t of {cargo}."),
    "cargo-unloaded": N_("{who} unloads {tons} t of {cargo}."),
    "haggled": N_("{who} haggles: {roll} against {total}. Cargo here costs {buying}% and fetches {selling}%."),
    "job-offered": N_(
        "Job {number} is on offer: {tons} t of {cargo} to {place}, for {fee:credits} credits, by {date}."
    ),
    "job-taken": N_("{who} takes job {number}: {tons} t of {cargo} for {place}."),
    "job-delivered": N_("{who} delivers {tons} t of {cargo} at {place}."),
    "job-late": N_("Job {number} is late for {place}."),
    "job-withdrawn": N_("Job {number}, to {place}, is called off."),
    "purse-set": N_("The party's purse goes from {old:credits} to {credits:credits}[[: {reason}]]."),
    "deposited": N_("{who} puts {amount:credits} in the party's purse, which has {credits:credits}."),
    "withdrew": N_("{who} takes {amount:credits} from the party's purse, which has {credits:credits}."),
    "debt-made": N_(
        "Debt {number}: {owed:credits} credits to {creditor}, at {rate}% a month. "
        "{amount:credits} is due each month, from {date}."
    ),
    "debt-due": N_(
        "{amount:credits} credits are due to {creditor} ({date}). "
        "Interest of {interest:credits} makes the debt {owed:credits}."
    ),
    "debt-missed": N_(
        "A payment to {creditor} is missed ({date}): {amount:credits} is overdue. "
        "A fee of {fee:credits} makes the debt {owed:credits}."
    ),
    "debt-paid": N_("{creditor} is paid {amount:credits} credits, and is owed {owed:credits}."),
    "debt-forgiven": N_("{creditor} forgives {amount:credits} credits, and is owed {owed:credits}."),
}
