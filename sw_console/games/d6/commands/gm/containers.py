"""The GM makes and fills containers, and a figure forces one's lock."""

from typing import Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import TEXT, argument, choice, number
from sw_console.engine.parsing.names import same_name
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.state import scene_id
from sw_console.games.d6.commands.base import DIFFICULTY, SQUARE, YES_OR_NO, D6Command, FigureCommand
from sw_console.games.d6.commands.gear.items import CONTAINER
from sw_console.games.d6.rules.map.locks import Forcing, force_lock, forcing_task
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.scenario.containers import container_faults
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.containers import MOST_CONTAINERS, Container
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def _require_sound(battle: Battle, container: Container) -> None:
    for place, message in container_faults(battle, container):
        raise Refusal(Kind.ILLEGAL, f"{place}: {message}")


def _store(tx: D6Transaction, container: Container) -> None:
    tx.set(containers=tx.state.containers | {container.id: container})


@frozen
class MakeContainer(D6Command):
    word = "container"
    summary = N_(
        'Make a shut container, or change the one of that name. "stock" fills it. Its difficulty is that of its lock,'
        " and of finding it if it is hidden."
    )
    example = "container weapons locker at=12,7 locked=yes"

    name: str = argument(TEXT._replace(name="NAME"))
    at: Square | None = argument(SQUARE, None, named=True)
    locked: bool | None = argument(YES_OR_NO, None, named=True)
    hidden: bool | None = argument(YES_OR_NO, None, named=True)
    difficulty: Rating | None = argument(DIFFICULTY, None, named=True)
    key: str | None = argument(TEXT._replace(name="ITEM", rest=False), None, named=True)
    credits: int | None = argument(number("N", 0, 999_999_999), None, named=True)

    def _changed(self, battle: Battle) -> Container:
        same = (each for id, each in battle.containers.items() if self.name == id or same_name(self.name, each.name))
        new = Container(scene_id(self.name, [*battle.containers, *battle.figures]), self.name[:80], closed=True)
        keys = ("at", "locked", "hidden", "difficulty", "key", "credits")
        return evolve(next(same, new), **{key: value for key in keys if (value := getattr(self, key)) is not None})

    def plan(self, view: Battle) -> Plan:
        container = self._changed(view)
        if container.at is None and not container.aboard and view.board.mapped:
            raise Refusal(Kind.ILLEGAL, _('Say where it is, as in "at=12,7".'))
        if len(view.containers) >= MOST_CONTAINERS and container.id not in view.containers:
            raise Refusal(Kind.ILLEGAL, _("A map can have {most} of these at most.").format(most=MOST_CONTAINERS))
        _require_sound(view, container)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _store(tx, container := self._changed(tx.state))
        tx.tell_sides([], "container-made", name=container.name, id=container.id)


@frozen
class Stock(D6Command):
    word = "stock"
    summary = N_("Put items in a container: the compendium's, or with own=yes a thing of your own, such as a key.")
    example = "stock weapons-locker blaster rifle count=2"

    container: str = argument(CONTAINER)
    name: str = argument(TEXT._replace(name="ITEM"))
    count: int = argument(number("N", 1, 999_999), 1, named=True)
    own: bool = argument(YES_OR_NO, False, named=True)
    items: tuple[Item, ...] = ()

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.compendium.campaign import compendium_of
        from sw_console.games.d6.compendium.items import goods_named, new_items

        book = compendium_of(context.view)
        if self.own:
            return evolve(self, items=(Item(unquoted(self.name)[:80], self.count),))
        return evolve(self, items=new_items(book, goods_named(book, self.name), self.count))

    def _filled(self, battle: Battle) -> Container:
        from sw_console.games.d6.rules.gear.inventory import stacked

        container = battle.containers[self.container]
        return evolve(container, items=stacked(container.items, *self.items))

    def plan(self, view: Battle) -> Plan:
        _require_sound(view, self._filled(view))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _store(tx, container := self._filled(tx.state))
        name = container.name or container.id
        tx.tell_sides([], "container-stocked", name=name, what=term(self.items[0].name), count=self.count)


@frozen
class Pry(FigureCommand):
    word = "pry"
    summary = N_("Open a locked container without its key, for an action: by security, lifting or a blaster.")
    example = "pry han weapons-locker"

    container: str = argument(CONTAINER)
    way: Forcing = argument(choice("WAY", Forcing), Forcing.SECURITY)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear.trade import container_faults as faults_in_reaching

        figure, container = view.figures[self.id], view.containers[self.container]
        if not container.locked:
            raise Refusal(Kind.ILLEGAL, _('It is not locked. "loot" takes what it holds.'))
        faults = faults_in_reaching(view, figure, evolve(container, locked=False))
        return forcing_task(view, figure, container.difficulty, self.way, *faults)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        if force_lock(tx, plan, self.way):
            _store(tx, container := evolve(tx.state.containers[self.container], locked=False, closed=False))
            tx.tell("container-opened", who=tx[self.id], name=container.name)


COMMANDS = (MakeContainer, Stock, Pry)
