"""Results as a notebook shows them: fragments of HTML that need no style sheet."""

from collections.abc import Iterable, Sequence
from html import escape

_VERB = '<b style="color:#b3261e">{}</b>'
_ARGUMENT = '<mark style="background:hsl({} 70% 86%);color:#111" title="{}">{} <small>{}</small></mark>'


def tables(title: str, *parts: tuple[Sequence[str], Sequence[Sequence[object]]]) -> str:
    """A heading, and a table for each pair of columns and rows that has any rows."""

    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag} style=text-align:left>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    shown = (
        f"<table>{line('th', names)}{''.join(line('td', row) for row in rows)}</table>" for names, rows in parts if rows
    )
    return f"<div><h4>{escape(title)}</h4>{''.join(shown)}</div>"


def marked_text(text: str, verbs: Iterable[tuple[int, int]], arguments: Iterable[tuple[int, int, str, str]]) -> str:
    """Each argument has its start, end, type and a note."""
    marks = {(start, end): _VERB.format(escape(text[start:end])) for start, end in verbs}
    for start, end, name, note in arguments:
        hue = sum(name.encode()) * 137 % 360
        marks.setdefault((start, end), _ARGUMENT.format(hue, escape(note), escape(text[start:end]), escape(name)))
    pieces, done = [], 0
    for (start, end), mark in sorted(marks.items()):
        if start >= done:
            pieces += [escape(text[done:start]), mark]
            done = end
    return f'<div style="white-space:pre-wrap;line-height:1.9">{"".join(pieces)}{escape(text[done:])}</div>'
