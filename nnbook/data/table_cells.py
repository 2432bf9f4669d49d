"""What one cell of a table says."""

import re
import unicodedata
from decimal import Decimal
from typing import Any, NamedTuple

# No class is called by these names, which programs write for a failed calculation.
SURE_GAPS = {
    *(
        "#N/A",
        "#DIV/0!",
        "#VALUE!",
        "#REF!",
        "#NAME?",
        "#NUM!",
        "#NULL!",
        "#Н/Д",
        "#NV",
    ),
    *("", "NaN", "nan", "<NA>", "NaT", r"\N"),
}
LIKELY_GAPS = {"NA", "N/A", "n/a", "NULL", "null", "?"}
GAPS_AMONG_NUMBERS = {gap.casefold() for gap in SURE_GAPS | LIKELY_GAPS} | {
    *("none", "n.a.", "н/д", "-", "--", "–", "—", ".", "..", "...")
}

_MONEY = (
    r"(?:US|[ACR])?[$¢£¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CNY|INR|UAH|RUB|PLN|kr\.?"
)
_UNIT = (
    rf"%|{_MONEY}|zł|Kč|грн\.?|руб\.?|р\.|°[CF]?"
    r"|[kcm]?m|m2|[km]?g|ml|lbs?|oz|ft|min|[ксм]?м|[км]?г"
)
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_MONEY})? ?(?P<inner>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]{0,400}\d)?\.?)(?P<power>[eE][-+]?\d{1,3})?"
    rf" ?(?P<after>{_UNIT})?(?P<last>-?)"
)
_BRACKETS = re.compile(r"([^()\d]*)\(([^()]+)\)([^()\d]*)")
_SIGNS = str.maketrans("−–’", "--'")
# Thousands come in threes, or in India in twos before the last three.
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])(?:(?:\d{{3}}\1)*|(?:\d\d\1)+)\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
_BARE = {
    ".": str.maketrans("", "", ",' "),
    ",": str.maketrans(",", ".", ".' "),
}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")


class Number(NamedTuple):
    """A cell's value under each decimal mark that makes sense of it, and its unit."""

    readings: dict[str, float]
    unit: str = ""


def spell(cell: Any) -> str:
    """The cell as text, with single spaces and composed accents."""
    if not isinstance(cell, str):
        return "" if cell != cell else str(cell).removesuffix(".0")
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def fold(cell: Any) -> str:
    """What is left of a cell when capitals and spacing do not count."""
    return unicodedata.normalize("NFKC", spell(cell)).casefold()


def read_number(word: str) -> Number | None:
    """The number in a cell such as "1 234,5", "($12.50)" or "84%", if there is one."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_SIGNS)
    if word.count("(") == 1 and (debt := _BRACKETS.fullmatch(word)):
        word = "-" + "".join(debt.groups()).strip()
    if not (parts := _AMOUNT.fullmatch(word)):
        return None
    sign, before, inner, digits, power, after, last = parts.groups("")
    if len(sign := sign + inner + last) > 1 or (before and after):
        return None
    readings = {}
    for mark, pattern in _DIGITS.items():
        if pattern.fullmatch(digits):
            bare = sign + digits.translate(_BARE[mark]) + power
            readings[mark] = float(Decimal(bare) / 100 if after == "%" else bare)
    return Number(readings, before or after) if readings else None


def is_word(word: str) -> bool:
    """Whether this is neither a number nor something that stands for a missing one."""
    return word.casefold() not in GAPS_AMONG_NUMBERS and not read_number(word)
