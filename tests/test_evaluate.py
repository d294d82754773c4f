import pytest

from tests.corpus import CLASSES, NOUNS, planted
from tests.test_build import GOLD


def test_frames(cli, write):
    gold = "verb\tscf\tindex\ttokens\nraise\t24\t3\t`` The bank raised rates . ''\nwant\t111\t1\tWe want to leave .\nfall\t24\t1\tPrices fell .\n"
    (row,) = cli.json("evaluate", "frames", write("gold.tsv", gold))
    assert [round(row[name]) for name in ("fine", "coarse", "fine_baseline")] == [33, 67, 67]
    assert ["111 TO-INF-RS", "112 TO-INF-SC", 1] in row["confusions"]


def test_verbs_from_a_table_or_verbnet(built, write):
    built.ok("cluster", "verbs", "-k", 6)
    for n, (verbs, *_) in enumerate(CLASSES):
        members = [f'<MEMBER name="{verb}"/>' for verb in verbs]
        folder = write(
            f"vn/{n}.xml",
            f'<VNCLASS ID="c-{n}">{members[0]}<VNSUBCLASS>{"".join(members[1:])}</VNSUBCLASS></VNCLASS>',
        ).parent
    table, verbnet = built.json("evaluate", "verbs", write("gold.tsv", GOLD + "absent\t0\n"), folder)
    assert (table["missing"], table["f"]) == (1, pytest.approx(100 * 36 / 37))
    assert (verbnet["f"], verbnet["baseline"]) == (100, pytest.approx(100 / 6))


def test_the_papers_tables_store_no_run(built, write):
    frames = "".join(f"{verb},frame{n},50\n" for n, (verbs, *_) in enumerate(CLASSES) for verb in verbs)
    rows = built.json(
        "evaluate",
        "verbs",
        write("gold.tsv", GOLD),
        "--paper-tables",
        "--frame-table",
        write("f.csv", frames),
    )
    by_name = {row["features"]: row for row in rows}
    assert list(by_name) == [f"F{n}" for n in range(1, 18)]
    assert by_name["F8"]["mncut"] == by_name["F11"]["mncut"] == 100 > by_name["F4"]["mncut"]
    assert len(built.json("runs")) == 3


def test_preferences_beat_relative_frequency_on_an_unseen_pair(built, write):
    ratings = "eat\tobj\tsoup\t9\neat\tobj\tpie\t8\neat\tobj\trent\t1\n"
    (row,) = built.json("evaluate", "preferences", write("gold.tsv", ratings))
    assert row["fit"] == pytest.approx(1)
    assert row["relative_frequency"] < 0.9


def test_typing_is_scored_beside_its_baselines(built, write):
    sentences = planted(300, seed=7).split("\n\n")[:-1]
    text = write("test.conllu", "".join(f"# sent_id = s{n}\n{sentence}\n\n" for n, sentence in enumerate(sentences)))
    kinds = {noun: kind for kind, nouns in NOUNS.items() for noun in nouns}
    gold = "".join(
        f"s{n}\t3\t2\tNOUN\t{kinds[sentence.splitlines()[1].split()[2]]}\n" for n, sentence in enumerate(sentences)
    )
    scores = {row["measure"]: row for row in built.json("evaluate", "typing", text, "--gold", write("gold.tsv", gold))}
    assert scores["recall"]["value"] == scores["agreement with gold types"]["value"] == 100
    assert scores["agreement with gold types"]["constant"] < 45
    assert scores["precision at distance 0"]["value"] > 95 > scores["precision at distance 0"]["shuffled"]
    assert scores["bits"]["value"] > 2 > 0 > scores["bits"]["shuffled"]
    assert scores["choice"]["value"] > 85
    assert scores["choice"]["shuffled"] == pytest.approx(50, abs=4)


def test_gold_verbs_that_cannot_be_scored_are_counted_and_case_is_no_class(built, write):
    built.ok("cluster", "verbs", "-k", 6)
    gold = "eat\tFood\ncook\tfood\ncut\tfood\ncut\tprice\ngive up\tfood\n"
    (row,) = built.json("evaluate", "verbs", write("gold.tsv", gold))
    assert (row["verbs"], row["classes"], row["left_out"], row["f"]) == (2, 1, 2, 100)


def test_a_sent_id_that_two_files_share_is_not_scored(built, write):
    paths = [
        write(f"{n}", f"# sent_id = 1\n{planted(1, seed=n)}# sent_id = s{n}\n{planted(1, seed=9)}") for n in (1, 2)
    ]
    outcome = built.ok("evaluate", "typing", *paths, "--gold", write("g", "1\t3\t2\tNOUN\ta\ns1\t3\t2\tNOUN\ta\n"))
    assert "1 nouns" in outcome.err
    assert "several sentences" in built.fails("evaluate", "typing", *paths, "--gold", write("g", "1\t3\t2\tNOUN\ta\n"))
