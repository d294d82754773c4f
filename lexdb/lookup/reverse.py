"""From a noun, type or frame to the verbs that take it, and from a word to its neighbours."""

from contextlib import suppress

from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import Match, Neighbour, Page, Row
from lexdb.base.slots import slot_named
from lexdb.lookup.forms import lemmas_of
from lexdb.lookup.scope import Scope, tidied


def search(
    scope: Scope,
    noun: str | None,
    type: str | int | None,
    frame: str | int | None,
    slot: str | None,
    exact: bool,
    offset: int,
    limit: int,
) -> Page[Match]:
    slot = slot_named(slot and slot.strip())
    if sum(wanted is not None for wanted in (noun, type, frame)) != 1 or (frame is not None and slot):
        raise LexdbError("Search for one thing: a noun or a type, either with a slot if you like, or a frame.")
    if noun is not None:
        return scope.page(Match, "verbs_by_head", offset, limit, head=scope.head(noun, exact), slot=slot)
    if type is not None:
        types = [own.type_id for own in scope.subtypes(type)]
        return scope.page(Match, "verbs_by_type", offset, limit, run=scope.run("slots"), types=types, slot=slot)
    return scope.page(Match, "verbs_by_frame", offset, limit, scf=scope.frame(frame or 0))


def noun(scope: Scope, typed: str, exact: bool) -> Row:
    head = scope.head(typed, exact)
    found = scope.ask("head_counts", heads=[head], verbs=None)
    return {"head": head, "count": found[0]["count"] if found else 0}


def suggestions(scope: Scope, typed: str, limit: int) -> list[Row]:
    start = tidied(typed)
    first, _, particle = start.lower().partition(" ")
    verbs = [f"{lemma} {particle}".strip().replace(" ", "_") for lemma in lemmas_of(first, "verb")]
    starts = {"verb": start.lower().replace(" ", "_"), "head": start, "lower": start.lower()}
    return scope.ask("suggestions", verbs=verbs, limit=limit, **starts) if start else []


def similar(scope: Scope, word: str, kind: str | None) -> tuple[Neighbour, ...]:
    """The word's neighbours as a "verb", as a "noun", or as both, the commoner first."""
    scope.run("verbs" if kind == "verb" else "slots")
    lemma = tidied(word).lower()
    with suppress(NotFoundError):
        lemma = scope.entry(word)["lemma"] if kind != "noun" else lemma
    head = scope.head(word.lower())
    verbs = () if kind == "noun" else scope.records(Neighbour, "similar_verbs", lemma=lemma)
    nouns = () if kind == "verb" else scope.records(Neighbour, "similar_nouns", head=head)
    if not verbs and not nouns:
        raise NotFoundError(f"'{printable(word)}' is too rare in this corpus to have neighbours. Check its spelling.")
    if verbs and nouns and scope.ask("mostly_noun", lemma=lemma, head=head)[0]["mostly_noun"]:
        return nouns + verbs
    return verbs + nouns
