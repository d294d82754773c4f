"""From a noun, type or frame to the verbs that take it, and from a word to its neighbours."""

from contextlib import suppress

from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import Match, Neighbour
from lexdb.base.slots import slot_named
from lexdb.lookup.scope import Scope


def search(
    scope: Scope,
    noun: str | None,
    type: str | int | None,
    frame: str | int | None,
    slot: str | None,
    limit: int,
) -> tuple[Match, ...]:
    if sum(wanted is not None for wanted in (noun, type, frame)) != 1 or (frame is not None and slot):
        raise LexdbError("Search for one thing: a noun or --type, either with --slot if you like, or a --frame.")
    if noun is not None:
        return scope.records(Match, "verbs_by_head", head=scope.head(noun), slot=slot_named(slot), limit=limit)
    if type is not None:
        return scope.records(Match, "verbs_by_type", type=scope.type(type).type_id, slot=slot_named(slot), limit=limit)
    return scope.records(Match, "verbs_by_frame", scf=scope.frame(frame or 0), limit=limit)


def similar(scope: Scope, word: str, kind: str | None) -> tuple[Neighbour, ...]:
    """The word's neighbours as a "verb", as a "noun", or as both, the commoner first."""
    scope.run("verbs" if kind == "verb" else "slots")
    verbs = () if kind == "noun" else scope.records(Neighbour, "similar_verbs", lemma=word.lower())
    nouns = () if kind == "verb" else scope.records(Neighbour, "similar_nouns", head=word.lower())
    if not verbs and not nouns:  # perhaps it is inflected
        with suppress(NotFoundError):
            verbs = (
                () if kind == "noun" else scope.records(Neighbour, "similar_verbs", lemma=scope.entry(word)["lemma"])
            )
        nouns = () if kind == "verb" else scope.records(Neighbour, "similar_nouns", head=scope.head(word))
    if not verbs and not nouns:
        raise NotFoundError(f"'{printable(word)}' is too rare in this corpus to have neighbours. Check its spelling.")
    if verbs and nouns and scope.ask("mostly_noun", lemma=word.lower())[0]["mostly_noun"]:
        return nouns + verbs
    return verbs + nouns
