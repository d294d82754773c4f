"""Seeded property tests: readers give back what was written, and damage never crashes them."""

import json
from xml.sax.saxutils import quoteattr

import conllu as reference
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import grammar, readers
from lexdb.documents.paragraphs import paragraphs
from lexdb.ingest.extract import extract
from lexdb.readers.batch import Piece
from tests.corpus import read

FORMS = st.text("abZé9_:#(),'\"&$%;-", min_size=1, max_size=6)
LABELS = [
    "nsubj",
    "obj",
    "iobj",
    "obl",
    "case",
    "cop",
    "conj",
    "aux",
    "mark",
    "xcomp",
    "ccomp",
    "acl:relcl",
    "prep",
    "pobj",
]
TAGS = ["NN", "NNP", "VBD", "VBN", "VBG", "IN", "TO", "CD", "JJ"]


@st.composite
def sentences(draw):
    """Words as (form, tag, head, label). Each hangs on an earlier one."""
    forms = draw(st.lists(FORMS, min_size=2, max_size=8))
    return [
        (
            form,
            draw(st.sampled_from(TAGS)),
            draw(st.integers(1, n)) if n else 0,
            draw(st.sampled_from(LABELS)),
        )
        for n, form in enumerate(forms)
    ]


def as_conll(words):
    return "".join(
        f"{n}\t{form}\t{form}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n"
        for n, (form, tag, head, label) in enumerate(words, 1)
    )


def as_rasp(words):
    spelt = [f"|{form}:{n}_{'VV0' if tag[0] == 'V' else 'NN1'}|" for n, (form, tag, _, _) in enumerate(words, 1)]
    return f"({' '.join(spelt)}) 1 ; (-1.0)\n" + "".join(
        f"(|dobj| {spelt[w[2] - 1]} {spelt[n]})\n" for n, w in enumerate(words) if n
    )


def as_rasp_xml(words):
    lemmas = "".join(
        f"<lemma lem={quoteattr(w[0])} num='{n + 9}' wnum='{n}' pos='NN1'/>" for n, w in enumerate(words, 1)
    )
    grs = "".join(f"<gr type='dobj' head='{w[2] + 9}' dep='{n + 9}'/>" for n, w in enumerate(words, 1) if w[2])
    return f"<sentence><lemma-list>{lemmas}</lemma-list><nbest-parses><parse-set><gr-list>{grs}</gr-list></parse-set></nbest-parses></sentence>"


def tagged_line(words):
    return "<c> " + " ".join(f"{form}|{form}|{tag}|O|O|N" for form, tag, _, _ in words) + "\n"


def as_candc(words):
    return "".join(
        f"(dobj {words[w[2] - 1][0]}_{w[2] - 1} {w[0]}_{n})\n" for n, w in enumerate(words) if n
    ) + tagged_line(words)


def as_deps(words):
    return "".join(
        f"{words[w[2] - 1][0]}_{w[2]} PP/NP 1 {w[0]}_{n}\n" for n, w in enumerate(words, 1) if w[2]
    ) + tagged_line(words)


def as_auto(words):
    *modifiers, last = words
    nodes = "".join(f"(<T N 1 2> (<L N/N {tag} {tag} {form} N/N>) " for form, tag, _, _ in modifiers)
    return f"ID=1\n{nodes}(<L N {last[1]} {last[1]} {last[0]} N>){' )' * len(modifiers)}\n"


def as_ccg_xml(words):
    leaves = [
        f'<lf word={quoteattr(w[0])} lemma="x" pos="{w[1]}" cat="{"N" if w is words[-1] else "N/N"}"/>' for w in words
    ]
    return (
        "<ccg>"
        + "".join(f'<rule cat="N">{leaf}' for leaf in leaves[:-1])
        + leaves[-1]
        + "</rule>" * (len(words) - 1)
        + "</ccg>"
    )


WRITERS = {
    "conll": as_conll,
    "rasp": as_rasp,
    "rasp-xml": as_rasp_xml,
    "candc": as_candc,
    "candc-deps": as_deps,
    "ccg-auto": as_auto,
    "ccg-xml": as_ccg_xml,
}
CORPORA = st.lists(sentences(), min_size=1, max_size=4)


@pytest.mark.parametrize("format_name", WRITERS)
@given(corpus=CORPORA)
def test_words_and_edges_come_back(format_name, corpus):
    batch = readers.read(format_name, [Piece("\n".join(map(WRITERS[format_name], corpus)).encode())] * 2)
    assert batch.faults.rows() == []
    assert batch.sentences["part"].to_list() == [0] * len(corpus) + [1] * len(corpus)
    assert batch.tokens["form"].to_list() == [word[0] for words in corpus for word in words] * 2
    derived = format_name.startswith("ccg")  # there every word modifies the last
    expected = [
        (sentence, len(words) if derived else head, n - derived)
        for sentence, words in enumerate(corpus * 2)
        for n, (_, _, head, _) in enumerate(words, 1)
        if head
    ]
    assert sorted(batch.edges.filter(batch.edges["head"] > 0).select("sentence", "head", "dep").rows()) == sorted(
        expected
    )
    for sentence, form, start in batch.tokens.select("sentence", "form", "start").rows():
        assert batch.sentences["text"][sentence][start:].startswith(form)


@pytest.mark.parametrize("format_name", WRITERS)
@given(
    corpus=CORPORA,
    cut=st.floats(0, 1),
    length=st.integers(0, 400),
    noise=st.text("()|\t\n<>_: 0a", max_size=3),
)
def test_damage_gives_faults_and_never_a_crash(format_name, corpus, cut, length, noise):
    text = "\n".join(map(WRITERS[format_name], corpus))
    at = int(cut * len(text))
    rows = extract(format_name, [Piece((text[:at] + noise + text[at + length :]).encode())], None)
    assert set(rows.faults["sentence"]).isdisjoint(rows.uses["sentence"])
    assert all(0 < line <= text.count("\n") + 4 for line in rows.faults["line"])


@given(corpus=CORPORA)
def test_a_sentences_analysis_does_not_depend_on_its_neighbours(corpus):
    def uses(sentences):
        analysis = grammar.analyse(read("conll", "\n".join(map(as_conll, sentences))))
        return analysis.uses.select("position", "verb", "scf").rows(), analysis.arguments.select(
            "slot", "head", "entity"
        ).rows()

    apart = [uses([words]) for words in corpus]
    assert uses(corpus) == tuple([row for own in apart for row in own[n]] for n in (0, 1))


@given(corpus=CORPORA)
def test_conll_agrees_with_the_conllu_library(corpus):
    text = "\n".join(map(as_conll, corpus))
    expected = [
        (token["id"], token["form"], token["head"], token["deprel"]) for s in reference.parse(text) for token in s
    ]
    batch = read("conll", text)
    assert (
        list(
            zip(
                batch.tokens["position"],
                batch.tokens["form"],
                batch.edges["head"],
                batch.edges["label"],
                strict=True,
            )
        )
        == expected
    )


PROSE = st.text("Tab. ,\n\r\t“é\u2028𝔸", max_size=60)


@given(text=PROSE)
def test_paragraphs_lose_nothing_and_know_their_places(text):
    units = list(paragraphs(text))
    assert "".join(unit.text for unit in units).replace(" ", "") == "".join(text.split())
    assert all(
        text[place] == letter
        for unit in units
        for letter, place in zip(unit.text, unit.starts, strict=True)
        if letter != " "
    )


@given(text=PROSE)
def test_offsets_of_raw_text_and_json_lines_point_at_their_words(text):
    for batch in (read("text", text), read("jsonl", json.dumps({"text": text}))):
        assert "".join(batch.tokens["form"]) == "".join(text.split())
        assert all(text[offset:].startswith(form) for form, offset in batch.tokens.select("form", "offset").rows())


@given(parts=st.lists(st.sampled_from([*"ab -_*.\n[1]<>•²\u200b\xad😀", "&amp;", "Ã©", "the", "--"]), max_size=30))
def test_cleaning_keeps_any_text_in_order(parts):
    text = "".join(parts)
    for unit in paragraphs(text):
        assert len(unit.text) == len(unit.starts) == len(unit.ends)
        assert unit.text == " ".join(unit.text.split())
        assert sorted(unit.starts) == list(unit.starts)
        assert all(0 <= start <= end <= len(text) for start, end in zip(unit.starts, unit.ends, strict=True))
