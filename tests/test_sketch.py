"""Look-ups give the same answers from the sketch as from the counts that it was made of."""

import random

import pytest

import lexdb
from lexdb.store import connection
from tests.corpus import clause, conllu, planted


@pytest.fixture
def varied(cli, write):
    """ "Eat" has more heads, and "bank" more verbs, than a list keeps."""
    chance = random.Random(0)
    heads = [clause("clerk", "eat", f"dish{int(chance.paretovariate(0.1)) % 900}") for _ in range(1500)]
    verbs = [clause("bank", f"act{int(chance.paretovariate(0.3)) % 200}", "fee") for _ in range(600)]
    paid = "Firms/firm/NNS/2/nsubj raised/raise/VBD/0/ROOT $5/$5/CD/2/dobj in/in/IN/2/prep May/May/NNP/4/pobj"
    cli.ok("ingest", write("a", planted(1500)), write("b", conllu(*heads, *verbs, paid)))
    return cli


def answers(url):
    with lexdb.connect(url) as own:
        verbs = [own.verb(verb, fillers=most) for verb in ("eat", "raise", "act150") for most in (3, 150)]
        found = [[verb.slots for verb in verbs], own._session.scope().ask("commonest_verbs", limit=30)]
        for limit in (2, 100, 300):
            found += [own.search(noun, slot=slot, limit=limit) for noun in ("bank", "pie") for slot in (None, "subj")]
            found += [own.search(frame="NP", limit=limit), own.compare("eat", "cook", limit=limit)]
            found += [own.compare("eat", "act150", limit=limit)]
        for wanted in ({}, {"head": "fee"}, {"head": "<money>"}, {"slot": "in"}, {"frame": "NP", "head": "fee"}):
            found += [own.examples("raise", **wanted, limit=limit) for limit in (1, 100, 1000)]
        return [*found, own.examples("raise", frame="NP"), own.examples("eat", slot="obj", head="dish1")]


def test_the_sketch_changes_no_answer(varied):
    before = answers(varied.url)
    varied.ok("build")
    assert varied.rows("select count(*) > 0 from sketch_in_scope where not whole") == [(True,)]
    assert answers(varied.url) == before


def test_look_ups_of_common_words_read_the_sketch_alone(built):
    lexicon = lexdb.connect(built.url)
    before = lexicon.verb("raise").slots, lexicon.search("bank")
    connection.open_lexicon(built.url).execute("delete from argument_head; delete from head_verb")
    assert (lexicon.verb("raise").slots, lexicon.search("bank")) == before


def test_a_sketch_is_not_used_once_the_corpus_has_changed(built, write):
    lexicon = lexdb.connect(built.url)
    lexicon.ingest(write("a", conllu(*[clause("bank", "raise", "flag")] * 500)))
    for _ in ("stale", "renewed"):
        assert lexicon.verb("raise").slots[0].by_count[0].head == "flag"
        assert lexicon.search("bank")[0].verb == "raise"
        assert len(lexicon.examples("raise", head="flag")) == 10
        lexicon.build()
    built.ok("corpora", "remove", "default", "--yes")
    assert built.rows("select count(*) from sketch_uses union all select count(*) from sketch_list") == [(0,), (0,)]
