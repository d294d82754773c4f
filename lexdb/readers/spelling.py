"""A sentence's text, and the place of each word in it."""

import numpy as np
import polars as pl
import pyarrow

from lexdb.base.coded import Coded
from lexdb.base.columns import as_arrow, followed_by, run_together

# What typesetting leaves within words, as in text copied from a PDF, and how they are spelt without it.
SOFT_HYPHEN = "\xad"
TYPESET = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", SOFT_HYPHEN: ""}


def placed(given: pl.Series, words: Coded) -> tuple[pl.Series, pl.Series]:
    """Spell each sentence from its words, unless it is given a text in which they can all be found."""
    sentence, forms = words["sentence"], words.distinct["form"].fill_null("")
    sizes = np.bincount(sentence, minlength=len(given))
    firsts = sizes.cumsum() - sizes
    spaced = np.diff(sentence, append=-1) == 0
    if "joined" in words.numbers.columns:
        spaced &= ~words.numbers["joined"].fill_null(False).to_numpy()
    bare = as_arrow(forms)
    either = pyarrow.concat_arrays([bare, followed_by(bare, " ")])
    spelt = pl.Series(run_together(either, words.codes + len(forms) * spaced, sizes))
    before = np.append(0, (forms.str.len_chars().to_numpy().take(words.codes) + spaced).cumsum(dtype=np.int64))
    starts = before[:-1] - before[firsts].repeat(sizes)
    texts = spelt.zip_with(pl.Series(sizes > 0), given)
    differing = (given != texts).arg_true().to_list()
    if differing:
        written, kept = forms.gather(words.codes).to_list(), {}
        for n, text in zip(differing, given.gather(differing), strict=True):
            own = slice(firsts[n], firsts[n] + sizes[n])
            if places := _find_words(text, written[own]):
                starts[own], kept[n] = places, text
        texts = texts.scatter(list(kept), pl.Series(list(kept.values()), dtype=pl.String))
    return texts, pl.Series("start", starts)


def _find_words(text: str, forms: list[str]) -> list[int] | None:
    places, cursor = [], 0
    for form in forms:
        if (place := text.find(form, cursor)) < 0:
            return None
        places.append(place)
        cursor = place + len(form)
    return places
