import pytest
import spacy

from lexdb.base import downloads
from lexdb.readers import annotator
from lexdb.readers.annotator import Annotator

ATTRIBUTES = ["LEMMA", "TAG", "POS", "MORPH", "DEP", "HEAD", "SENT_START", "ENT_TYPE", "ENT_IOB"]
TEXTS = [
    "Acme raised its stake in the French bank to 12% on Monday. There was no reply.",
    "Let's say that they ain't gonna sell it, and that she has had enough.",
    "The protein p53 binds DNA.  It does so in Smith's laboratory in Leeds.",
    "That is the horse that Mary rode; her brother was to ride it too.",
    "Who did the minister ask to resign? Nobody in Paris has said.",
    "Yes",
    "Prices fell by $3 million after May said that exports may fall.",
    "They have been given the keys, which do not fit the door in Rome.",
]


def pipeline(customised):
    nlp = spacy.load(downloads.parser_model())
    if customised:
        nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "gene", "pattern": "p53"}])
        nlp.add_pipe("merge_entities")
        nlp.get_pipe("attribute_ruler").add([[{"ORTH": "The"}]], {"LEMMA": "capital"})
    return nlp


@pytest.mark.parametrize("customised", [False, True])
def test_parses_are_those_of_stock_spacy(customised):
    expected = [doc.to_array(ATTRIBUTES).tolist() for doc in pipeline(customised).pipe(TEXTS)]
    annotated = Annotator(pipeline(customised))
    together, singly = annotated(TEXTS), [annotated([text])[0] for text in TEXTS]
    assert [doc.to_array(ATTRIBUTES).tolist() for doc in together] == expected
    assert [doc.to_array(ATTRIBUTES).tolist() for doc in singly] == expected
    assert ("gene" in {entity.label_ for entity in together[2].ents}) == customised


def test_an_unchecked_version_of_spacy_takes_no_shortcut(monkeypatch):
    monkeypatch.setattr(annotator, "CHECKED_VERSIONS", set())
    for name in ("_parse_in_steps", "_RememberedMatches"):
        monkeypatch.delattr(annotator, name)
    assert Annotator(pipeline(False))(TEXTS)[0][1].dep_ == "ROOT"
