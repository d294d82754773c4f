"""Lemmas for formats that lack them, and word forms for formats that have only lemmas."""

import threading
from functools import lru_cache

SUBJECT_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "whom": "who"}
_OBJECT_PRONOUNS = {subject: form for form, subject in SUBJECT_PRONOUNS.items()}
_PENN_BY_AFFIX = {"s": "VBZ", "ed": "VBD", "en": "VBN", "ing": "VBG"}
_BE_BY_TAG = {"VBM": "am", "VBR": "are", "VBDR": "were", None: "are"}
_LIBRARY = threading.Lock()  # it loads its tables on first use, unguarded


@lru_cache(maxsize=200_000)
def lemmatise(form: str, upos: str) -> str:
    """The lemma of a lower-case NOUN or VERB.

    >>> lemmatise("rose", "VERB"), lemmatise("rose", "NOUN")
    ('rise', 'rose')
    """
    import lemminflect

    with _LIBRARY:
        return (lemminflect.getLemma(form, upos) or (form,))[0] or form


@lru_cache(maxsize=200_000)
def inflect(stem: str, affix: str | None, tag: str | None) -> str:
    """The word that RASP writes as `stem+affix`, given its CLAWS tag if there is one.

    >>> inflect("rise", "ed", "VVD"), inflect("share", "s", "NN2"), inflect("he", "", None)
    ('rose', 'shares', 'him')
    """
    if affix is None:
        return stem
    if stem.lower() == "be" and (not affix or tag == "VBDR"):
        return _BE_BY_TAG.get(tag, stem)
    if affix not in _PENN_BY_AFFIX:
        return _OBJECT_PRONOUNS.get(stem.lower(), stem)
    import lemminflect

    penn = "NNS" if (tag or "").startswith("N") and affix == "s" else _PENN_BY_AFFIX[affix]
    with _LIBRARY:
        return (lemminflect.getInflection(stem, "VBN" if tag == "VVN" else penn) or (stem,))[0]


def spells(form: str, stem: str, affix: str | None) -> bool:
    """Whether a word of a sentence can be what RASP writes as `stem+affix`."""
    form, stem = form.lower(), stem.lower()
    if affix is None:
        return form == stem
    if form == stem:
        return affix in ("ed", "en", "")
    if (form.startswith(stem[:-1]) and len(stem) > 3 and form.endswith(affix)) or SUBJECT_PRONOUNS.get(form) == stem:
        return True
    return form[0].isalpha() and stem in (lemmatise(form, "VERB"), lemmatise(form, "NOUN"))
