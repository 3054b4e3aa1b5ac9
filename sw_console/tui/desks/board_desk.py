"""The desk of a game that is played on a board."""

from collections.abc import Sequence

from sw_console.present.board.board_text import BoardDrawing
from sw_console.present.board.boards import BoardPresenter
from sw_console.present.intents import Intent, do
from sw_console.present.text import Line
from sw_console.tui.desks.presenter_desk import PresenterDesk
from sw_console.tui.widgets.canvas import Canvas


class BoardPane(Canvas):
    def __init__(self, presenter: BoardPresenter) -> None:
        super().__init__("board")
        self._presenter = presenter
        self.drawing = BoardDrawing()

    def depends_on(self) -> tuple[object, ...]:
        return self._presenter.board, self._presenter.cursor, self._presenter.choices

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.drawing.lines(self._presenter.board, self._presenter.choosing(), width, height)


class BoardDesk(PresenterDesk):
    presenter: BoardPresenter
    main: BoardPane

    def make_main_pane(self) -> Canvas:
        return BoardPane(self.presenter)

    async def handle(self, intent: Intent) -> None:
        """Carry an intent out. Where the board is drawn as a list, an arrow goes along it."""
        if intent.action == "move_cursor" and not self.main.drawing.is_ring:
            intent = do("step", sum(map(int, intent.arguments)))
        await super().handle(intent)
