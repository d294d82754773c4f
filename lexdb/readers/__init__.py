"""File formats: text in, a batch of tokens and edges out."""

from collections.abc import Sequence

from lexdb.readers import candc_deps, candc_grs, ccg_auto, ccg_xml, conll, rasp_text, rasp_xml, text
from lexdb.readers.batch import Batch, Piece
from lexdb.readers.formats import FORMATS

_PARSER_OUTPUT = {
    "conll": conll.read,
    "rasp": rasp_text.read,
    "rasp-xml": rasp_xml.read,
    "candc": candc_grs.read,
    "candc-deps": candc_deps.read,
    "ccg-auto": ccg_auto.read,
    "ccg-xml": ccg_xml.read,
}
_RAW = {"text": text.read_text, "markdown": text.read_markdown, "jsonl": text.read_json_lines}


def read(format_name: str, pieces: Sequence[Piece], model: str | None = None) -> Batch:
    """Read pieces of one format. Raw text is parsed with the spaCy `model`."""
    reader = FORMATS[format_name].reader
    return _RAW[reader](pieces, model) if reader in _RAW else _PARSER_OUTPUT[reader](pieces)
