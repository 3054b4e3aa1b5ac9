"""What each side has found out."""

from attrs import field, frozen

from sw_console.engine.grid import Square


@frozen(slots=False)
class Contact:
    """A craft that sensors detected but did not identify. It is within `blur` squares of `at` (D23)."""

    number: int
    at: Square
    blur: int


@frozen(slots=False)
class Knowledge:
    """What one side has found out."""

    identified: tuple[str, ...] = ()
    """Hidden figures that it has found."""
    in_sight: tuple[str, ...] = ()
    """Under fog, the others' figures that it sees now."""
    beacons: tuple[str, ...] = ()
    contacts: dict[str, Contact] = field(factory=dict)
    contacts_made: int = 0
    rows: tuple[str, ...] = ()
    """The map as it was last seen."""
    sensed: dict[str, tuple[str, ...]] = field(factory=dict)
    """For each hidden figure that only some of the side have found, through the Force, their ids."""
