"""Events, stored and from new text."""

import csv

import pytest

import lexdb
from lexdb.base.events import FIELDS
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


def test_files_and_the_stored_corpus_give_the_same_events(built, deals):
    built.ok("ingest", deals, "--corpus", "deals")

    def untyped(events):
        for event in events:
            event |= {"source": None, "pattern": None, "sense": None}
            event["arguments"] = [own | {"type": None, "confidence": None} for own in event["arguments"]]
        return events

    found = built.json("events", deals)
    assert list(found[0]) == FIELDS
    assert all(own["type"] for event in found for own in event["arguments"])
    assert untyped(found) == untyped(built.json("events", "--corpus", "deals")) != []


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ("--verb Bought", ["buy", "bought"]),
        ("--verb buy --no-negated", ["bought"]),
        ("--modal", ["buy"]),
        ("--verb sell --verb deny --no-embedded", ["denied"]),
        ("--nominal", ["sale"]),
        ("--head object=shares", ["sale"]),
        ("--head subj=acme --head obj=bank --head obj=bread", ["buy"]),
        ("--type obj=Food", ["bought"]),
        ("--type any=Anything --no-nominal", ["buy", "denied", "bought"]),
    ],
)
def test_queries_by_structure(built, deals, conditions, expected):
    assert [event["text"] for event in built.json("events", deals, *conditions.split())] == expected


def test_stored_events_by_class_and_type(built):
    ((number,),) = built.rows("select class from verb_classes where lemma = 'eat'")
    members = {lemma for (lemma,) in built.rows(f"select lemma from verb_classes where class = {number}")}
    assert {event["verb"] for event in built.json("events", "--class", number)} == members
    eaten = built.json("events", "--verb", "eat", "--type", "obj=Food")
    assert eaten
    assert all(event["pattern"] for event in eaten)
    assert built.json("events", "--verb", "eat", "--type", "obj=Person") == []


@pytest.mark.parametrize(
    ("conditions", "message"),
    [("--type Food", "obj=VALUE"), ("--type obj=Fod", "Food"), ("--sense 1", "one verb"), ("--class 999", "no class")],
)
def test_a_faulty_query_is_refused(built, deals, conditions, message):
    assert message in built.fails("events", deals, *conditions.split())


def test_the_type_decides_whether_a_noun_is_an_event():
    lexicon = lexdb.load()
    for text, verbs in [
        ("The Bush administration resigned.", []),
        ("The building collapsed.", []),
        ("The building of the dam took years.", ["build"]),
        ("The painting was stolen.", []),
        ("Drug administration took an hour.", ["administer"]),
    ]:
        assert [event.verb for event in lexicon.events(text, nominal=True)] == verbs


def test_a_spreadsheet_has_a_column_for_each_main_slot(built, deals):
    rows = list(csv.DictReader(built.ok("events", deals, "--format", "csv").out.splitlines()))
    assert [(row["subj"], row["obj"], row["negated"]) for row in rows[:2]] == [
        ("Acme", "the small bank", "true"),
        ("Acme", "the sale of shares", "false"),
    ]
    assert "the small bank" in built.ok("events", deals).out
