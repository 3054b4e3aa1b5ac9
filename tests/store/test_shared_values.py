"""A value that many figures hold alike is converted once, and is still read strictly and written as a copy."""

from attrs import frozen

from sw_console.engine.patch import Shared, plain
from sw_console.store.files.strict_reader import StrictReader


@frozen(slots=False)
class Kit(Shared):
    rope: int
    tools: tuple[str, ...] = ()


def test_equal_copies_are_read_as_one_object():
    first, other, again = StrictReader().read([{"rope": 1}, {"rope": 2}, {"rope": 1}], tuple[Kit, ...], "kits")
    assert first is again
    assert (first, other) == (Kit(1), Kit(2))


def test_a_copy_that_only_compares_equal_is_still_a_fault():
    reader = StrictReader()
    assert reader.read([{"rope": 1}, {"rope": True}], tuple[Kit, ...], "kits") is None
    assert [fault.place for fault in reader.faults] == ["kits[1].rope"]


def test_each_owner_gets_plain_data_of_its_own():
    kit = Kit(1, ("pick",))
    first, second = plain((kit, kit))
    first["tools"].append("torch")
    assert second == plain(kit) == {"rope": 1, "tools": ["pick"]}
