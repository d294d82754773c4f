"""Whether a text is English prose, judged from its beginning."""

import re
from collections import Counter

from lexdb.base.vocabulary import is_word
from lexdb.documents.lists import WORDS

_WORD = re.compile(r"[^\W\d_]+")
_CODE = re.compile(
    r"[{}]\s*\Z|\);\s*\Z|\A\s*(?:#include|#!|//|/\*|@\w+\Z|\$ "
    r"|(?:def|class|function|func|fn) \w+ ?[({:]|import [\w.]+(?: as \w+)?;?\Z"
    r"|from [\w.]+ import |return\b[^.]*\Z|(?:if|for|while|elif|else|try|except|with)\b.*:\Z|(?:var|let|const) \w+ ?="
    r"|[\w.\[\]$]+ ?(?:[-+:]?=|<-) ?\S|[\w.]+\(.*\);?\Z|(?:SELECT|FROM|WHERE|INSERT INTO|CREATE TABLE) )"
)
_LOGGED = re.compile(r"\W?\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*\b(?:INFO|DEBUG|WARN|WARNING|ERROR)\b|\d+(?:\.\d+){3} ")
_FIELD = re.compile(r"\A\s*(?:[a-z][\w-]*:(?: |\Z)|\[[\w .]+\]\Z)")
_TAG = re.compile(r"[A-Z][A-Z\d$_-]*|\d+|_|\W+")
_FEWEST_WORDS = 5


def other_than_prose(text: str) -> str | None:
    """What the text is, if it is plainly not prose.

    >>> other_than_prose("import os\\nx = 1\\nprint(x)"), other_than_prose("We import oil.")
    ('source code', None)
    """
    lines = [line.rstrip() for line in text.splitlines() if line.strip()][:300]
    if text.startswith("#!") or (len(lines) > 1 and _share(_CODE, lines) > 0.5):
        return "source code"
    if len(lines) > 1 and _share(_LOGGED, lines) > 0.6:
        return "a log"
    if len(lines) > 3 and _share(_FIELD, lines) > 0.8 and re.search(r"(?m)^\s*[a-z]+[_-]\w+:|^\[", text):
        return "fields and their values"
    rows = [line.split() for line in lines if not line.startswith("#")]
    width, count = next(iter(Counter(map(len, rows)).most_common(1)), (0, 0))
    if count >= 0.9 * len(rows) and count > (9 if width == 1 else 2):
        columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
        coded = sum(all(map(_TAG.fullmatch, column)) and any(map(str.isalnum, column)) for column in columns[1:])
        spoken = all(row[-1].endswith((".", "!", "?")) for row in rows) or text.isupper()
        if not spoken and (width == 1 or coded >= width / 4):
            return "a word list" if width == 1 else "columns of tokens or figures"
    written = "".join(text.split())
    if len(written) > 30 and sum(map(str.isalpha, written)) < 0.4 * len(written):
        return "figures or symbols"
    return None


def _share(pattern: re.Pattern[str], lines: list[str]) -> float:
    return sum(bool(pattern.search(line[:300])) for line in lines) / len(lines)


def is_foreign(text: str) -> bool:
    """Whether the text is plainly not English. Names, and a few words alone, prove nothing.

    >>> is_foreign("Le conseil a voté le budget de la ville hier soir."), is_foreign("Pax6 upregulates crystallins.")
    (True, False)
    """
    words = _WORD.findall(text)
    if sum(word.lower() in WORDS["english"] for word in words) >= 0.12 * len(words):
        return False
    letters = "".join(words)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:
        return len(letters) > _FEWEST_WORDS
    common = [word for word in words if len(word) > 1 and (word.islower() or text.isupper())]
    unknown = [word for word in common if not is_word(word)]
    # A line of jargon has unknown words too, but no short ones.
    telling = len(common) >= 5 * _FEWEST_WORDS or any(len(word) < 5 for word in unknown)
    return len(common) >= _FEWEST_WORDS and len(unknown) > len(common) / 2 and telling
