from sw_console.plugin import Canvas, Desk, Key, Span, framed


class Track(Canvas):
    def draw(self, width, height):
        race, rows = self.race, []
        for pilot, safe in race.safe.items():
            risked = "+" * race.risked if pilot == race.turn else ""
            rows.append([Span(f"{pilot:8}", "bold"), Span("=" * safe, "good"), Span(risked, "warn")])
        return framed([Span(f"First to {race.goal}", "title")], rows, width, height)


class Leg(Canvas):
    def draw(self, width, height):
        return framed([Span(self.race.turn, "title")], [[Span(f"At risk: {self.race.risked}")]], width, height)


class RaceDesk(Desk):
    def __init__(self, shell):
        super().__init__(shell)
        self.main, self.leg = Track(), Leg()
        self.side = [("Leg", self.leg)]

    def update(self, view):
        self.main.race = self.leg.race = view

    def live_keys(self):
        return [Key("f", "Fly", lambda: self.shell.send("fly")), Key("n", "Stop", lambda: self.shell.send("next"))]
