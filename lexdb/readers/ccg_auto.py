"""CCG derivations in AUTO form, as CCGbank, C&C, depccg, EasyCCG and EasySRL write it."""

import re
from collections.abc import Sequence

from lexdb.readers.batch import Batch, Piece
from lexdb.readers.ccg_derivation import Constituent, Derivation
from lexdb.readers.rows import Edge, MalformedError, Rows, Word

# Categories hold brackets too, so a tree is no S-expression.
_ITEM = re.compile(r"\s*(?:\(<T (?P<node>\S+)[^>]*>|\(<L (?P<leaf>\S+(?: \S+){4,6}?)>\)|\))")
_HEADER = re.compile(r"ID=([^\s,]+)|SENTENCE:(\d+):")
_FAILURES = (["fail"], ["FAILED"])


def read(pieces: Sequence[Piece]) -> Batch:
    rows = Rows("ccg")
    for part, piece in enumerate(pieces):
        waiting: tuple[int, str, str] | None = None
        for number, line in enumerate(piece.text.split("\n"), piece.line):
            if header := _HEADER.match(line):
                if waiting:  # a header without a tree is a failed parse
                    with rows.sentence(part, *waiting):
                        pass
                waiting = number, line, header[1] or header[2]
            elif line.strip() and not line.startswith("#"):
                with rows.sentence(part, number, line, waiting[2] if waiting else None):
                    rows.add(*_parse(re.sub(r"^CCG:\d+:", "", line.strip())))
                waiting = None
    return rows.batch()


def _parse(tree: str) -> tuple[list[Word], list[Edge]]:
    derivation = Derivation()
    open_nodes: list[tuple[str, list[Constituent]]] = [("", [])]
    at = 0
    while at < len(tree):
        item = _ITEM.match(tree, at)
        if item is None or (len(open_nodes) == 1 and not item.lastgroup):
            raise MalformedError(f"expected (<T, (<L or ) at character {at + 1}; is the tree cut off?")
        at = item.end()
        if item["node"]:
            open_nodes.append((item["node"], []))
        elif item["leaf"]:
            written, *fields = item["leaf"].split(" ")
            open_nodes[-1][1].append(derivation.leaf(_word(fields), written))
        else:
            written, children = open_nodes.pop()
            open_nodes[-1][1].append(derivation.node(written, children))
    if len(open_nodes) > 1:
        raise MalformedError("the tree is never closed; is it cut off?")
    words, edges = derivation.parse()
    return ([], []) if [word.form for word in words] in _FAILURES else (words, edges)


def _word(fields: list[str]) -> Word:
    if len(fields) == 6:
        form, lemma, tag, entity = fields[:4]
        return Word(form, None if lemma in ("XX", "X") else lemma, tag, None, entity)
    return Word(fields[2], tag=fields[0])
