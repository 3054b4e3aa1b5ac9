"""Reading sums of credits, as cash or as a debt."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import AMOUNT, NO_DIE, amount_of, split_brackets
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.vocabulary import is_all, mentions, verbose, words
from sw_console.games.d6.translation import _

_SUM = verbose(rf"(?<![\w.,+-]) {AMOUNT} {NO_DIE} (?P<currency>\s{words('currency')})?")
_DEBT = re.compile(words("debt"))
_SMALLEST_BARE_SUM = 100
"""Under this, a number with no `credits` after it is a count of something else."""


def _sums_in(phrase: Phrase, is_labelled: bool) -> list[re.Match[str]]:
    return [
        each
        for each in _SUM.finditer(phrase.low)
        if each["currency"] or amount_of(each) >= _SMALLEST_BARE_SUM or (is_labelled and each.start() == 0)
    ]


def _read_debt(block: Block, line: Line, phrase: Phrase, debt: re.Match[str], sums: list[re.Match[str]]) -> None:
    """Read a text that has sums and a word of owing. What is owed follows that word, unless no sum does."""
    before = [each for each in sums if each.end() <= debt.start()]
    after = sums[len(before) :]
    if not after and not is_all("owes", debt[0]):  # `8,000 owed to a Hutt`, but not `200, and owes a favor`
        before, after = before[:-1], before[-1:]
    is_cash = bool(before) and block.state("credits", amount_of(before[0]), line)
    is_debt = bool(after) and not mentions("owed_to_owner", phrase.low)
    if is_debt:
        block.values["debt"] = block.values.get("debt", 0) + amount_of(after[0])
        block.sources.setdefault("debt", line)
    block.understood.append(phrase.text)
    if is_all("plain_debt", phrase.low):
        return
    if is_debt:
        block.note(line, _("It is taken as a debt of {sum} credits.").format(sum=amount_of(after[0])))
    if is_cash:
        block.note(line, _("It is taken as {sum} credits in cash.").format(sum=amount_of(before[0])))
    if not (is_debt or is_cash):
        block.note(line)


def read_money(block: Block, line: Line, text: str, is_labelled: bool = False) -> bool:
    """Read an item as cash or as a debt, and return whether it is one. `is_labelled` means after `Credits:`."""
    phrase = Phrase(text)
    sums = _sums_in(phrase, is_labelled)
    if sums and (debt := _DEBT.search(phrase.low)):
        _read_debt(block, line, phrase, debt, sums)
        return True
    cash = phrase.take(next((each for each in sums if each["currency"]), None))
    if not cash or "credits" in block.values:
        return False
    beside = phrase.low[: cash.start()] + split_brackets(phrase.low[cash.end() :])[0]
    if not is_all("beside_cash", beside):
        return False  # it is a thing's worth, as in `a ring worth 500 credits`
    block.state("credits", amount_of(cash), line)
    block.report_rest(line, phrase, "credits")
    return True
