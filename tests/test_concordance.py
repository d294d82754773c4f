"""Every count opens exactly its sentences, all of them, and no list is cut short without saying so."""

import csv
import io
import json

import pytest

import lexdb
from tests import corpus
from tests.conftest import Cli, database
from tests.corpus import clause, conllu
from tests.pages import client_of, counts_on, opened, paged, text_of, uses_by_sql, uses_opened
from tests.slips import SLIPPED, let_slip

BOTH = clause("bank", "raise", "rate") + " and/and/CC/5/cc fees/fee/NNS/5/conj"
GIVE_UP = clause("nurse", "give", "pie") + " up/up/RP/3/prt"
NAMED = "Acme/Acme/NNP/2/compound Corp/Corp/NNP/3/nsubj raised/raise/VBD/0/ROOT $/$/$/5/nmod 5/5/CD/3/dobj"
FORMULA = "=1+1/=1+1/NN/2/nsubj raised/raise/VBD/0/ROOT"


@pytest.fixture(scope="module")
def url(server, migrated_template, tmp_path_factory):
    """Three files. The second and third have metadata, and what makes counts and sentences differ."""
    folder = tmp_path_factory.mktemp("counted")
    odd = [BOTH, GIVE_UP, GIVE_UP, clause("clerk", "give", "cake"), NAMED, SLIPPED, FORMULA]
    odd += [clause("bank", "sell", "rent") + " off/off/RP/3/prt"]
    many = [clause("bank", f"verb{n}", "profit") for n in range(130)]
    many += [clause("bank", "cut", f"thing{n}") for n in range(110)]
    files = {"planted": corpus.planted(1200), "old": conllu(*odd * 2), "new": conllu(*odd, *many)}
    for name, text in files.items():
        (folder / name).write_text(text)
    (table := folder / "about.tsv").write_text("file\tgenre\tyear\nold\tnews\t1995\nnew\tblog\t2020\n")
    with database(server, migrated_template) as own:
        with lexdb.connect(own) as lexicon:
            lexicon.ingest(*(folder / name for name in files), metadata=table)
            let_slip(own)
            lexicon.build()
        yield own


@pytest.fixture
def lexicon(url):
    with lexdb.connect(url) as own:
        yield own


@pytest.fixture(scope="module")
def client(url):
    return client_of(url)


@pytest.mark.parametrize(
    "link",
    [
        "/?offset=120",
        "/verb?q=raise",
        "/verb?q=give",
        "/verb?q=gave up",
        "/pattern?verb=raise&pattern=1",
        "/slot?verb=raise&slot=subj",
        "/type?q=Food",
        "/type?q=Money",
        "/type-words?q=Money",
        "/search?q=fees",
        "/search?q=profits&exact=1",
        "/search?type=Person&slot=subj",
        "/search?frame=PART-NP",
        "/compare?verb=give up&other=give",
        "/types",
    ],
)
def test_every_count_opens_the_lines_that_sql_finds(client, lexicon, link):
    counts = counts_on(opened(client, link))
    assert counts
    for target, shown in dict.fromkeys(counts):
        expected = uses_by_sql(lexicon, target)
        assert (shown, *uses_opened(client, target, 700)) == (len(expected), len(expected), expected), target


@pytest.mark.parametrize("wanted", ["verb=raise&slot=obj", "verb=raise&sense=1", "head=fee", "type=1001&verb=cut"])
@pytest.mark.parametrize("sort", ["clear", "left"])
def test_next_leads_through_every_line_once(client, wanted, sort):
    link = f"/examples?{wanted}&sort={sort}"
    whole = [str(line["use_id"]) for line in client.get(f"{link}&limit=999&format=json").json()["examples"]]
    assert len(whole) > 13
    assert paged(client, f"{link}&limit=13", "//details[@class='line']/@data-use") == whole


@pytest.mark.parametrize(
    ("link", "query"),
    [
        ("/", "select count(*) from verbs"),
        ("/search?q=bank", "select count(*) from argument_heads where head = 'bank'"),
        ("/search?frame=NP", "select count(*) from verb_frames where frame = 'NP'"),
        (
            "/slot?verb=cut&slot=obj",
            "select count(*) from argument_heads where (verb, slot) = ('cut', 'obj')",
        ),
        ("/type?q=Anything", "select count(distinct (verb, slot)) from arguments"),
    ],
)
def test_a_long_list_is_paged_to_its_end(client, lexicon, link, query):
    ((total,),) = (row.values() for row in lexicon.sql(query))
    assert f"of {total} " in text_of(opened(client, link), "//nav[@class='pager']")
    found = paged(client, link, "//*[self::td or self::li[not(../@aria-label='Subtypes')]]//a[@class='count']/@href")
    assert len(set(found)) == len(found) == total


def test_a_page_past_the_end_says_how_long_the_list_is(client):
    for link in ("/?offset=9999", "/search?q=bank&offset=9999", "/examples?verb=raise&offset=9999"):
        assert "None so far along of" in text_of(opened(client, link))


@pytest.mark.parametrize(
    ("sort", "key"),
    [
        ("corpus", lambda line: line.use_id),
        ("left", lambda line: line.text[: line.marks[0][0]].lower().split()[-1]),
        ("right", lambda line: line.text[line.marks[0][1] :].lower()),
        ("obj", lambda line: next((h for h, m in zip(line.heads, line.marks, strict=True) if m[2] == "obj"), "~")),
    ],
)
def test_lines_are_sorted(lexicon, sort, key):
    keys = list(map(key, lexicon.lines("raise", sort=sort)))
    assert keys == sorted(keys)
    assert len(set(keys)) > 5


@pytest.mark.parametrize(
    ("where", "count"),
    [
        (["genre=News"], 4),
        (["year=2000.."], 2),
        (["genre=news", "genre=blog"], 6),
        (["genre=news", "year>2000"], 0),
        (["genre=poetry"], 0),
    ],
)
def test_lines_are_filtered_by_metadata(lexicon, where, count):
    for wanted in ({}, {"pattern": 1}):
        found = lexicon.concordance("give up", where=where, **wanted)
        assert (found.count, len(found.lines), found.listed) == (count, count, 6)


def test_a_page_says_what_was_asked_and_why_it_is_shorter(client):
    page = opened(client, "/examples?verb=Raised&slot=object&head=fees&where=genre=news")
    assert text_of(page, "//ul[@class='chips']/li") == "slot object × head fee × genre=news ×"
    assert "The conditions on documents keep 2 of " in text_of(page)
    assert [own.text for own in page.xpath("//summary//mark[@class='counted']")] == ["fees", "fees"]
    assert "No document has 'author'" in text_of(opened(client, "/examples?verb=raise&where=author=x", 404))


def test_a_mark_covers_the_whole_name_or_amount(client):
    page = opened(client, "/examples?verb=raise&head=<money>")
    assert {own.text for own in page.xpath("//summary//mark")} == {"Acme Corp", "$ 5"}


def test_a_download_has_every_line_as_text(client, lexicon):
    link = opened(client, "/examples?verb=raise&slot=subj&limit=5&offset=5").xpath("//a[text()='CSV']/@href")[0]
    rows = list(csv.DictReader(io.StringIO(client.get(link).text)))
    assert len(rows) == lexicon.concordance("raise", slot="subj").count
    odd = [row for row in rows if "1+1" in row["left"]]
    assert [(row["left"], row["word"], json.loads(row["metadata"])["genre"]) for row in odd[:1]] in (
        [("'=1+1", "raised", genre)] for genre in ("news", "blog")
    )
    assert client.get("/examples.csv?verb=nothing").status_code == 404


def test_a_sentence_opens_in_its_document(client, lexicon):
    link = opened(client, "/examples?verb=verb120").xpath("//a[text()='Open in its document']/@href")[0]
    page = opened(client, link.partition("#")[0])
    assert text_of(page, "//*[@id='here']") == "The banks verb120ed the profits"
    assert "101–200 of 248 sentences" in text_of(page)
    assert "genre blog" in text_of(page)
    assert len(paged(client, link.partition("#")[0] + "&offset=0", "//ol/li")) == 248


def test_a_count_that_the_corpus_has_outlived_is_explained(built, write):
    client, lexicon = client_of(built.url), lexdb.connect(built.url)
    pattern = lexicon.verb("raise").patterns[0]
    lexicon.ingest(write("more", conllu(BOTH)))
    assert lexicon.concordance("raise", pattern=pattern.pattern_id).count == pattern.count
    lexicon.remove(sources=[lexicon.sources()[0]["source"]])
    page = opened(client, f"/examples?verb=raise&pattern={pattern.pattern_id}")
    assert (text_of(page, "//*[@id='count']"), f"The build counted {pattern.count}," in text_of(page)) == ("0", True)


def test_the_commands_page_too(url, capsys):
    cli = Cli(url, capsys)
    first, second = (cli.ok("search", "bank", "-n", 100, "--offset", n, "--format", "tsv") for n in (0, 100))
    total = len(first.out.splitlines()) + len(second.out.splitlines()) - 2
    assert (first.err, second.err) == (
        f"Rows 1 to 100 of {total}. For more: --offset 100\n",
        f"Rows 101 to {total} of {total}.\n",
    )
    found = cli.json("examples", "raise", "--slot", "obj", "--where", "year=2020", "--sort", "corpus")
    assert [line["heads"][line["counted"]] for line in found] == ["rate", "fee", "$ 5"]
