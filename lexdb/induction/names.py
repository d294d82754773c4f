"""Short, distinct names for classes of nouns, from their members."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from lexdb.grammar.fillers import NAME_CLASSES
from lexdb.induction import wordnet

Members = Sequence[tuple[str, float]]  # heads with their weights, heaviest first

_CLASS_NAMES = {"<date>": "Time"}
_DIRECTIONS = ({"rise", "increase", "growth"}, {"fall", "decline", "drop", "decrease"})
_COMPANY_WORDS = ("company", "firm")
# Hypernyms that make good names. Most others are jargon, or true of too much.
_EVERYDAY = {
    "animal", "beverage", "bird", "body_part", "building", "chemical", "clothing", "colour", "container", "crime",
    "device", "disease", "document", "drug", "emotion", "feeling", "food", "fuel", "furniture", "game", "material",
    "meal", "metal", "music", "official", "organ", "plant", "protein", "relative", "room", "sound", "sport",
    "substance", "tool", "tree", "vehicle", "weapon", "worker",
}  # fmt: skip
_HYPERNYM_COVERS = 0.5


def names_for(classes: Sequence[Members]) -> list[str]:
    """A name for each class. Earlier classes have first choice. One without members is a miscellany.

    >>> names_for([[("<money>", 0.9), ("cash", 0.1)], [("car", 1), ("van", 0.9), ("truck", 0.8), ("ship", 0.7)]])
    ['Money', 'Vehicle']
    """
    names: dict[int, str] = {}
    # The class of people, organisations or places names its type even where common nouns outnumber it.
    classes = [sorted(members, key=lambda member: member[0] not in NAME_CLASSES) for members in classes]
    anchored_first = sorted(range(len(classes)), key=lambda n: not (classes[n] and classes[n][0][0].startswith("<")))
    for n in anchored_first:
        names[n] = next(name for name in map(_title, _candidates(classes[n])) if name not in names.values())
    return [names[n] for n in range(len(classes))]


def _title(word: str) -> str:
    plain = "".join(letter for letter in word.replace("_", " ") if letter.isalnum() or letter in " -")[:30]
    return plain[:1].upper() + plain[1:] or "Type"


def _candidates(members: Members) -> Iterator[str]:
    heads = [head for head, _ in members] or ["miscellany"]
    words = [(head, weight) for head, weight in members[:25] if not head.startswith("<")]
    if heads[0] == "<organisation>" and any(head in _COMPANY_WORDS for head, _ in words[:2]):
        yield "company"
    if heads[0].startswith("<"):
        yield _CLASS_NAMES.get(heads[0], heads[0])
    if all(direction & set(heads[:8]) for direction in _DIRECTIONS):  # opposites keep the same company
        yield "rise or fall"
    total = sum(weight for _, weight in words)
    if words and words[0][1] < 0.4 * total:  # no one member speaks for the class
        covered: Counter[str] = Counter()
        for head, weight in words:
            covered.update(dict.fromkeys(wordnet.hypernyms(head), weight))
        shared = [name for name, weight in covered.items() if weight >= _HYPERNYM_COVERS * total]
        readable = [name for name in shared if name in _EVERYDAY]
        yield from sorted(readable, key=lambda name: covered[name])
    yield from (head for head, _ in words[:3] if wordnet.hypernyms(head))
    yield from heads[:5]
    yield from ((f"{heads[0]} {n}" for n in count(2)) if len(heads[0]) < 25 else (f"type {n}" for n in count(2)))
