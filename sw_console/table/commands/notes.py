"""The commands that write a campaign's story: titles, summaries, handouts, bookmarks and sessions."""

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Query, Report, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import Event
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import ambiguous, as_stored, find, name_key
from sw_console.engine.state import Campaign
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, _

LONGEST_TITLE = 120


def _title(text: str, context: Context) -> str:
    if not 0 < len(text := text.strip()) <= LONGEST_TITLE:
        raise ValueError(_("A title has from 1 to {most} characters.").format(most=LONGEST_TITLE))
    return text


def _prose(text: str, context: Context) -> str:
    return text.replace("\\n", "\n").strip()


def _titled_text(text: str, context: Context) -> tuple[str, str]:
    title, colon, body = text.partition(":")
    if not colon:
        raise ValueError(_("Give a title, a colon and the text."))
    return _title(title, context), _prose(body, context)


def _handout(text: str, context: Context) -> str:
    """Return the title of the handout that the text names, in full or by a part of it."""
    titles = context.campaign.handouts
    if (whole := find(text, titles)) is not None:
        return whole
    found = [each for each in titles if name_key(text) in name_key(each)]
    if len(found) > 1:
        raise ambiguous(text, found)
    if not found:
        complaint = _("There is no handout {name}.").format(name=quoted(text))
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(text, titles)}")
    return found[0]


def _text_events(type: str, text: str) -> list[Event]:
    return [Event(type, {"text": text})] if text else []


_TITLE = Argument("TEXT", _title, rest=True)
_PROSE = Argument("TEXT", _prose, rest=True)


@frozen
class Title(CampaignCommand):
    word = "title"
    summary = N_("Give this scene another title.")

    text: str = argument(_TITLE)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        if campaign.title == campaign.scene.title and sum(bool(each.visit) for each in campaign.scenes.values()) == 1:
            campaign = evolve(campaign, title=self.text)
        return campaign.with_scene(title=self.text), Event("retitled", {"title": self.text})


@frozen
class NameCampaign(CampaignCommand):
    word = "campaign"
    summary = N_("Give the campaign another title.")

    text: str = argument(_TITLE)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return evolve(campaign, title=self.text), Event("campaign-named", {"title": self.text})


@frozen
class Briefing(CampaignCommand):
    word = "briefing"
    summary = N_("Write this scene's briefing, which everybody reads. With no text, take it away.")

    text: str = argument(_PROSE, "")

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign.with_scene(briefing=self.text), *_text_events("briefing", self.text)


@frozen
class Summary(CampaignCommand):
    word = "summary"
    summary = N_("Sum this scene up in your own words, which lead its recap. With no text, take them away.")

    text: str = argument(_PROSE, "")

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign.with_scene(summary=self.text), *_text_events("summed-up", self.text)


@frozen
class Handout(CampaignCommand):
    word = "handout"
    summary = N_("Hand everybody a text to keep. \\n starts a new line, and a title with no text takes it back.")
    example = "handout Wanted: 5,000 credits for the captain"

    titled: tuple[str, str] = argument(Argument("TITLE: TEXT", _titled_text, rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        title, text = self.titled
        if text:
            title = as_stored(title, campaign.handouts)
            handouts = {**campaign.handouts, title: text}
            return evolve(campaign, handouts=handouts), Event("handout", {"title": title, "text": text})
        title = _handout(title, context)
        handouts = {key: each for key, each in campaign.handouts.items() if key != title}
        return evolve(campaign, handouts=handouts), Event("handout-withdrawn", {"title": title})


@frozen
class Handouts(Query):
    word = "handouts"
    summary = N_("Read the handouts, or one of them.")

    title: str | None = argument(
        Argument("TITLE", _handout, lambda context, earlier: () if earlier else context.campaign.handouts, rest=True),
        None,
    )

    def report(self, context: Context) -> Report:
        chosen = {title: text for title, text in context.campaign.handouts.items() if self.title in (None, title)}
        lines = [line for title, text in chosen.items() for line in (f"{title}:", *text.splitlines())]
        return Report({"handouts": chosen}, lines or [_("There are no handouts.")])


@frozen
class Bookmark(CampaignCommand):
    word = "bookmark"
    summary = N_("Mark this moment, to go to it in a replay or to copy the campaign from it. Everybody sees the name.")

    name: str = argument(Argument("NAME", _title, rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign, Event("bookmark", {"name": self.name})


class NewSession(CampaignCommand):
    word = "session"
    summary = N_("Begin a new session now. One also begins by itself, after a long break.")

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign, Event("session")


COMMANDS: tuple[type[Statement], ...] = (
    Summary,
    Handout,
    Handouts,
    Bookmark,
    NewSession,
    Title,
    Briefing,
    NameCampaign,
)
