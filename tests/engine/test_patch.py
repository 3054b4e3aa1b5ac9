import copy

from hypothesis import given
from hypothesis import strategies as st

from sw_console.engine.patch import apply_patch, diff, plain

VALUES = st.recursive(
    st.integers(0, 3) | st.text("ab", max_size=1),
    lambda inner: (
        st.dictionaries(st.text("ab", max_size=1), inner, max_size=3)
        | st.lists(inner, max_size=2).map(tuple)
        | st.lists(st.integers(0, 1), min_size=10, max_size=10).map(tuple)
    ),
    max_leaves=12,
)


@given(VALUES, VALUES)
def test_a_patch_turns_the_old_into_the_new(old, new):
    data = copy.deepcopy(plain({"root": old}))
    apply_patch(data, diff({"root": old}, {"root": new}))
    assert data == plain({"root": new})


def test_what_is_shared_is_never_looked_into():
    class Unreadable:
        def __eq__(self, other):
            raise AssertionError("compared")

    shared = Unreadable()
    assert diff({"a": shared, "b": 1}, {"a": shared, "b": 2}) == [[["b"], 2]]
