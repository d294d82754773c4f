"""Entries on a corpus whose senses, idioms and alternations are planted."""

import random

import pytest

import lexdb
from lexdb.induction import evidence
from tests import corpus
from tests.conftest import Cli, built_from, database

PEOPLE = ["teacher", "farmer", "nurse", "doctor", "student", "soldier"]
FOODS = ["bread", "soup", "cake", "cheese", "sandwich", "steak", "pudding", "sausage"]
THINGS = ["window", "bottle", "plate", "chair", "lamp", "vase"]
PAPERS = ["letter", "report", "book", "magazine", "newspaper", "novel"]
PLACES = ["place", "town", "village", "city", "garden", "park"]


def sentence(subject, verb, noun=None, determiner="the", recipient=None, to=None, negated=False):
    lemma, form = verb.split()
    words = [("The", "the", "DT", 2, "det"), (subject, subject, "NN", "V", "nsubj")]
    words += [("never", "never", "RB", "V", "neg")] * negated + [(form, lemma, "VBD", 0, "ROOT")]
    root = len(words)

    def phrase(word, article, head, label):
        words.extend(
            [(article, article, "DT", len(words) + 2, "det")] * bool(article) + [(word, word, "NN", head, label)]
        )

    if recipient:
        phrase(recipient, "the", "V", "dative")
    if noun:
        phrase(noun, determiner, "V", "dobj")
    if to:
        words.append(("to", "to", "IN", "V", "prep"))
        phrase(to, determiner, len(words), "pobj")
    return " ".join(f"{a}/{b}/{tag}/{root if head == 'V' else head}/{label}" for a, b, tag, head, label in words)


def planted(size, seed=0):
    chance = random.Random(seed)
    pick, article = chance.choice, lambda: chance.choice(["the", "a", "this", "that"])
    kinds = [
        lambda: sentence(pick(PEOPLE), "eat ate", pick(FOODS), article()),
        lambda: sentence(pick(PEOPLE), "eat ate"),
        lambda: sentence(pick(PEOPLE), "break broke", pick(THINGS), article()),
        lambda: sentence(pick(THINGS), "break broke"),
        lambda: sentence(pick(PEOPLE), "read read", pick(PAPERS), article()),
        lambda: sentence(pick(PEOPLE), "visit visited", pick(PLACES), article()),
        lambda: sentence(pick(PEOPLE), "take took", pick(THINGS + PAPERS), article()),
        lambda: sentence(pick(["meeting", "wedding", "election", "concert"]), "take took", "place", None),
        lambda: sentence(pick(PEOPLE), "give gave", pick(PAPERS), article(), recipient=pick(PEOPLE)),
        lambda: sentence(pick(PEOPLE), "give gave", pick(PAPERS), article(), to=pick(PEOPLE)),
        lambda: sentence(pick(PEOPLE), "budge budged", negated=True),
    ]
    return corpus.conllu(*(pick(kinds)() for _ in range(size)))


@pytest.fixture(scope="module")
def template(server, migrated_template, tmp_path_factory):
    (path := tmp_path_factory.mktemp("entries") / "planted.conllu").write_text(planted(2500))
    with built_from(server, migrated_template, path) as name:
        yield name


@pytest.fixture
def entries(server, template, capsys):
    with database(server, template) as url:
        yield Cli(url, capsys)


def patterns(cli, verb):
    return [
        text for (text,) in cli.rows(f"select pattern from verb_patterns where verb = '{verb}' order by count desc")
    ]


def test_a_slot_shows_the_level_that_its_fillers_support(entries):
    assert {"[Person] eat [Food]", "[Person] eat"} <= set(patterns(entries, "eat"))
    assert patterns(entries, "budge") == ["[Person] budge <mostly negated>"]


def test_an_idiom_is_a_pattern_and_a_sense_of_its_own(entries):
    [(verb, pattern, sense)] = entries.rows("select verb, pattern, sense from verb_patterns where idiom")
    assert (verb, pattern.partition("] ")[2]) == ("take", "take place")
    assert entries.rows(f"select count(*) from verb_patterns where verb = 'take' and sense = {sense}") == [(1,)]
    with lexdb.connect(entries.url) as lexicon:
        fixed, free = (lexicon.type_text(text)[0] for text in ("The wedding took place.", "The nurse took a bottle."))
    assert (fixed.pattern, fixed.sense) == (pattern, sense) and free.sense not in (sense, None)


def test_patterns_that_share_their_fillers_are_linked(entries):
    found = entries.rows("select verb, alternation from verb_alternations order by 1")
    assert found == [("break", "causative"), ("eat", "object drop"), ("give", "dative")]
    assert "causative" in entries.ok("show", "break").out


def test_every_use_has_one_pattern_and_senses_go_by_frequency(entries):
    by_use = entries.rows("select verb, pattern_id, count(*) from verb_uses group by 1, 2 order by 1, 2")
    assert by_use == entries.rows("select verb, pattern_id, count from verb_patterns order by 1, 2")
    with lexdb.connect(entries.url) as lexicon:
        senses = lexicon.verb("take").senses
    assert [own.sense for own in senses] == list(range(1, len(senses) + 1))
    assert [own.count for own in senses] == sorted((own.count for own in senses), reverse=True)
    assert all("took" in own.example for own in senses)


def test_a_rebuild_keeps_ids_reads_only_what_is_new_and_equals_a_first_build(entries, write, monkeypatch):
    from lexdb.model import encoder

    query, more = (
        "select pattern_id, pattern from verb_patterns where count >= 50",
        write("more.conllu", planted(25, 1)),
    )
    before, read, encode = entries.rows(query), [], encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda spans: read.append(len(spans)) or encode(spans))
    entries.ok("ingest", more)
    entries.ok("build")
    again, read[:] = sum(read), []
    assert set(before) <= set(entries.rows(query))
    entries.ok("ingest", more, write("first.conllu", planted(2500)), "--corpus", "whole")
    entries.ok("build", "--corpus", "whole")
    assert again < sum(read) / 10
    assert entries.lexicon() == entries.lexicon("whole")


def test_counts_are_exact_when_a_verb_needs_several_batches(entries, monkeypatch):
    query = "select verb, slot, type, count(*) from arguments group by 1, 2, 3 order by 1, 2, 3"
    before = entries.rows(query)
    monkeypatch.setattr(evidence, "_USES_AT_ONCE", 200)
    entries.ok("build")
    assert entries.rows(query) == before and "[Person] eat [Food]" in patterns(entries, "eat")
    sums = entries.rows("select verb, sum(count) from verb_patterns group by 1 order by 1")
    assert sums == entries.rows("select verb, count from verbs order by 1")


def test_idioms_and_alternations_are_scored(entries, write):
    pairs = write(
        "idioms.tsv", "verb\tslot\thead\tfixed\ntake\tobj\tplace\tyes\nbreak\tobj\tice\tyes\nread\tobj\tbook\tno\n"
    )
    assert [tuple(row.values()) for row in entries.json("evaluate", "idioms", pairs)] == [
        ("fixed", 2, 1, "break ice"),
        ("free", 1, 0, ""),
    ]

    def verbnet(members, subject):
        frames = ['<NP value="Agent"/><VERB/><NP value="Patient"/>', f'<NP value="{subject}"/><VERB/>']
        listed = "".join(f'<MEMBER name="{name}"/>' for name in members)
        syntax = "".join(f"<FRAME><SYNTAX>{frame}</SYNTAX></FRAME>" for frame in frames)
        return write(f"vn/{subject}.xml", f"<VNCLASS><MEMBERS>{listed}</MEMBERS><FRAMES>{syntax}</FRAMES></VNCLASS>")

    verbnet(["break"], "Patient")
    rows = {
        row["alternation"]: row
        for row in entries.json("evaluate", "alternations", verbnet(["eat", "read"], "Agent").parent)
    }
    assert (rows["causative"]["f"], rows["causative"]["baseline_precision"]) == (100, 50)
    assert (rows["object drop"]["precision"], rows["object drop"]["recall"]) == (100, 50)


def test_senses_are_scored_against_tags(entries, write):
    lines = [("The wedding took place.", "happen"), ("The teacher took the bottle.", "grasp")] * 20
    text, gold = "", "source\tstart\tend\tlemma\tsynset\n"
    for line, sense in lines:
        start = len(text) + line.index("took")
        text, gold = text + line + "\n\n", gold + f"a.txt\t{start}\t{start + 4}\ttake\t{sense}\n"
    rows = entries.json("evaluate", "senses", write("a.txt", text), "--gold", write("gold.tsv", gold))
    assert (rows[0]["value"], rows[0]["baseline"]) == (pytest.approx(1), pytest.approx(0))
