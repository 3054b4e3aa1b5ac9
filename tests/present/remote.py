"""A presenter behind a wire: the client is given only JSON, and gives only JSON, as a browser does."""

import json

from sw_console.export.passive_frontend import PassiveFrontend
from sw_console.present.encoding import all_models, intent_from_json, to_json


def over_the_wire(model):
    return json.loads(json.dumps(to_json(model)))


def intents_in(data):
    """Yield every intent in some JSON."""
    if isinstance(data, dict) and set(data) == {"action", "arguments"}:
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from intents_in(each)


class Remote(PassiveFrontend):
    def __init__(self, game, seat):
        super().__init__(game.table.context(seat, bot=False))
        self.game, self.sent, self.warnings, self._form = game, [], [], None
        self.presenter = game.table.game.presenter()(self)
        self.refresh()

    # The host's end

    def refresh(self):
        self.context = self.game.table.context(self.context.seat, bot=False)
        self.presenter.update(self.context.view)

    async def send(self, *lines):
        self.game.do(*lines, seat=self.context.seat)
        self.sent += lines
        self.refresh()
        return True

    def notify_user(self, text):
        self.warnings.append(text)

    def open_form(self, describe):
        self._form = describe

    # The client's end

    @property
    def models(self):
        """Every intent in them is checked to come back as it went, and to name an action."""
        form = self._form() if self._form else None
        models = over_the_wire(all_models(self.presenter, 48, 24) | {"form": form, "guide": self.presenter.guide()})
        for data in intents_in(models):
            assert over_the_wire(intent_from_json(data)) == data
            text = [""] if form and data in (models["form"]["on_text"], models["form"]["on_search"]) else []
            self.presenter.method_for(intent_from_json(data | {"arguments": [*data["arguments"], *text]}))
        return models

    @property
    def keys(self):
        return {name: key for key in reversed(self.models["keys"]) for name in key["keys"].split()}

    async def take(self, intent):
        self._form = None
        await self.presenter.handle(intent_from_json(json.loads(json.dumps(intent))))

    async def press(self, *names):
        for name in names:
            await self.take(self.keys[name]["action"])

    async def choose(self, label):
        await self.take(next(each["action"] for each in self.models["form"]["items"] if label in each["label"]))

    async def go_on(self):
        """Press n, and confirm it if asked."""
        await self.press("n")
        if form := self.models["form"]:
            assert form["confirms"]
            await self.take(form["items"][0]["action"])
