"""The bot's three levels. Each tries its own tactics, and leaves the routine jobs to the level below."""

from collections.abc import Hashable

from sw_console.engine.bot import Bot, BotLevel, Decision
from sw_console.engine.state import Question
from sw_console.games.d6.bot import dogfight, easy, firefight, flying, retreat, unarmed
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.manoeuvres import Style
from sw_console.games.d6.bot.places import Thoroughness
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _


class EasyBot(Bot[Battle]):
    """Takes the best shot that it has, or else heads for the enemy or the goal."""

    def choose(self, view: Battle, luck: int) -> Choice:
        """Return the line to give, with its reason."""
        return Choice(easy.decide(view, luck))

    def decide(self, view: Battle, luck: int) -> str:
        return self.choose(view, luck).line

    def decision(self, view: Battle, luck: int) -> Decision:
        choice = self.choose(view, luck)
        return Decision(choice.line, choice.plan)

    def answer_without_view(self, question: Question) -> str:
        return easy.answer(question)

    def reading_key(self, view: Battle) -> Hashable:
        """Return the ids, by which the bots name figures, and the GM's own entries, which may be powers."""
        return view.roster, tuple(view.campaign.entries.items())

    def reason(self, view: Battle, luck: int) -> str:
        reason = self.choose(view, luck).reason
        return _(reason) if reason else ""


class NormalBot(EasyBot):
    """Uses cover and range, counts its actions, follows the scenario's aim, and leaves a lost fight."""

    thoroughness = Thoroughness(enemies=2, covered_places=3, other_places=0, looks_ahead=False)

    def choose(self, view: Battle, luck: int) -> Choice:
        figure = view.figures.get(view.turn or "")
        if view.phase is not Stage.ACTIONS or figure is None:
            return super().choose(view, luck)
        if line := easy.urgent_line(view, figure):
            return Choice(line)
        choice = None
        if not view.carrier(figure).is_craft:
            tactics = unarmed.decide if unarmed.is_helpless(view, figure) else firefight.decide
            choice = retreat.decide(view, figure, luck) or tactics(view, figure, self.thoroughness)
            return choice or Choice(firefight.routine_line(view, figure, luck))
        if flying.is_pilots_turn(view, figure) and not view.carrier(figure).is_down:
            choice = retreat.decide(view, figure, luck) or self.fly(view, figure, luck)
        return choice or Choice(flying.decide(view, figure, luck, Style.KEEP_RANGE) or "next")

    def fly(self, view: Battle, figure: Figure, luck: int) -> Choice | None:
        """Return a fighter pilot's next command, or None to fly as the easy bot does."""
        return dogfight.decide_simply(view, figure, luck)


class HardBot(NormalBot):
    """Weighs more places and enemies, and looks ahead to each enemy's best reply."""

    thoroughness = Thoroughness(enemies=4, covered_places=12, other_places=12, looks_ahead=True)

    def choose(self, view: Battle, luck: int) -> Choice:
        if view.phase is Stage.ORDER:
            own = [each for each in view.everyone if each.side == view.turn and view.in_fight(each)]
            if all(view.carrier(each).is_craft for each in own):
                return Choice("last")
        return super().choose(view, luck)

    def fly(self, view: Battle, figure: Figure, luck: int) -> Choice | None:
        return dogfight.decide_by_replies(view, figure, luck) or super().fly(view, figure, luck)


BOTS: dict[BotLevel, Bot[Battle]] = {BotLevel.EASY: EasyBot(), BotLevel.NORMAL: NormalBot(), BotLevel.HARD: HardBot()}
