"""The pages in Chromium, from `lexdb serve`."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import lexdb
from tests import processes
from tests.conftest import database
from tests.corpus import clause, conllu

ATTACK = "<img><script>alert(1)"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on the PATH")
expect.set_options(timeout=60_000)


@contextmanager
def serving(url):
    """The link that is printed, and the address without its token."""
    server = processes.start("serve", "--port", 0, "--db", url)
    try:
        yield re.search(r"((http://127.0.0.1:\d+)/\S+)", server.stderr.readline()).groups()
    finally:
        server.terminate()
        processes.finish(server)


@pytest.fixture(scope="module")
def site(server, built_template, tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "more"
    long = clause("worker", "eat", "pie" * 30) + " again/again/RB/3/advmod" * 60
    path.write_text(conllu(*[clause("worker", "eat", ATTACK)] * 99, long))
    with database(server, built_template) as url:
        for corpus in ("default", "other"):
            with lexdb.connect(url, corpus) as lexicon:
                lexicon.ingest(path)
        with serving(url) as links:
            yield links


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(chromium, site):
    """Signed in. It must ask nothing of any other host, and no script may fail or be refused."""
    link, address = site
    context, requests, faults = chromium.new_context(base_url=address, viewport=LAPTOP), [], []
    context.set_default_timeout(120_000)
    page = context.new_page()
    assert page.goto(address).status == 403
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.goto(link)
    yield page
    context.close()
    assert ([own for own in requests if not own.startswith(address)], faults) == ([], [])


def tab_to(page, target):
    for _ in range(200):
        page.keyboard.press("Tab")
        if target.evaluate("own => own === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def enter(page, target=None):
    if target:
        tab_to(page, target)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_visit_by_keyboard_alone(page):
    page.keyboard.press("/")
    page.keyboard.type("swa")
    expect(page.locator("#suggestions option").first).to_have_attribute("value", "swallow")
    page.keyboard.press("/")  # in the box it is a character
    expect(page.get_by_label("Verb or noun")).to_have_value("swa/")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(" Ate")
    enter(page)
    enter(page, page.locator(".more").first)
    tab_to(page, page.get_by_label("Gloss"))
    page.keyboard.type("take as food")
    enter(page)
    expect(page.locator(".gloss")).to_have_text("take as food")
    enter(page, page.get_by_role("button", name="Undo"))
    expect(page.get_by_text("The edit was undone.")).to_be_visible()

    page.goto("/verb?q=eat")
    enter(page, page.get_by_role("link", name="99", exact=True))
    expect(page.locator("mark.counted").first).to_have_text(ATTACK + "s")
    assert page.locator("img").count() == 0
    tab_to(page, page.locator(".line summary").first)
    page.keyboard.press("Enter")
    enter(page, page.get_by_role("link", name="Open in its document").first)
    expect(page.locator("#here")).to_be_in_viewport()


def test_the_corpus_menu_switches_and_stays_on_the_page(page):
    page.goto("/verb?q=eat")
    page.get_by_label("Corpus: default").click()
    page.get_by_role("link", name="other", exact=True).click()
    expect(page.locator("h1")).to_contain_text("eat 100 uses")
    page.get_by_label("Verb or noun").fill("workers")
    page.get_by_role("button", name="Look up").click()
    expect(page.locator("h1")).to_have_text("Verbs that take worker 100 in all")


def test_lines_are_aligned_on_the_verb_sorted_and_downloaded(page):
    page.goto("/examples?verb=eat")
    page.get_by_label("Sort by").select_option("words after the verb")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".after").first).to_contain_text(ATTACK)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("51–100 of")
    page.goto("/examples?verb=eat&corpus=other&offset=60")
    lefts = page.locator("summary > .verb").evaluate_all("all => all.map(own => own.getBoundingClientRect().left)")
    assert (len(lefts), len(set(lefts))) == (40, 1)
    with page.expect_download() as download:
        page.get_by_role("link", name="TSV").click()
    assert len(download.value.path().read_text().splitlines()) == 101


def test_the_tree_of_types_folds(page):
    page.goto("/types")
    worker = page.get_by_role("link", name="Worker", exact=True)
    expect(worker).to_be_hidden()
    page.locator("summary", has=page.get_by_role("link", name="Person", exact=True)).press("Enter")
    worker.click()
    expect(page.locator(".path")).to_have_text("Types › Anything › Agent › Person")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_page_is_wider_than_the_screen(page, screen, write):
    def too_wide():
        page.evaluate("document.querySelectorAll('main details').forEach(own => own.open = true)")
        return page.evaluate("document.documentElement.scrollWidth") > screen["width"]

    page.set_viewport_size(screen)
    use = page.request.get("/examples?verb=eat&corpus=other&offset=99&format=json").json()["examples"][0]["use_id"]
    links = (
        "/ /verb?q=eat /verb?q=raise /pattern?verb=raise&pattern=1 /slot?verb=eat&slot=obj /types /dendrogram /edits"
    )
    links += " /type?q=Food /type-words?q=Food /classes /class?verb=eat /search?q=bank /search?type=Food /compare?verb=eat&other=cut"
    links += f" /examples?verb=eat&corpus=other&offset=60 /document?corpus=other&use={use} /type-text"
    assert [link for link in links.split() if not page.goto(link).ok or too_wide()] == []
    page.get_by_label("or a document").set_input_files(write("new.txt", "The bank raised its rates."))
    page.get_by_role("button", name="Type it").click()
    expect(page.locator(".typed mark")).to_have_text(["bank", "rates"])
    assert not too_wide()


def test_serve_starts_on_an_empty_database(chromium, blank_url):
    with serving(blank_url) as (link, _), chromium.new_context() as context:
        page = context.new_page()
        page.goto(link)
        expect(page.locator("h1")).to_have_text("No corpus yet")
