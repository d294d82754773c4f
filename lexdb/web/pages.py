"""HTML from templates that escape everything."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode

import jinja2

from lexdb.base.errors import harmless
from lexdb.base.results import Passage
from lexdb.export.highlights import stretches, typed_stretches


@jinja2.pass_context
def _link(context: jinja2.runtime.Context, path: str, **values: Any) -> str:
    """A link that stays in the page's corpus unless it names another."""
    values = {"corpus": context["corpus"], **values}
    return f"{path}?{urlencode({name: value for name, value in values.items() if value is not None})}"


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lexdb.web"),
    autoescape=True,
    finalize=lambda value: type(value)(harmless(value)) if isinstance(value, str) else value,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {"link": _link, "stretches": stretches, "typed_stretches": typed_stretches}
templates.filters |= {
    "percent": "{:.0%}".format,
    "thousands": "{:,}".format,
    "spaced": lambda verb: verb.replace("_", " "),
    "file_name": lambda path: PurePath(path).name,
}


def typed_page(passages: Iterable[Passage]) -> Iterator[str]:
    """One self-contained page of highlighted text."""
    return templates.get_template("typed_file.html").generate(passages=passages)
