"""The ways in which input is turned down."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    SYNTAX = "syntax"
    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"
    ILLEGAL = "illegal"
    FORBIDDEN = "forbidden"
    UNSAVED = "unsaved"  # the disk would not take it, so it did not happen
    INTERNAL = "internal"  # a fault of ours; nothing changed


class Refusal(Exception):
    """A command was turned down, and nothing changed."""

    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message


class Fault(NamedTuple):
    """Something wrong in a file: the line or key, and the cause."""

    place: str
    message: str


class LoadError(Exception):
    """A file, folder or plugin cannot be used, for all of these reasons."""

    def __init__(self, source: object, *faults: Fault | str) -> None:
        self.source = str(source)
        self.faults = [fault if isinstance(fault, Fault) else Fault("", fault) for fault in faults]
        super().__init__("\n".join(": ".join(filter(None, (self.source, *fault))) for fault in self.faults))
