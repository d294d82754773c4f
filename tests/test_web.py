import re
from pathlib import Path

import lxml.html
import psycopg
import pytest

import lexdb
from lexdb.web.posted import LONGEST_TEXT
from tests import corpus
from tests.corpus import clause, conllu
from tests.pages import TOKEN, client_of, counts_on, opened, text_of, uses_by_sql, uses_opened

LINKS = "(//main | //nav)//a/@href"
NOTICE = "//*[@role='status']"


@pytest.fixture
def client(built):
    return client_of(built.url)


@pytest.fixture
def browser(client):
    """With a cookie, and no header."""
    del client.headers["authorization"]
    client.get(f"/?token={TOKEN}")
    return client


def submit(browser, link, button, files=None, **filled):
    """Press a button on a page, and return the page that follows."""
    form = opened(browser, link).xpath(f"//form[.//button = '{button}']")[0]
    answer = browser.post(form.action, data=dict(form.form_values()) | filled, files=files)
    return lxml.html.fromstring(answer.text)


def crawled(client):
    """One answer for each kind of link that can be reached. A concordance's own links are followed once."""
    waiting, seen = ["/", "/compare?verb=cut&other=raise", "/examples?verb=raise"], {}
    while waiting:
        link = waiting.pop()
        if (kind := re.sub(r"=[^&]*", "", link)) not in seen:
            seen[kind] = page = client.get(link)
            if kind == "/examples?verb" or not kind.startswith("/examples"):
                waiting += [own.partition("#")[0] for own in lxml.html.fromstring(page.text).xpath(LINKS)]
    return seen.values()


def test_every_kind_of_link_leads_to_a_page_and_its_json(client):
    pages = crawled(client)
    assert [page.url for page in pages if page.status_code != 200] == []
    links = {page.url.path: page.url for page in pages}
    paths = "/ /verb /pattern /slot /examples /document /types /type /type-words /dendrogram /classes /class /search"
    assert links.keys() == {*paths.split(), "/compare", "/type-text", "/edits", "/examples.csv", "/examples.tsv"}
    for path in paths.split():
        assert client.get(links[path], headers={"accept": "application/json"}).json()


def test_an_imported_lexicon_has_pages_that_say_why_it_has_no_sentences(built, tmp_path):
    built.ok("export", tmp_path / "own.lexdb")
    built.ok("import", tmp_path / "own.lexdb", "--corpus", "copy")
    pages = crawled(client_of(built.url, "copy"))
    assert [page.url for page in pages if page.status_code != 200] == []
    assert all("but no sentences" in page.text for page in pages if page.url.path == "/examples")


def test_a_build_of_the_last_release_has_pages_or_advice(blank_url):
    lexdb.Database(blank_url).restore(Path(__file__).parent / "data/schema_6.dump")
    failed = [page for page in crawled(client_of(blank_url, "news")) if page.status_code != 200]
    assert failed
    assert [p.url for p in failed if "type=" not in str(p.url) or "lexdb build --corpus news" not in p.text] == []


def test_the_json_is_that_of_the_command_line(client, built):
    assert client.get("/verb?q=raise&format=json").json()["verb"] == built.json("show", "raise")[0]


def test_no_page_is_served_without_the_token(client):
    del client.headers["authorization"]
    for link in ("/", "/verb?q=raise&format=json", "/examples?verb=raise&token=", "/?token=t0ke%C3%B1"):
        assert (client.get(link).status_code, "raise" in client.get(link).text) == (403, False)
    assert client.post("/type-text", content="Prices fell.").status_code == 403
    assert "httponly" in client.get("/?token=t0ken").headers["set-cookie"].lower()
    assert client.get("/verb?q=raise").status_code == 200


@pytest.mark.parametrize(
    "sent",
    [
        {"content": "The café raised fees."},
        {
            "content": "The café raised fees.".encode("cp1252"),
            "headers": {"content-type": "text/plain; charset=cp1252"},
        },
        {"json": {"text": "The café raised fees."}},
        {"data": {"text": "The café raised fees."}},
        {"files": {"text": (None, "The café raised fees.")}},
        {"files": {"text": ("a.txt", "The café raised fees.")}},
    ],
)
def test_posted_text_is_read_by_its_content_type(client, sent):
    found = client.post("/type-text?format=json", **sent).json()["arguments"]
    assert [(row["text"], row["start"]) for row in found] == [("café", 4), ("fees", 16)]


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        ("application/x-www-form-urlencoded", b"Banks raised fees.", 400),
        ("application/json", b'{"text": 5}', 400),
        ("application/json", b"[", 400),
        ("multipart/form-data", b"Banks raised fees.", 400),
        ("text/plain", b"caf\xe9", 400),
        ("application/pdf", b"%PDF", 415),
    ],
)
def test_a_body_that_is_not_what_it_claims_is_refused(client, kind, body, status):
    assert client.post("/type-text", content=body, headers={"content-type": kind}).status_code == status


def test_other_hosts_are_refused(client):
    assert client.get("/", headers={"host": "rebound.example"}).status_code == 400


@pytest.mark.parametrize("size", [LONGEST_TEXT + 1, 50 * LONGEST_TEXT])
def test_pasted_text_is_limited(client, size):
    assert client.post("/type-text", data={"text": "a" * size}).status_code == 413


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ("/verb?q=<b>", 404),
        ("/verb?q=%00", 404),
        ("/verb", 400),
        ("/?corpus=%00", 404),
        ("/class?q=99", 404),
        ("/?corpus=other", 404),
        ("/compare?verb=cut", 400),
        ("/compare?verb=cut&other_corpus=other", 404),
        ("/search?q=bank&frame=NP", 400),
        ("/examples?verb=cut&pattern=99", 404),
        (f"/examples?verb=cut&sense={10**30}", 404),
        ("/examples?pattern=1", 400),
        ("/examples?verb=cut&sort=<b>", 400),
        ("/examples?verb=cut&where=<b>", 400),
        ("/examples?verb=cut&where=%00=1", 404),
        ("/examples?verb=cut&slot=%00&head=x", 404),
        (f"/document?use={10**30}", 404),
        ("/type?q=<b>", 404),
        ("/search?frame=<b>", 404),
        ("/docs", 404),
    ],
)
def test_mistakes_get_a_page_that_says_so(client, link, status):
    page = client.get(link)
    assert (page.status_code, "<b>'" in page.text) == (status, False)
    assert " --" not in text_of(lxml.html.fromstring(page.text))


@pytest.mark.parametrize(
    ("typed", "heading"),
    [(" Ate ", "eat"), ("soups ", "Verbs that take soup"), ("[Food]", "Food"), ("person", "Person")],
)
def test_the_search_box_finds_verbs_nouns_and_types(client, typed, heading):
    assert text_of(opened(client, f"/find?q={typed}"), "//h1").startswith(heading + " ")


def test_an_empty_database_says_how_to_begin_and_types_text(cli):
    client = client_of(cli.url)
    assert "lexdb ingest" in text_of(opened(client, "/"))
    assert "lexdb ingest" in text_of(opened(client, "/types", 404))
    page = lxml.html.fromstring(client.post("/type-text", content="The nurse ate soup.").text)
    assert [own.text for own in page.xpath("//*[@class='typed']/mark")] == ["nurse", "soup"]


def test_a_named_corpus_is_opened_and_its_state_is_told(cli, write):
    cli.ok("ingest", write("a", conllu(clause("bank", "cut", "fee"))), "--corpus", "my news")
    client = client_of(cli.url)
    assert text_of(opened(client, "/verb?q=cut"), NOTICE).endswith("Run lexdb build --corpus 'my news'")
    with psycopg.connect(cli.url) as builder:
        builder.execute("select pg_advisory_xact_lock_shared(hashtext('lexdb building'), id) from lexdb.corpus")
        assert "A build of my news is running" in text_of(opened(client, "/types", 404), NOTICE)
    assert "is not built" in text_of(opened(client, "/"), NOTICE)


def test_links_outlast_a_build(client, built, write):
    pages = "/verb?q=eat", "/type?q=Food"
    links = [own for page in pages for own in opened(client, page).xpath("//main//a/@href")]
    links = [own for own in dict.fromkeys(links) if re.search(r"^/class|^/type\?|pattern=|sense=", own)]

    def subjects():
        return {
            link: opened(client, link).xpath("normalize-space(//title)").split("] ", 1)[-1]
            for link in links
            if "/class" not in link
        }

    before = subjects()
    assert not text_of(opened(client, "/"), NOTICE)
    others = [clause("pilot", verb, "plane") for verb in ("abandon", "board", "fly", "land", "steer")]
    built.ok("ingest", write("more", conllu(*others * 200)))
    assert "out of date" in text_of(opened(client, "/"), NOTICE)
    built.ok("build")
    assert subjects() == before
    (class_link,) = (link for link in links if "/class" in link)
    assert set(corpus.CLASSES[1][0]) <= set(opened(client, class_link).xpath("//td[1]/a/text()"))


def test_typed_text_marks_whole_names_with_all_their_verbs_and_lists_events(client):
    text = "Acme Corp bought the bank and sold it. She paid £5.2m for it. Prices did not rise 12%."
    page = lxml.html.fromstring(client.post("/type-text", content=text).text)
    marks = {own.text: own.get("data-roles") for own in page.xpath("//*[@class='typed']/mark")}
    assert marks["Acme Corp"] == "subject of buy, subject of sell"
    assert {"£5.2m", "12%"} <= marks.keys()
    assert text_of(page, "//*[@class='typed']") == text
    assert text_of(page, "//*[@class='pair event'][4]").startswith("rise negated")


def test_an_uploaded_document_is_typed_part_by_part(browser, monkeypatch):
    monkeypatch.setattr("lexdb.web.texts.LONGEST_TEXT", 60)
    html = "<!doctype html><html><body><article><p>The nurses of the town ate the soup.</p><p>The banks of the town raised the fees.</p>"
    page = submit(browser, "/type-text", "Type it", {"document": ("news.html", html)})
    assert text_of(page, "//*[@class='typed']") == "The nurses of the town ate the soup."
    (form,) = page.xpath("//form[button = 'Type the next part']")
    page = lxml.html.fromstring(browser.post(form.action, data=dict(form.form_values())).text)
    assert text_of(page, "//*[@class='typed']") == "The banks of the town raised the fees."
    page = submit(browser, "/type-text", "Type it", {"document": ("<b>.pdf", b"%PDF-1.4 cut off")})
    assert text_of(page, "//*[@role='alert']").startswith("<b>.pdf ")


def test_a_forged_correction_is_refused(browser, built):
    proof = opened(browser, "/types").xpath("//input[@name='proof']/@value")[0]
    for fields, origin in [({}, None), ({"proof": "é"}, None), ({"proof": proof}, "http://127.0.0.1:81")]:
        headers = {"origin": origin} if origin else {}
        assert browser.post("/types/add", data={"name": "Forged", **fields}, headers=headers).status_code == 403
    assert browser.get(f"/types/add?name=Forged&proof={proof}").status_code == 405
    browser.cookies.clear()
    assert browser.post("/types/add", data={"name": "Forged", "proof": proof}).status_code == 403
    assert not lexdb.connect(built.url).edits()


def test_a_script_corrects_with_its_header_alone(client):
    edit = client.post("/types/rename?format=json", data={"type": "Food", "name": "Fare"}).json()["edit"]
    assert client.get("/edits?format=json").json()["edits"] == [edit]
    for path, fields in [("/types/rename", {"type": "Fare"}), ("/patterns/hide", {"verb": "eat", "pattern": "²"})]:
        assert client.post(path, data=fields).status_code == 400


def test_types_are_corrected_from_their_pages(browser, built):
    assert text_of(submit(browser, "/type?q=Food", "Add", name="<i>Broth"), "//h1").startswith("<i>Broth 0")
    assert "soup" in text_of(submit(browser, "/search?q=soup", "Move the word", type="<i>Broth"), "//*[@id='words']")
    assert text_of(submit(browser, "/type?q=<i>Broth", "Rename", name="Stock"), "//h1").startswith("Stock ")
    terms = {"terms": ("mine.tsv", "term\ttype\ncake\tSweet\n")}
    assert "mine.tsv" in text_of(submit(browser, "/types", "Import", terms, parent="Food"), NOTICE)
    assert text_of(submit(browser, "/type?q=Sweet", "Merge", into="Stock"), "//h1").startswith("Stock ")
    assert "cake" in text_of(opened(browser, "/type-words?q=Stock"), "//*[@id='words']")
    lexicon = lexdb.connect(built.url)
    for link, shown in counts_on(opened(browser, "/type-words?q=Stock")):
        assert uses_opened(browser, link, 999) == (shown, uses_by_sql(lexicon, link))
    assert "Stock" in text_of(submit(browser, "/types", "Add", name="Stock"), "//*[@role='alert']")
    assert len(opened(browser, "/edits").xpath("//time")) == 5


def test_patterns_are_corrected_from_their_pages_and_that_is_undone(browser, built):
    lexicon = lexdb.connect(built.url)
    before = lexicon.verb("raise")
    pair = [own for own in before.patterns if not own.pattern.endswith("...")][:2]  # the catch-all joins no other
    first, second = (f"/pattern?verb=raise&pattern={own.pattern_id}" for own in pair)
    assert text_of(submit(browser, first, "Save the gloss", gloss="<b>put up"), "//*[@class='gloss']") == "<b>put up"
    chosen = lexicon.examples("raise", pattern=1)[1]
    assert text_of(submit(browser, first, "Pin as the example"), "(//*[@class='example'])[1]") == chosen.text
    assert lexicon.examples("raise", pattern=1)[0].text == chosen.text
    submit(browser, second, "Move", sense=str(before.patterns[0].sense))
    submit(browser, second, "Merge")
    assert lexicon.verb("raise").patterns[0].count == sum(own.count for own in pair)
    submit(browser, first, "Hide this pattern")
    assert "The entry as it is now: raise" in text_of(opened(browser, first, 404))
    for link, shown in [
        *counts_on(opened(browser, "/verb?q=raise"))[:4],
        *counts_on(opened(browser, "/type?q=Agent"))[:1],
    ]:
        assert uses_opened(browser, link, 6000) == (shown, uses_by_sql(lexicon, link))
    for _ in lexicon.edits():
        assert text_of(submit(browser, "/edits", "Undo"), NOTICE) == "The edit was undone."
    assert lexicon.verb("raise") == before
