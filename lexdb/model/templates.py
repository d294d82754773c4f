"""How a pattern is written. It is stored as a template, so that renaming a type rewords it."""

import re
from collections.abc import Mapping

_ANYTHING = "[Anything]"


def render(template: str, names: Mapping[int, str]) -> str:
    """A template has each type's number in braces, and doubles any other brace.

    >>> render("[{1}] raise {{doubt, fear}}", {1: "Bank"})
    '[Bank] raise {doubt, fear}'
    """
    return re.sub(r"\{\{|\}\}|\{(\d+)\}", lambda found: names[int(found[1])] if found[1] else found[0][0], template)


def template_of(verb: str, key: str, slots: list[tuple[str, int, bool]], words: str | None, note: str | None) -> str:
    """From a pattern's key and its slots, as (slot, type number, optional). `words` stand in the key's slot."""
    objects, complement, key_slot, _ = key.split("/", 3) if key else ("0", "" if slots else "...", "", "")
    phrase, complement = (complement, "") if complement.startswith("pp:") else ("", complement)
    always = "subj", *("obj", "recipient")[: int(objects) if objects.isdigit() else 0], key_slot, phrase
    types: dict[str, list[int]] = {slot: [] for slot in always if slot}
    for slot, type_id, _ in slots:
        types.setdefault(slot, []).append(type_id)
    optional = {slot for slot, _, is_optional in slots if is_optional}

    def literal(text: str) -> str:
        return text.replace("_", " ").replace("{", "{{").replace("}", "}}")

    def written(slot: str) -> str:
        text = "[" + " | ".join(f"{{{type_id}}}" for type_id in types[slot]) + "]" if types[slot] else _ANYTHING
        text = literal(words) if words and slot == key_slot else text
        text = f"{literal(slot[3:])} {text}" if slot.startswith("pp:") else text
        return f"({text})" if slot in optional else text

    order: list[str] = [slot for slot in ("recipient", "obj") if slot in types]
    order += [slot for slot in types if slot not in ("subj", "recipient", "obj")]
    parts = [written("subj"), literal(verb), *map(written, order), complement, note and f"<mostly {note}>"]
    return " ".join(filter(None, parts))
