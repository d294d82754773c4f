r"""Takes out of a paragraph what its author did not say, and mends what saving it broke.

>>> cleaned(Traced.of("The govern-\nment didn&#39;t _act_.[3] Pre- and post-war U.S. p53")).text
"The government didn't act. Pre- and post-war U.S. p53"

Each pattern opens with the rare character that it is about, and only then looks behind, which is many times quicker.
"""

import re
import unicodedata

from lexdb.base.vocabulary import is_word
from lexdb.documents.lists import WORDS
from lexdb.documents.traced import Traced


def _any_of(name: str) -> str:
    return f"(?:{'|'.join(sorted(WORDS[name]))})"


_BREAK = r"[^\S\r\n]*[\r\n]\s*"
_ENTITY = re.compile(r"&(?:amp;)*#?\w{2,24};")
# The first byte of a character in UTF-8 and the next, both read as Windows-1252, Latin-1 or Mac Roman.
_GARBLED = "[Â-ô][\x80-\xbf\u0152-\u02dc\u2013-\u2122]|‚Ä|√[\xa0-\u2265]"
_HAS_GARBLED, _GARBLED_WORD = re.compile(_GARBLED), re.compile(rf"(?<![^ \r\n])[^ \r\n]*?(?:{_GARBLED})[^ \r\n]*")
_INVISIBLE = re.compile(f"\xad(?:{_BREAK})?|[\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # a terminal's
_ZERO_WIDTH_SPACE = re.compile("\u200b+")
_TYPESET = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]+")
_HYPHEN = re.compile("[\u2010\u2011]")
_EMOJI = re.compile(
    " ?[\U0001f000-\U0001faff\u2600-\u263f\u2643-\u266c\u2670-\u27bf\u2b00-\u2bff\u231a\u231b\u23e9-\u23fa"
    "\u20e3\U000e0020-\U000e007f®™]+"
)
_EMOTICON = re.compile(r" (?:[:;]-?[()DP])(?= |\Z)")
_APOSTROPHE = re.compile(r"(?i)[´`ʼʹ′‘‛\x92](?<=[^\W\d].)(?=(?:s|t|d|m|ve|ll|re|clock)\b)")
_TAG = re.compile(rf"</?{_any_of('inline_tags')}(?:\s+[\w-]+=[^<>]{{1,2000}})?/?>")
_BREAKING_TAG = re.compile(rf"(?i)</?{_any_of('breaking_tags')}(?:\s+[\w-]+=[^<>]{{1,2000}})?\s*/?>")
_EMPHASIS = re.compile(r"([_*](?<![\w*].)[_*]{0,2})(?![\s_*])[^_*]{1,400}(?<!\s)(\1)(?![^\W_]|\*)")
_BROKEN_WORD = re.compile(rf"-(?<=[^\W_]-)(?:{_BREAK}| )(?=([^\W_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*\Z")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_ENDS = re.compile(r"\A +| \Z")
_BULLET = re.compile(r"\A(?:(?:[-–—*+>·→⇒»]+|#{1,6}|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.(?= [A-Z])) )+")
_SYMBOL = r"[A-Z\d.^=][A-Za-z\d.=/-]{0,11}"
_TICKER = re.compile(
    rf" (?:<[A-Z.]{_SYMBOL}>|<[A-Z]>|<\d+\.[A-Z]+>|\([A-Z\d]{{2,6}}\.[A-Z]{{1,2}}\)"
    rf"|\({_any_of('exchanges')} ?: ?{_SYMBOL}\))|<(?<=\w<)[A-Z\d]+\.[A-Z]+>"
)
_BRACKETED_NAME = re.compile(r"(<)[A-Z][\w.&'-]* [\w.,&' -]{2,60}(?<! )(>)")
_NUMBERS = r"[1-9]\d{0,2}(?: ?[-–,;] ?[1-9]\d{0,2})*"
_NOTE = rf"\[(?:{_NUMBERS}|\^\w+|[a-z]|(?:note|nb|n) \d+|edit|[a-z ]+ needed|[a-z ]+\?)\]"
_NOTES = re.compile(rf" ?{_NOTE}(?:[-–, ]{{0,2}}{_NOTE})*(?::\d+(?:[-–]\d+)?)?(?!\w)")
_AUTHORS = r"(?:(?:van|von|de|der) )*[A-Z][\w'’-]+(?:(?:,| and| &|, and|, &)? [A-Z][\w'’-]+){0,4}(?: et al\.?)?"
_YEARS = r"(?:1[89]|20)\d\d[a-z]?(?:, ?(?:(?:1[89]|20)\d\d[a-z]?|[a-z]\b))*(?:[,:] ?(?:pp?\. ?)?\d+(?:[-–]\d+)?)?"
_CITATIONS = re.compile(rf" [(\[](?:(?:see also|see|e\.g\.|cf\.),? )?(?:{_AUTHORS},? {_YEARS}(?:[;,] )?)+[)\]]")
_YEAR_OF_WORK = re.compile(rf" \((?:(?<=et al\. \()|(?<=et al \()){_YEARS}\)")
_RAISED = "[⁰¹²³⁴-⁹]"
_SUPERSCRIPTS = re.compile(rf"{_RAISED}+(?:[,˒⁻–-]{_RAISED}+)*(?![\w⁺⁻])|[†‡]+(?!\w)")
_NOTE_AFTER_STOP = re.compile(
    rf"[.,](?<=[a-z]{{4}}.)[\"”’]?({_NUMBERS}|\*+)(?= [A-Z]|\Z)|(\*(?<=[a-z]{{3}}\*))(?= |\Z)"
)
_RUN_ON = re.compile(r"[.,;:!?](?<=[a-z]{2}.)(?=([A-Za-z][a-z]*)(?:['’][a-z]+)?(?:[,;.!?]?(?: |\Z)))")
_DASH = re.compile(r"[-—–―](?:(?<=-)-+|(?<!-))")
_LOOSE_HYPHEN = re.compile(r" -(?=[a-z]{2,} )")


def cleaned(text: Traced) -> Traced:
    """The prose of one paragraph, with single spaces."""
    text = _characters(text)
    if "<" in text.text:
        text = text.sub(_TAG, "").sub(_BREAKING_TAG, " ")
    text = text.sub(_BROKEN_WORD, _rejoined)
    text = text.sub(_SPACES, " ").sub(_ENDS, "").without_groups(_EMPHASIS).without_groups(_EMPHASIS)
    text = _without_marks(text.sub(_BULLET, ""))
    text = text.sub(_RUN_ON, _spaced_stop).sub(_DASH, _spaced_dash).sub(_LOOSE_HYPHEN, _spaced_hyphen)
    return text.sub(_ENDS, "")


def _characters(text: Traced) -> Traced:
    text = text.sub(_ENTITY, _unescaped).sub(_COLOUR, "")
    if not text.text.isascii():
        if _HAS_GARBLED.search(text.text):
            import ftfy

            text = text.sub(_GARBLED_WORD, lambda found: ftfy.fix_encoding(found[0]))
        text = text.sub(_INVISIBLE, "").sub(_ZERO_WIDTH_SPACE, _gap).sub(_HYPHEN, "-").sub(_EMOJI, _gap_of_emoji)
        text = text.sub(_TYPESET, lambda found: unicodedata.normalize("NFKC", found[0]))
        if not unicodedata.is_normalized("NFC", text.text):
            text = text.sub(_ACCENTED, lambda found: unicodedata.normalize("NFC", found[0]))
    return text.sub(_APOSTROPHE, "'")


def _without_marks(text: Traced) -> Traced:
    text = text.sub(_TICKER, "").without_groups(_BRACKETED_NAME).sub(_CITATIONS, _unless_cited)
    text = text.sub(_YEAR_OF_WORK, "").sub(_EMOTICON, "")
    if "[" in text.text:
        text = text.sub(_NOTES, _unless_cited)
    if not text.text.isascii():
        text = text.sub(_SUPERSCRIPTS, _unless_power)
    return text.without_groups(_NOTE_AFTER_STOP)


def _before(found: re.Match[str]) -> str:
    """The word that ends where a match begins, if any."""
    word = _LAST_WORD.search(found.string, max(found.start() - 40, 0), found.start())
    return word[0] if word else ""


def _unescaped(found: re.Match[str]) -> str:
    from ftfy.fixes import unescape_html

    return unescape_html(unescape_html(found[0]))


def _gap(found: re.Match[str]) -> str:
    """A zero-width space may stand within a word or between two."""
    first, second = _before(found), re.split(r"\W", found.string[found.end() : found.end() + 40])[0]
    return " " if is_word(first) and is_word(second) and not is_word(first + second) else ""


def _gap_of_emoji(found: re.Match[str]) -> str:
    return " " if found.string[found.end() : found.end() + 1].isalnum() else ""


def _rejoined(found: re.Match[str]) -> str:
    """A hyphen before a break was the typesetter's, or the word's own, or suspended as in "pre- and post-war"."""
    whole, second = _before(found), found[1]
    first, at_line_end = whole.rpartition("-")[2], found[0] != "- "
    if second in WORDS["suspending"] and not (at_line_end and not is_word(first) and is_word(first + second)):
        return found[0]
    if not first or not second.isalpha() or (second[0].isupper() and not first.isupper()):
        return "-" if at_line_end else found[0]
    if at_line_end and (len(first) == 1 or f"{first}-{second}" in found.string):
        return "-"
    apart = is_word(first) and is_word(second)
    if is_word(first + second) and (at_line_end or not (apart or first.isupper())):
        return ""
    if at_line_end:
        return "-" if apart or first != whole or first.isupper() else ""
    if first.endswith("ly") and second.endswith("ed"):
        return "-"
    suspended = "-" in " ".join(found.string[found.end() : found.end() + 60].split()[:4])
    return " - " if apart and len(first) > 2 and not suspended else found[0]


def _unless_cited(found: re.Match[str]) -> str:
    """Marks stay where the sentence needs them, and so does an index such as x[1]."""
    word, glued = _before(found), found[0][0] != " "
    needed = not found.start() or (0 < len(word) < 3 if glued else word.lower() in WORDS["citing"])
    return found[0] if needed and not (glued and word in WORDS["starters"] and len(word) > 1) else ""


def _unless_power(found: re.Match[str]) -> str:
    word, last = _before(found), found.string[found.start() - 1 : found.start()]
    note = (len(word) > 2 and word not in WORDS["powers"]) or (last != "" and last in '.,;:!?"”’')
    return "" if note or found[0][0] in "†‡" else found[0]


def _spaced_stop(found: re.Match[str]) -> str:
    """ "Soup.the cook" lacks a space; "example.com" and "os.path" do not."""
    first, second = _before(found), found[1]
    start = found.start() - len(first)
    if found.string[start - 1 : start] not in ("", " ", '"', "“", "(") or not is_word(second):
        return found[0]
    goes_on = found.string.startswith(" ", found.end(1))
    inflected = len(second) > 4 and second.endswith(("s", "ed", "ly")) and len(first) > 3
    opens = second.istitle() or (goes_on and (second in WORDS["starters"] or inflected))
    return found[0] + " " if found[0] not in ".:" or (opens and is_word(first)) else found[0]


def _spaced_dash(found: re.Match[str]) -> str:
    """The parser knows a dash between two letters or two spaces. A range and a minus sign are no dashes."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    if (before.isalnum() and after.isalnum()) or after.isdigit() or (found[0] == "–" and " " not in before + after):
        return found[0]
    return " " * bool(before.strip()) + found[0] + " " * bool(after.strip())


def _spaced_hyphen(found: re.Match[str]) -> str:
    """ "Up- and -regulated" is suspended."""
    word = found.string[found.end() : found.end() + 40].partition(" ")[0]
    return " - " if _before(found) not in WORDS["suspending"] and is_word(word) and len(word) > 2 else found[0]
