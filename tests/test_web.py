import os
import re
import shutil
from html import unescape

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from lexdb.web.app import create_app
from lexdb.web.posted import LONGEST_TEXT
from tests import processes
from tests.corpus import clause, conllu

ATTACK = "<img><script>alert(1)"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture
def client(built):
    return TestClient(
        create_app(built.url, "default", "t0ken"), "http://127.0.0.1", headers={"authorization": "Bearer t0ken"}
    )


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
        link, address = re.search(r"((http://127.0.0.1:\d+/)\S+)", server.stderr.readline()).groups()
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
            requests = []
            page.on("request", lambda request: requests.append(request.url))
            assert page.goto(address).status == 403
            page.goto(link)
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
