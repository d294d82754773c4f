"""The frame inventory, and the choice of a frame from what a verb use shows."""

from dataclasses import dataclass
from functools import cache

from lexdb.grammar.lists import VERBS, table

NO_FRAME = 0


@dataclass(frozen=True)
class Frame:
    scf: int
    name: str
    coarse: str
    complements: str
    conditions: frozenset[str]
    example: str


@cache
def frames() -> dict[int, Frame]:
    unclassified = Frame(NO_FRAME, "UNCLASSIFIED", "none", "", frozenset({"=0"}), "")
    return {NO_FRAME: unclassified} | {
        scf: Frame(scf, name, coarse, complements or "", frozenset((when or "").split()), example)
        for scf, name, coarse, complements, when, example in table("frames.tsv").rows()
    }


@cache
def _by_complements() -> dict[str, list[Frame]]:
    """Frames with the most conditions first."""
    found: dict[str, list[Frame]] = {}
    for frame in sorted(frames().values(), key=lambda frame: -len(frame.conditions)):
        found.setdefault(frame.complements, []).append(frame)
    return found


def classify(lemma: str, complements: str, facts: str) -> int:
    """The most specific frame that fits. Failing one, the complements that may be adjuncts are dropped.

    >>> frames()[classify("lend", "NP PP", "prep=to")].name
    'NP-TO-NP'
    >>> frames()[classify("say", "NP S", "")].name
    'NP-S'
    """
    true = {*facts.split(), *(f"verb={name}" for name, verbs in VERBS.items() if lemma in verbs)}
    parts = complements.split()
    while True:
        # Only the plain frames, S and THAT-S, care whether "that" is there.
        for wanted in (" ".join("THAT" if part == "S" else part for part in parts), " ".join(parts)):
            for frame in _by_complements().get(wanted, []):
                if frame.conditions <= true and (frame.conditions or parts != ["S"] or wanted == "S"):
                    return frame.scf
        optional = next((part for part in ("ADV", "PP") if part in parts), None)
        if optional is None:
            return NO_FRAME
        parts.remove(optional)
