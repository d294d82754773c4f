"""Corrections, on the planted corpus. The types that a build finds are looked up, not assumed."""

import random
import threading
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import lexdb
from lexdb.store import corpora, edits
from lexdb.store.connection import open_server
from tests import corpus
from tests.conftest import Cli

VIEWS = [
    "select type_id, type, parent, origin, gloss, count from types",
    "select type, head, round(weight::numeric, 3) from semantic_types",
    "select node, parent, type_id from type_tree",
    "select verb, pattern, count, round(share::numeric, 4), sense, idiom, gloss from verb_patterns",
    "select verb, slot, type, count, heads from pattern_slots",
    "select verb, alternation, score from verb_alternations",
]
TYPED_HEADS = (
    "select verb, slot, type_id, unnest(heads), unnest(counts) from typed_head join run_in_scope on id = run_id"
)
OF_USES = ["select use_id, pattern_id, sense from verb_uses", "select use_id, slot, type from arguments"]


@pytest.fixture
def lexicon(built):
    with lexdb.connect(built.url) as own:
        yield own


def rows(lexicon, query, *values):
    return [tuple(row.values()) for row in lexicon.sql(query, list(values) or None)]


def shown(lexicon, queries=VIEWS + OF_USES):
    return [sorted(rows(lexicon, query), key=repr) for query in queries]


def check_counts(lexicon):
    arguments = Counter(dict(rows(lexicon, "select type_id, count(*) from arguments group by 1")))
    assert arguments == Counter(dict(rows(lexicon, "select type_id, count from types")))
    assert sorted(rows(lexicon, TYPED_HEADS)) == sorted(
        rows(lexicon, "select verb, slot, type_id, head, count(*) from arguments group by 1, 2, 3, 4")
    )
    uses = rows(lexicon, "select pattern_id, count(*) from verb_uses group by 1")
    assert dict(uses) == dict(rows(lexicon, "select pattern_id, count from verb_patterns"))
    for share, senses, last in rows(
        lexicon, "select sum(share), count(distinct sense), max(sense) from verb_patterns group by verb"
    ):
        assert (share, senses) == (pytest.approx(1, abs=1e-5), last)


@pytest.fixture
def typed(write):
    """The object of "The firms VERBed the NOUNs", or the last argument of a parse, as new text."""

    def argument(lexicon, verb, noun=None):
        path = write("new.conllu", corpus.conllu(corpus.clause("firm", verb, noun) if noun else verb))
        return max((own for passage in lexicon.type_files(path) for own in passage.arguments), key=lambda a: a.start)

    return argument


def pattern_of(lexicon, verb, noun):
    query = """select mode() within group (order by pattern_id) from verb_uses join arguments using (use_id, verb)
        where verb = %s and head = %s"""
    return next(p for p in lexicon.verb(verb).patterns if [(p.pattern_id,)] == rows(lexicon, query, verb, noun))


def types_of(lexicon, head):
    return {name for (name,) in rows(lexicon, "select type from arguments where head = %s", head)}


def edit_everything(lexicon):
    money, worry = pattern_of(lexicon, "raise", "fee"), pattern_of(lexicon, "raise", "doubt")
    first, second = (pattern.pattern_id for pattern in lexicon.verb("fuel").patterns[:2])
    lexicon.add_type("Dish", "Food", gloss="something cooked")
    lexicon.move_word("soup", "Dish")
    lexicon.move_word("fare", "Food")
    lexicon.rename_type("Money", "Cash")
    lexicon.merge_types("Bank", "Company")
    lexicon.gloss_pattern("raise", money.pattern_id, "to put up")
    lexicon.pin_example("raise", money.pattern_id, lexicon.examples("raise", pattern=money.pattern_id)[-1].text)
    lexicon.move_pattern("raise", money.pattern_id)
    lexicon.hide_pattern("raise", worry.pattern_id)
    lexicon.merge_patterns("fuel", second, first)


def test_a_moved_word_shows_everywhere(lexicon, typed, write):
    before = lexicon.semantic_type("Food").total
    lexicon.add_type("Charge", "Abstraction")
    lexicon.move_word("soups", "Charge")
    ((soups,),) = rows(lexicon, "select count(*) from arguments where head = 'soup'")
    found = typed(lexicon, "eat", "soup")
    assert (found.type_path, found.confidence, found.basis) == (("Anything", "Abstraction", "Charge"), 1, "user")
    assert types_of(lexicon, "soup") == {"Charge"}
    assert rows(lexicon, "select type from semantic_types where head = 'soup'") == [("Charge",)]
    charge, food = lexicon.semantic_type("Charge"), lexicon.semantic_type("Food")
    assert (charge.count, charge.members, charge.origin) == (soups, ("soup",), "user")
    assert food.total == before - soups and "soup" not in food.members
    assert len(list(lexicon.events(types={"obj": "Charge"}))) == soups
    new = write("event.conllu", corpus.conllu(corpus.clause("nurse", "eat", "soup")))
    assert [event.verb for event in lexicon.events(files=new, types={"obj": "Abstraction"})] == ["eat"]
    check_counts(lexicon)


def test_patterns_say_what_their_moved_words_now_are(lexicon, typed):
    for word in ("soup", "rice"):
        lexicon.move_word(word, "Vehicle")
    pattern = pattern_of(lexicon, "eat", "soup")
    sets = {own.type: own for own in pattern.slots if own.slot == "obj"}
    assert pattern.pattern.endswith("eat [Food | Vehicle]") and set(sets["Vehicle"].heads) == {"soup", "rice"}
    assert sets["Food"].count + sets["Vehicle"].count == pattern.count and "soup" not in sets["Food"].heads
    assert typed(lexicon, "eat", "soup").pattern == pattern.pattern


def test_merged_types_take_their_words_subtypes_and_patterns_along(lexicon, typed):
    total = sum(lexicon.semantic_type(name).total for name in ("Food", "Money"))
    lexicon.merge_types("Money", "Food")
    assert lexicon.semantic_type("Food").total == total
    assert lexicon.semantic_type("Payment").parent == lexicon.semantic_type("Food").type_id
    assert rows(lexicon, "select pattern from verb_patterns where pattern ~ 'Money'") == []
    found = typed(lexicon, "raise", "fee")
    assert "Food" in found.type_path and found.pattern == pattern_of(lexicon, "raise", "fee").pattern
    assert found.pattern.endswith("raise [Food]")
    check_counts(lexicon)


def test_patterns_that_only_a_merged_type_told_apart_become_one(lexicon):
    keyed = (
        "select verb, array_agg(split_part(keys[1], '/', 4)::int) from pattern where keys[1] ~ '^1//obj/\\d' group by 1"
    )
    verb, (first, second, *_) = next(row for row in sorted(rows(lexicon, keyed)) if row[1][1:])
    patterns = len(lexicon.verb(verb).patterns)
    lexicon.merge_types(max(first, second), min(first, second))
    assert len(lexicon.verb(verb).patterns) == patterns - 1
    check_counts(lexicon)


def test_patterns_are_merged_glossed_moved_and_hidden(lexicon, typed):
    money, worry = pattern_of(lexicon, "raise", "fee"), pattern_of(lexicon, "raise", "doubt")
    lexicon.move_pattern("raise", worry.pattern_id)
    assert [p.pattern_id for p in lexicon.verb("raise").senses[-1].patterns] == [worry.pattern_id]
    lexicon.move_pattern("raise", worry.pattern_id, pattern_of(lexicon, "raise", "fee").sense)
    assert typed(lexicon, "raise", "doubt").sense == typed(lexicon, "raise", "fee").sense
    lexicon.gloss_pattern("raised", worry.pattern_id, " to  bring up ")
    lexicon.merge_patterns("raise", worry.pattern_id, money.pattern_id)
    merged = pattern_of(lexicon, "raise", "doubt")
    assert (merged.pattern_id, merged.count, merged.gloss) == (
        money.pattern_id,
        money.count + worry.count,
        "to bring up",
    )
    assert worry.pattern.partition(" raise ")[2].strip("[]") in merged.pattern and "Money" in merged.pattern
    assert typed(lexicon, "raise", "doubt").pattern == merged.pattern
    check_counts(lexicon)
    for verb, noun in (("raise", "fee"), ("eat", "soup")):
        lexicon.hide_pattern(verb, pattern_of(lexicon, verb, noun).pattern_id)
        assert typed(lexicon, verb, noun).pattern == pattern_of(lexicon, verb, noun).pattern == f"[Anything] {verb} ..."
    check_counts(lexicon)
    lexicon.hide_pattern("eat", pattern_of(lexicon, "eat", "soup").pattern_id)
    assert typed(lexicon, "eat", "soup").pattern is None


def test_a_pinned_sentence_is_the_example(lexicon):
    pattern = pattern_of(lexicon, "eat", "soup")
    use, text = max(rows(lexicon, "select use_id, text from verb_uses where pattern_id = %s", pattern.pattern_id))
    examples = lexicon.examples("eat", pattern=pattern.pattern_id)
    assert text not in (pattern.example, examples[0].text)
    lexicon.pin_example("eat", pattern.pattern_id, use)
    assert pattern_of(lexicon, "eat", "soup").example == text
    assert lexicon.examples("eat", pattern=pattern.pattern_id)[0].text == text
    lexicon.undo()
    assert pattern_of(lexicon, "eat", "soup") == pattern
    assert lexicon.examples("eat", pattern=pattern.pattern_id) == examples


def test_undoing_everything_restores_the_build(lexicon, typed):
    before, found = shown(lexicon), typed(lexicon, "raise", "fare")
    edit_everything(lexicon)
    check_counts(lexicon)
    made = lexicon.edits()
    assert [abs(datetime.now(UTC) - edit.time) < timedelta(minutes=5) and edit.applies for edit in made] == [True] * 10
    with pytest.raises(lexdb.LexdbError, match=f"First undo {made[1].edit} .move 'soup'"):
        lexicon.undo(made[0].edit)
    for edit in (made[4], made[8], made[1], made[0]):
        assert lexicon.undo(edit.edit) == edit
        check_counts(lexicon)
    while lexicon.edits():
        lexicon.undo()
    assert shown(lexicon) == before and typed(lexicon, "raise", "fare") == found


@pytest.mark.parametrize("seed", range(2))
def test_edits_one_by_one_give_what_all_at_once_do(built, lexicon, tmp_path, seed):
    """Each edit replays only what it bears on. An import replays everything."""
    chance, nouns = random.Random(seed), [noun for own in corpus.NOUNS.values() for noun in own]
    for step in range(25):
        first, second = chance.sample([own.type_id for own in lexicon.types() if own.total or own.origin == "user"], 2)
        verb, made = chance.choice(["raise", "fuel", "publish"]), [edit.edit for edit in lexicon.edits()]
        method, *arguments = chance.choice(
            [
                *[(lexicon.move_word, chance.choice(nouns), first), (lexicon.merge_types, first, second)] * 2,
                *[(lexicon.undo, chance.choice(made or [None]))] * 2,
                (lexicon.add_type, f"Own {step}", first),
                (lexicon.rename_type, first, f"Name {step}"),
                (lexicon.merge_patterns, verb, 2, 1),
                (lexicon.move_pattern, verb, 1),
            ]
        )
        with suppress(lexdb.LexdbError):
            method(*arguments)
    assert len(lexicon.edits()) > 5
    check_counts(lexicon)
    lexicon.export(tmp_path / "own.lexdb")
    with lexdb.connect(built.url, "copy") as copy:
        copy.import_file(tmp_path / "own.lexdb")
        assert shown(copy, [*VIEWS, TYPED_HEADS]) == shown(lexicon, [*VIEWS, TYPED_HEADS])


def test_edits_survive_export_import_and_backup(built, lexicon, typed, tmp_path, blank_url, capsys):
    before = shown(lexicon, VIEWS)
    edit_everything(lexicon)
    lexicon.export(tmp_path / "own.lexdb")
    built.ok("db", "backup", tmp_path / "own.backup")
    Cli(blank_url, capsys).ok("db", "restore", tmp_path / "own.backup")
    with lexdb.connect(built.url, "copy") as copy, lexdb.connect(blank_url) as restored:
        copy.import_file(tmp_path / "own.lexdb")
        for other in (lexdb.load(tmp_path / "own.lexdb"), copy, restored):
            for verb, noun in (("eat", "soup"), ("raise", "fee"), ("raise", "doubt"), ("fuel", "bank")):
                assert typed(other, verb, noun) == typed(lexicon, verb, noun)
        for other in (copy, restored):
            assert shown(other, VIEWS) == shown(lexicon, VIEWS)
            assert [(e.time, e.description) for e in other.edits()] == [
                (e.time, e.description) for e in lexicon.edits()
            ]
            assert rows(other, "select count(pinned) from pattern p join run_in_scope r on r.id = run_id") == [(1,)]
            while other.edits():
                other.undo()
            assert shown(other, VIEWS) == before
    lexicon.remove()
    built.ok("corpora", "remove", "copy", "--yes")
    for table in ("edit", "pattern", "semantic_type", "typed_head", "retyped", "listed_term", "merged_type"):
        assert built.rows(f"select count(*) from {table} where 'corpus' > ''") == [(0,)]


def test_edits_survive_new_data_and_builds_or_are_reported(built, lexicon, typed, write, planted_file):
    money = pattern_of(lexicon, "raise", "fee")
    lexicon.gloss_pattern("raise", money.pattern_id, "to put up")
    lost = lexicon.gloss_pattern("eat", 1, "to dine on")
    lexicon.rename_type("Money", "Cash")
    lexicon.move_word("soup", "Vehicle")
    old = lexicon.runs()[-1]["run"]
    sentences = [own for own in corpus.planted(4000).split("\n\n") if "\teat\t" not in own]
    lexicon.ingest(write("more.conllu", "\n\n".join(sentences)))
    lexicon.remove(sources=[str(planted_file)])
    assert f"Edit {lost.edit} ({lost.description}) no longer applies" in built.ok("build").err
    assert [edit.applies for edit in lexicon.edits()] == [True, False, True, True]
    found = pattern_of(lexicon, "raise", "fee")
    assert (found.pattern_id, found.gloss) == (money.pattern_id, "to put up") and "[Cash]" in found.pattern
    assert types_of(lexicon, "soup") == {typed(lexicon, "cook", "soup").type} == {"Vehicle"}
    check_counts(lexicon)
    lexicon.rename_type("Cash", "Dough")
    lexicon.use_run(old)
    assert all(edit.applies for edit in lexicon.edits()) and lexicon.semantic_type("Dough")


def test_edits_made_at_once_are_all_kept(built, lexicon):
    words, start = corpus.NOUNS["food"][:4], threading.Barrier(4)

    def work(word):
        with lexdb.connect(built.url) as own:
            start.wait()
            own.move_word(word, "Vehicle")

    threads = [threading.Thread(target=work, args=[word]) for word in words]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert set(lexicon.semantic_type("Vehicle").members) == set(words) and len(lexicon.edits()) == 4
    check_counts(lexicon)


def test_the_commands(built):
    for command in (
        ("types", "add", "Dish", "--parent", "Food"),
        ("types", "move", "soup", "Dish"),
        ("types", "merge", "Bank", "Company"),
        ("patterns", "gloss", "raise", 1, "to put up"),
        ("patterns", "move", "raise", 2, "new"),
        ("patterns", "merge", "fuel", 2, 1),
        ("patterns", "hide", "talk", 1),
        ("patterns", "pin", "eat", 1, built.json("examples", "eat", "--pattern", 1)[-1]["text"]),
    ):
        assert built.ok(*command).err.startswith("Edit ")
    assert "to put up" in built.ok("show", "raise").out
    assert "move 'soup' to the type Dish" in built.ok("edits").out
    assert "Undid edit 8: pin" in built.ok("edits", "undo").err
    listed = built.json("edits")
    assert [row["edit"] for row in listed] == [*range(1, 8)] and datetime.fromisoformat(listed[0]["time"]).tzinfo
    for message, *command in (
        ("Another type is called", "types", "add", "dish"),
        ("Did you mean Food", "types", "move", "soup", "Fod"),
        ("needs a letter", "types", "move", "?", "Food"),
        ("other way round", "types", "merge", "Food", "Dish"),
        ("into itself", "types", "merge", "Food", "Food"),
        ("no type 'Bank'", "types", "rename", "Bank", "Lender"),
        ("no pattern 99", "patterns", "hide", "raise", 99),
        ("no sense 9", "patterns", "move", "raise", 1, 9),
        ("printable", "patterns", "gloss", "raise", 1, "red\x1b[31m"),
        ("Several sentences", "patterns", "pin", "eat", 1, "the"),
        ("no sentence with", "patterns", "pin", "eat", 1, "zebra"),
        ("no edit 8", "edits", "undo", 8),
    ):
        assert message in built.fails(*command)
    assert built.json("edits") == listed


def test_names_given_in_the_released_version_become_edits(blank_url, capsys, tmp_path):
    restored = Cli(blank_url, capsys)
    restored.ok("db", "restore", Path(__file__).parent / "data/schema_6.dump")
    restored.ok("export", tmp_path / "own.lexdb")
    restored.ok("import", tmp_path / "own.lexdb", "--corpus", "again")
    for name in ("default", "again"):
        with lexdb.connect(blank_url, name) as lexicon:
            (edit,), type_id = lexicon.edits(), lexicon.semantic_type("Mine").type_id
            lexicon.move_word("soup", "Rate")
            assert rows(lexicon, "select pattern from verb_patterns where pattern ~ 'Mine'")
            lexicon.undo(edit.edit)
            assert edit.description == f"rename the type {lexicon.semantic_type(type_id).name} to Mine"
            assert rows(lexicon, "select pattern from verb_patterns where pattern ~ 'Mine'") == []


# Term lists

STEM_CELLS = (
    "We/we/PRP/2/nsubj grew/grow/VBD/0/ROOT adult/adult/JJ/5/amod stem/stem/NN/5/compound cells/cell/NNS/2/dobj"
)
OBO = r"""format-version: 1.2

[Term]
id: X:2
name: progenitor ! comes before its parent
def: "A cell that \"divides\"." [isbn 1]
synonym: "stem cell" EXACT []
synonym: "soup" RELATED []
is_a: X:1 {source="a"} ! cell
is_a: X:3

[Term]
id: X:1
name: cell

[Term]
id: X:3
name: bank
is_a: X:1

[Term]
id: X:4
name: cake
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


def test_a_table_of_terms(built, lexicon, typed, write):
    lexicon.ingest(write("cells.conllu", corpus.conllu(STEM_CELLS, corpus.clause("nurse", "grow", "cell"))))
    lexicon.cluster_slots()
    table = 'My terms\n\nType;Term;Parent\nStem Cell;stem cell;Progenitor\nProgenitor;;Cell\nvehicle;"Zorblax";\nCompany;Apple;\nGene;PIE\n'
    assert "import 4 terms and 2 new types from terms.csv" in built.ok("types", "import", write("terms.csv", table)).err
    assert typed(lexicon, STEM_CELLS).type_path[-3:] == ("Cell", "Progenitor", "Stem Cell")
    assert lexicon.semantic_type("Stem Cell").count == 1 and len(types_of(lexicon, "cell")) == 2
    assert typed(lexicon, "frobnicate", "zorblax").type == "Vehicle"
    assert {typed(lexicon, "eat", noun).basis for noun in ("cell", "apple", "pie")}.isdisjoint({"user"})
    assert typed(lexicon, "We/we/PRP/2/nsubj ate/eat/VBD/0/ROOT Apple/Apple/NNP/2/dobj").type == "Company"
    check_counts(lexicon)
    with open_server(built.url) as connection:
        listed = edits.listed_terms(connection, corpora.require(connection, "default"))
    assert dict(listed.select("term", "type_id").rows())["stem cell"] == lexicon.semantic_type("Cell").type_id


def test_an_ontology(lexicon, typed, write):
    for _ in range(2):
        lexicon.import_terms(write("cells.obo", OBO))
        own = [(t.name, lexicon.semantic_type(t.parent).name, t.gloss) for t in lexicon.types() if t.origin == "user"]
        assert sorted(own) == [("bank (X:3)", "Cell", None), ("progenitor", "Cell", 'A cell that "divides".')]
    assert typed(lexicon, STEM_CELLS).type == "progenitor"
    assert types_of(lexicon, "bank") == {"bank (X:3)"} and types_of(lexicon, "soup") == types_of(lexicon, "cake")


def test_a_bad_term_list_changes_nothing(built, write):
    for content, message in {
        "term\ttype\nsoup\tFood\nrice\t\n": "line 3: the type is missing",
        "soup\tFood\nsoup\tVehicle\n": "line 2: line 1 gives 'soup' the type Food",
        "soup\tDish\tFod\n": "line 1: There is no type 'Fod'. Did you mean Food",
        "soup\tDish\tTreat\nrice\tTreat\tDish\n": "lie under each other",
        "soup\tDish\tFood\nrice\tDish\tMoney\n": "line 2: line 1 puts Dish under Food",
        "term,type\n1,2-diol,Chemical\n": "line 2: too many cells",
        "soup\t[Dish\n": "line 1: A type's name",
        "term\ttype\n": "has no terms",
        "type\tparent\nDish\tFood\n": "line 1: the header has no column for the terms",
        "[Term]\nid: X:1\nname: a\nsynonym: b\n": "line 4: this should read",
        "<?xml version='1.0'?><rdf:RDF/>": "neither a table nor OBO",
    }.items():
        assert message in built.fails("types", "import", write("bad.txt", content))
    assert built.json("edits") == []
