import os
import re
import shutil
from html import unescape

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from lexdb.web.app import LONGEST_TEXT, create_app
from tests import processes
from tests.corpus import clause, conllu

ATTACK = "<img><script>alert(1)"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture
def client(built):
    return TestClient(create_app(built.url, "default"), base_url="http://127.0.0.1")


def test_every_kind_of_link_leads_to_a_page_and_its_json(client):
    waiting, seen = ["/", "/compare?verb=cut&other=fall"], set()
    while waiting:
        link = waiting.pop()
        if (kind := re.sub(r"=[^&]*", "", link)) not in seen:
            seen.add(kind)
            page = client.get(link)
            assert page.status_code == 200, link
            assert client.get(link, headers={"accept": "application/json"}).json()
            waiting += map(unescape, re.findall(r'href="(/[^"]*)"', page.text))
    assert {kind.partition("?")[0] for kind in seen} == {
        "/",
        "/verb",
        "/examples",
        "/types",
        "/type",
        "/classes",
        "/class",
        "/search",
        "/compare",
        "/type-text",
    }


def test_the_json_is_that_of_the_command_line(client, built):
    assert client.get("/verb?q=raise&format=json").json()["verb"] == built.json("show", "raise")[0]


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
        ("/search?frame=<b>", 404),
        ("/docs", 404),
    ],
)
def test_mistakes_get_a_page_that_says_so(client, link, status):
    page = client.get(link)
    assert (page.status_code, "<b>'" in page.text) == (status, False)


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on the PATH")
def test_a_visit_in_a_browser(built, write):
    built.ok("ingest", write("a", conllu(*[clause("worker", "eat", ATTACK)] * 99)))
    server = processes.start("serve", "--port", 0, "--db", built.url)
    try:
        address = re.search(r"http://127.0.0.1:\d+/", server.stderr.readline())[0]
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
            requests = []
            page.on("request", lambda request: requests.append(request.url))
            page.goto(address)
            page.get_by_label("Verb or noun").fill("Ate")
            page.get_by_role("button", name="Look up").click()
            page.get_by_role("link", name="99", exact=True).click()
            expect(page.locator("li").first.locator("mark").last).to_have_text(ATTACK + "s")
            assert page.locator("img").count() == 0
            page.get_by_role("link", name="Type a text").click()
            page.get_by_label("Text", exact=True).fill("The bank raised its rates.")
            page.get_by_role("button", name="Type it").click()
            expect(page.locator("mark")).to_have_text(["bank", "rates"])
            page.get_by_role("link", name="Types", exact=True).click()
            page.locator("svg a").first.click()
            expect(page.get_by_role("heading", name="Patterns that take it")).to_be_visible()
        assert all(request.startswith(address) for request in requests)
    finally:
        server.terminate()
        processes.finish(server)
