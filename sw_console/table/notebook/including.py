"""The command that loads an adventure into a running campaign."""

from collections.abc import Iterable

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context
from sw_console.engine.errors import Kind, LoadError, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.notebook.merging import merged
from sw_console.engine.notebook.state import MOST_PAGES
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import N_, _
from sw_console.table.notebook.checking import adventure_faults


def _adventure_names(context: Context, earlier: list[str]) -> Iterable[str]:
    return context.reader().adventure_names() if context.seat == GM and not earlier else ()


@frozen
class Include(CampaignCommand):
    word = "include"
    summary = N_(
        "Load an adventure's folder into the notebook, or with no folder load them all again. What has been played"
        " stays as it is."
    )

    folder: str = argument(Argument("FOLDER", lambda text, context: unquoted(text), _adventure_names, rest=True), "")

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        known, events = campaign.notebook.adventures, []
        if not (self.folder or known):
            raise Refusal(Kind.SYNTAX, _("The campaign has no adventure yet. Name a folder of Markdown."))
        for folder in [self.folder] if self.folder else [each.folder for each in known.values()]:
            try:
                loaded = context.reader().adventure(folder, known)
            except LoadError as error:
                raise Refusal(Kind.SYNTAX, str(error)) from None
            result = merged(campaign.notebook, loaded)
            if len(result.notebook.pages_of(GM)) > MOST_PAGES:
                raise Refusal(
                    Kind.ILLEGAL, _("There is room for {most} pages. Delete one first.").format(most=MOST_PAGES)
                )
            faults = list(adventure_faults(loaded, context.reader, campaign))
            campaign = evolve(campaign, notebook=result.notebook)
            counts = {"added": result.added, "changed": result.changed, "removed": result.removed}
            events.append(Event("adventure-loaded", {"title": loaded.adventure.title or loaded.key, **counts}, ()))
            events += [Event("page-kept", {"title": title}, ()) for title in result.kept]
            events += [Event("adventure-faults", {"count": len(faults)}, ())] if faults else []
        return campaign, *events
