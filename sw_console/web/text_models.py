"""Text, keys and forms in the shape that the page draws. page/models.js has the same shapes as types."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2s
from typing import Any

from sw_console.i18n.text import clean
from sw_console.present.forms import Form
from sw_console.present.intents import Action, Intent
from sw_console.present.keys import Key
from sw_console.present.pages import Page
from sw_console.present.text import Line, SoftBreak, Span

Json = dict[str, Any]


def present_only(**fields: Any) -> Json:
    """Return the fields that are not empty, zero or false."""
    return {name: value for name, value in fields.items() if value}


def reflowed(lines: Iterable[Line]) -> list[list[Span]]:
    """Return the lines with those that `wrapped` broke joined again, since a browser wraps text itself."""
    joined: list[list[Span]] = []
    for line in lines:
        indent = next((index for index, span in enumerate(line[:3]) if isinstance(span, SoftBreak)), None)
        if indent is None or not joined or not joined[-1]:
            joined.append(list(line))
            continue
        before = joined[-1]
        while len(before) > 1 and before[-1].text.isspace():
            before.pop()
        before += [before[-1]._replace(text=" "), *line[indent + 1 :]]
    return joined


class Offers:
    """Encodes models, and remembers their intents. A page gets only an id for each, and can take no other intent."""

    def __init__(self) -> None:
        self.intents: dict[str, Intent] = {}

    def id_of(self, action: Action | None) -> str:
        """Return the id that takes an action. It is the same whenever that action is offered."""
        if not isinstance(action, Intent):
            return ""
        id = urlsafe_b64encode(blake2s(repr(action).encode(), digest_size=6).digest()).decode()
        self.intents[id] = action
        return id

    def line(self, line: Line) -> list[list[str]]:
        """Return `[text, style, action]` for each run of spans that are alike, less any empty ending."""
        runs: list[Span] = []
        for span in line:
            if runs and runs[-1][1:] == span[1:]:
                runs[-1] = runs[-1]._replace(text=runs[-1].text + span.text)
            elif span.text:
                runs.append(span)
        return [
            [text, style, self.id_of(click)] if click else [text, style] if style else [text]
            for text, style, click in runs
        ]

    def lines(self, lines: Iterable[Line]) -> list[list[list[str]]]:
        return [self.line(each) for each in reflowed(lines)]

    def page(self, page: Page) -> Json:
        kept = self.lines(page.lines)
        while kept and not any(text.strip() for text, *_look in kept[-1]):  # a terminal's pane is padded to its height
            kept.pop()
        lines = {str(index): line for index, line in enumerate(kept)}
        return {"lines": lines} | present_only(
            title=self.line(page.title), foot=self.line(page.foot), headings=self.line(page.headings)
        )

    def pages(self, pages: Sequence[Page]) -> Json:
        return {str(index): self.page(page) for index, page in enumerate(pages)}

    def buttons(self, keys: Iterable[Key]) -> list[list[str]]:
        """Return `[label, action, key]` for each."""
        return [[key.label, self.id_of(key.action), next(iter(key.keys.split()), "")] for key in keys]

    def form(self, form: Form, number: int) -> Json:
        items = {
            str(index): present_only(
                label=clean(item.label, lines=True),
                detail=clean(item.detail, lines=True),
                action=self.id_of(item.action),
                dim=item.dim,
            )
            for index, item in enumerate(form.items)
        }
        return {"number": number, "title": form.title, "items": items} | present_only(
            intro=form.intro,
            picture={str(index): self.line(line) for index, line in enumerate(form.picture)},
            foot=form.foot.strip(),
            searchable=form.searchable,
            asksText=form.on_text is not None,
            searchesOnHost=form.on_search is not None,
            longest=form.on_text and form.longest,
            multiline=form.multiline,
            text=form.text,
        )
