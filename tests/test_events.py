"""Events, stored and from new text."""

import pytest

from tests.corpus import conllu

DEALS = conllu(
    "Acme/Acme/NNP/4/nsubj may/may/MD/4/aux not/not/RB/4/neg buy/buy/VB/0/ROOT the/the/DT/7/det small/small/JJ/7/amod bank/bank/NN/4/dobj",
    "Acme/Acme/NNP/2/nsubj denied/deny/VBD/0/ROOT the/the/DT/4/det sale/sale/NN/2/dobj of/of/IN/4/prep shares/share/NNS/5/pobj",
    "Banks/bank/NNS/2/nsubj bought/buy/VBD/0/ROOT bread/bread/NN/2/dobj",
)


@pytest.fixture
def deals(write):
    return write("deals.conllu", DEALS)


def test_the_view_has_verbs_and_nouns_and_the_counts_only_verbs(cli, deals):
    cli.ok("ingest", deals)
    query = "select sentence, verb, text, nominal, negated, modal, under from events order by sentence, start"
    expected = [
        (1, "buy", "buy", False, True, "may", None),
        (2, "deny", "denied", False, False, None, None),
        (2, "sell", "sale", True, False, None, "deny"),
        (3, "buy", "bought", False, False, None, None),
    ]
    assert cli.rows(query) == expected
    ((arguments,),) = cli.rows("select arguments from events where negated")
    assert [(a["slot"], a["text"], a["start"], a["phrase"]) for a in arguments] == [
        ("subj", "Acme", 0, "Acme"),
        ("obj", "bank", 27, "the small bank"),
    ]
    assert cli.rows("select verb from verbs order by 1") == [("buy",), ("deny",)]
    assert cli.rows("select verb, modal from verb_uses where negated") == [("buy", "may")]
    cli.ok("reanalyse")
    assert cli.rows(query) == expected
    cli.ok("corpora", "remove", "default", "--yes")
    assert cli.rows("select count(*) from noun_use") == [(0,)]


def test_evaluation_scores_trees_and_text_and_refuses_a_file_without_roles(cli, write, deals):
    rows = [
        "1 Acme Acme PROPN NNP _ 4 nsubj _ _ _ ARG0 _",
        "2 will will AUX MD _ 4 aux _ _ _ ARGM-MOD _",
        "3 not not PART RB _ 4 advmod _ _ _ ARGM-NEG _",
        "4 approve approve VERB VB _ 0 root _ _ approve.01 V _",
        "5 its its PRON PRP$ _ 6 nmod:poss _ _ _ _ ARG1",
        "6 sale sale NOUN NN _ 4 obj _ _ sell.01 ARG1 V",
        "7 to to ADP IN _ 8 case _ _ _ _ _",
        "8 banks bank NOUN NNS _ 6 nmod _ _ _ _ _",
    ]
    scores = cli.json("evaluate", "events", write("roles.conllu", "\n".join(rows).replace(" ", "\t") + "\n"))
    found = {(row["input"], row["measure"]): (row["gold"], row["precision"], row["recall"]) for row in scores}
    assert found["gold trees", "verb arguments"] == (2, 100, 100)
    assert found["gold trees", "noun arguments"] == (1, 50, 100)
    assert found["raw text", "negation"] == found["raw text", "modals"] == (1, 100, 100)
    assert "has no roles" in cli.fails("evaluate", "events", deals)
