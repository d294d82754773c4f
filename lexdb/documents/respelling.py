"""A paragraph as the parser should see it: in the spelling that it was trained on, character for character.

>>> respelt("IBM OPENS A PLANT IN NEW YORK. They were “buildin’ it”.")
'IBM opens a plant in New York. They were "building it".'
"""

import re

from lexdb.base import vocabulary
from lexdb.documents.lists import WORDS

_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_ID = re.compile(r"id(?<= id)\b")  # the parser knows only the "I'd" that is so spelt
_DROPPED_G = re.compile(r"\b[A-Za-z]+in'(?!\w)")
_SENTENCE = re.compile(r"(?:[^.!?]+|[.!?](?! )|(?<=\b[A-Za-z])\.)+")
_WORD = re.compile(r"(?<![\w.])[A-Za-z]+(?:'[A-Za-z]+)?(?!\w|\.\w)")
_CAPITALISED_PAIR = re.compile(r"[A-Z][A-Za-z]*(?:'[A-Za-z]+)? [A-Z]")
_FEWEST_WORDS = 3
_LONGEST_ACRONYM = 3


def respelt(text: str) -> str:
    text = _ID.sub("ID", text.translate(_STRAIGHT))
    if "in'" in text:
        text = _DROPPED_G.sub(_with_g, text)
    return _SENTENCE.sub(_recased, text) if _CAPITALISED_PAIR.search(text) else text


def _with_g(found: re.Match[str]) -> str:
    word = found[0][:-1]
    return word + "g" if word.lower() not in WORDS["whole_in"] and vocabulary.is_word(word + "g") else found[0]


def _recased(sentence: re.Match[str]) -> str:
    """A sentence in capitals or Title Case gets the capitals that its words usually have."""
    text, found = sentence[0], []
    for word in _WORD.finditer(text):
        if word[0].islower() and word[0] not in WORDS["minor"]:
            return text
        found.append(word)
    words = [word[0].partition("'")[0] for word in found]
    capitalised = [word for word in words if not word.islower()]
    if len(capitalised) < _FEWEST_WORDS or not any(map(vocabulary.is_word, capitalised[1:])):
        return text
    shouted, names = all(map(str.isupper, words)), vocabulary.names()
    usual = [_usual(word, shouted) for word in words]
    for n in range(len(words) - 1):
        if pair := names.get(f"{words[n]} {words[n + 1]}".lower()):
            usual[n : n + 2] = pair.split()
    usual[0] = usual[0][0].upper() + usual[0][1:]
    letters = list(text)
    for word, spelling in zip(found, usual, strict=True):
        letters[word.start() : word.end()] = spelling + word[0][len(spelling) :].lower()
    return "".join(letters)


def _usual(word: str, shouted: bool) -> str:
    lower = word.lower()
    if word.islower() or not (shouted or word.istitle()):
        return word
    if lower == "i" or lower not in WORDS["starters"] | WORDS["minor"]:
        word = word.title() if shouted and len(word) > _LONGEST_ACRONYM else word
        return vocabulary.names().get(lower) or (lower if vocabulary.is_word(word) else word)
    return lower
