from salvage import HEIGHT, WIDTH
from sw_console import plugin as sw

WRECK = sw.Ground(sw.Cell("$ ", "good"), sw.GroundKind.GOAL)


class DesertPresenter(sw.MapPresenter):
    tracker_title = "Crawlers"

    def describe_map(self):
        view = self.view
        figures = [
            sw.MapFigure(id, id[0].upper(), id, id, f"side{index % 6}", view.places[id], acting=id == view.driver)
            for index, id in enumerate(view.order)
        ]
        return sw.Map("The Dune Sea", (WIDTH, HEIGHT), figures)

    def describe_ground(self, at):
        return WRECK if at in self.view.wrecks else super().describe_ground(at)

    def describe_legend(self, shown):
        return [(WRECK.cell, "wreck")]

    def tracker_lines(self, id, width):
        (line,) = super().tracker_lines(id, width)
        return [[*line, sw.Span(f"  {self.view.scrap[id]} scrap", "dim")]]

    def idle_keys(self):
        return [
            sw.Key("d", "Drive", sw.do("start_driving")),
            sw.Key("n", "Wait", sw.sending("next")),
            sw.Key("w", "Wrecks", sw.do("list_wrecks")),
            sw.Key("s", "Shout", sw.do("ask_for_words")),
        ]

    @sw.action
    def start_driving(self):
        self.begin_aiming(sw.Targeting(self, "Drive", {at: f"drive {at}" for at in self.view.reach()}))

    @sw.action
    def list_wrecks(self):
        items = [sw.Item(str(at), "", sw.do("point_at_square", *at)) for at in self.view.wrecks]
        self.open_form(sw.Form("Look at a wreck", items))

    @sw.action
    def ask_for_words(self):
        self.open_form(sw.Form("Shout", on_text=sw.do("shout")))

    @sw.action
    async def shout(self, words):
        await self.send(f"say {words}")
