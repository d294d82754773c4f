"""The names of slots."""

_CORE = ("subj", "obj", "recipient", "clause")
_OTHER_NAMES = {"subject": "subj", "nsubj": "subj", "ncsubj": "subj", "object": "obj", "dobj": "obj"}


def is_slot(typed: str) -> bool:
    return typed.lower() in (*_CORE, *_OTHER_NAMES) or typed.lower().startswith("pp:")


def slot_named(typed: str | None) -> str | None:
    """The slot that a user means by "object" or "to"."""
    if not typed:
        return None
    return _OTHER_NAMES.get(typed.lower(), typed.lower()) if is_slot(typed) else f"pp:{typed.lower()}"
