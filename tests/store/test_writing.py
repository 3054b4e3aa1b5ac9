import tomllib

from hypothesis import given
from hypothesis import strategies as st

from sw_console.store.files.toml_writing import readable_toml

TEXT = st.text("ab.#'\"\\\n\r\t ñ\x1b=", max_size=8)
VALUES = st.recursive(
    TEXT | st.integers(-99, 99) | st.booleans() | st.floats(allow_nan=False) | st.just("long " * 30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=12,
)


@given(st.dictionaries(TEXT, VALUES, max_size=4))
def test_it_reads_back_as_the_same_data(data):
    assert tomllib.loads(readable_toml(data)) == data


def test_it_is_laid_out_as_a_person_would():
    data = {
        "map": {"rows": "###\n#\\#\n", "legend": {"X": {"name": "drums"}}},
        "title": "Bay",
        "figures": [{"id": "han", "at": [1, 2], "skills": {"space transports": "6D"}}],
    }
    assert readable_toml(data, {"map.rows": "# is a wall"}) == (
        'title = "Bay"\n'
        "\n[map]\n# # is a wall\nrows = '''\n###\n#\\#\n'''\n"
        '\n[map.legend]\nX = { name = "drums" }\n'
        '\n[[figures]]\nid = "han"\nat = [1, 2]\nskills = { "space transports" = "6D" }\n'
    )
