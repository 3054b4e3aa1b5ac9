"""Lines break between words, whatever styles a word is made of."""

from sw_console.present.text import Span, wrapped


def texts(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


def test_a_word_in_two_styles_is_not_broken():
    line = [Span("It hits "), Span("Guard", "bold"), Span(": down.")]
    assert texts(wrapped(line, 13, 2)) == ["It hits", "  Guard:", "  down."]


def test_a_word_that_fills_its_line_is_broken_where_its_styles_meet():
    assert texts(wrapped([Span("Guard", "bold"), Span(":")], 5)) == ["Guard", ":"]
