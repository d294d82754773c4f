"""Refuses dependency labels that the grammar would take for no relation at all, and so lose every argument."""

import re

from lexdb.base.errors import InputError
from lexdb.base.lists import word_lists

_LISTS = word_lists("lexdb.readers", "words.toml")
_FOREIGN = {"SUD": "sud", "CoNLL-2008 (LTH)": "lth"}
_LABELS = {
    "conll": re.compile(r"^\d+\t(?:[^\t\n]*\t){5}\d+\t([^\t\n]+)\t", re.MULTILINE),
    "candc": re.compile(r"^\((\S+) \S+_\d+ \S+_\d+\)", re.MULTILINE),
}


def check_labels(reader: str, start: str, source: str) -> None:
    """Judge a file by its beginning."""
    labels = [label for label in _LABELS[reader].findall(start) if label != "_"] if reader in _LABELS else []
    unknown = [label for label in labels if re.split("[:_@]", label.lower())[0] not in _LISTS["known"]]
    remedy = "Convert them to UD, or parse the text with lexdb."
    for name, key in _FOREIGN.items():
        own = sum(re.split("[@-]", label)[0] in _LISTS[key] for label in labels)
        if own > len(labels) / 10:
            raise InputError(f"{source} has {name} labels, which lexdb does not read. {remedy}")
    if len(unknown) > len(labels) / 2:
        shown = ", ".join(list(dict.fromkeys(unknown))[:5])[:100]
        raise InputError(f"{source} has mostly unknown labels, such as {shown}. {remedy}")
