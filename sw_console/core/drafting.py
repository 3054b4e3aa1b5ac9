"""What the editor needs of a game, to make its scenarios."""

from typing import Generic, TypeVar

S = TypeVar("S")


class Drafting(Generic[S]):
    pass
