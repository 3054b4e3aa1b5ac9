from functools import cached_property

import pytest
from attrs import field, frozen

from sw_console.engine.copying import fast_evolve


@frozen(slots=False)
class Ship:
    name: str
    guns: int = field(default=0, converter=int)

    @cached_property
    def broadside(self):
        return self.guns // 2


@frozen
class Order:
    ship: str
    urgent: bool = field(default=False, kw_only=True)


def test_a_copy_goes_through_the_constructor_and_keeps_nothing_derived():
    old = Ship("Victory", 104)
    assert old.broadside == 52
    new = fast_evolve(old, guns="74")
    assert (new, new.broadside, old.guns) == (Ship("Victory", 74), 37, 104)


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="gnus"):
        fast_evolve(Ship("Victory"), gnus=1)


def test_keyword_only_fields_are_kept():
    assert fast_evolve(Order("Victory", urgent=True), ship="Mars") == Order("Mars", urgent=True)


@pytest.mark.parametrize("cache_hash", [False, True])
def test_a_copy_of_a_plain_class_keeps_nothing_derived_either(cache_hash):
    @frozen(slots=False, cache_hash=cache_hash)
    class Fleet:
        flag: str
        ships: int

        @cached_property
        def guns(self):
            return 74 * self.ships

    old = Fleet("Victory", 2)
    assert (old.guns, hash(old)) == (148, hash(Fleet("Victory", 2)))
    new = fast_evolve(old, ships=1)
    assert (new, new.guns, hash(new), old.ships) == (Fleet("Victory", 1), 74, hash(Fleet("Victory", 1)), 2)
