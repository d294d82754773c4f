"""The pages as a script sees them, and what SQL says that their counts should be."""

from urllib.parse import parse_qsl, urlsplit

import lxml.html
from fastapi.testclient import TestClient

from lexdb.web.app import create_app

TOKEN = "t0ken"
_SENSE = "u.sense = (select sense from verb_patterns where pattern_id = %(sense)s::bigint)"
_BELOW = """with recursive below as (
    select %(type)s::int as type_id union select t.type_id from types t join below b on t.parent = b.type_id
) select * from below"""


def client_of(url, corpus="default"):
    return TestClient(create_app(url, corpus, TOKEN), "http://127.0.0.1", headers={"authorization": f"Bearer {TOKEN}"})


def opened(client, link, status=200):
    page = client.get(link)
    assert page.status_code == status, (link, page.text[-600:])
    return lxml.html.fromstring(page.text)


def text_of(page, path="//main"):
    return " ".join(" ".join(own.text_content() for own in page.xpath(path)).split())


def counts_on(page):
    """Each count's link, with the number that it shows."""
    return [(own.get("href"), int(own.text.replace(",", ""))) for own in page.xpath("//a[@class='count']")]


def paged(client, link, rows):
    """What a list holds, following Next to its end."""
    found = []
    while link:
        page = opened(client, link)
        found += page.xpath(rows)
        link = next(iter(page.xpath("//a[@rel='next']/@href")), None)
    return found


def uses_by_sql(lexicon, link):
    """The use_id of each line that a link should open, from the public views alone."""
    given = dict(parse_qsl(urlsplit(link).query))
    by_lemma = "frame" in given and "particles" not in given and "_" not in given.get("verb", "")
    conditions = {
        "verb": "u.lemma = %(verb)s" if by_lemma else "u.verb = %(verb)s",
        "frame": "%(frame)s in (u.scf::text, u.frame)",
        "pattern": "u.pattern_id = %(pattern)s::bigint",
        "sense": _SENSE,
        "slot": "a.slot = %(slot)s",
        "head": "a.head = %(head)s",
        "type": "a.type_id = %(type)s::int" if "subtypes" in given else f"a.type_id in ({_BELOW})",
    }
    arguments = "join arguments a using (use_id, verb)" if given.keys() & {"slot", "head", "type"} else ""
    where = " and ".join(["true", *(own for name, own in conditions.items() if name in given)])
    used = {name: given[name] for name in conditions if name in given} or None
    return sorted(
        row["use_id"] for row in lexicon.sql(f"select use_id from verb_uses u {arguments} where {where}", used)
    )


def uses_opened(client, link, size):
    """The total that a link's page gives, and the use_id of each line on all its pages."""
    found = []
    while (page := client.get(f"{link}&format=json&limit={size}&offset={len(found)}").json())["examples"]:
        found += [line["use_id"] for line in page["examples"]]
        if len(found) >= page["count"] and len(page["examples"]) < size:
            break
    return page["count"], sorted(found)
