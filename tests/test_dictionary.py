"""The lexicon published as TEI Lex-0, OntoLex-Lemon and HTML."""

import pytest
from lxml import etree, html
from rdflib import Graph, Literal

import lexdb
from tests.conftest import Cli, database
from tests.corpus import clause, conllu

TEI = {"t": "http://www.tei-c.org/ns/1.0"}
GLOSS = """<script>a & b</script> ]]> --> \"\"\" '{{ 1 }}' %d \\"""
NAME, ODD_VERB, ODD_NOUN = '<b>"Dish" & co\\', '<i>"x.', "so\x1b\uffffup"


@pytest.fixture(scope="module")
def edited(server, built_template, tmp_path_factory):
    """The lexicon, and its hidden pattern."""
    path = tmp_path_factory.mktemp("odd") / "odd.conllu"
    path.write_text(conllu(*[clause("worker", ODD_VERB, ODD_NOUN)] * 3))
    with database(server, built_template) as url, lexdb.connect(url) as lexicon:
        lexicon.ingest(path)
        lexicon.cluster_slots()
        hidden = lexicon.verb("raise").patterns[0]
        lexicon.hide_pattern("raise", hidden.pattern_id)
        lexicon.rename_type("Food", NAME)
        lexicon.gloss_pattern("eat", 1, GLOSS)
        lexicon.pin_example("eat", 1, lexicon.examples("eat", pattern=1)[-1].text)
        yield lexicon, hidden, url


@pytest.fixture
def lexicon(edited):
    return edited[0]


def patterns(lexicon):
    rows = lexicon.sql("select verb, sense, pattern, count, gloss from verb_patterns")
    return sorted((tuple(row.values()) for row in rows), key=repr)


def test_tei(lexicon, tmp_path):
    lexicon.export(tmp_path / "a.xml", examples=True)
    root = etree.parse(tmp_path / "a.xml").getroot()  # which refuses an xml:id that is malformed or repeated

    def text(element, path):
        return element.xpath(f"string({path})", namespaces=TEI)

    found = [
        (
            text(own, "../../t:form[@type='lemma']/t:orth"),
            int(own.getparent().get("n")),
            text(own, "t:gramGrp/t:gram[@type='valency']"),
            int(text(own, "t:usg[@type='frequency']")),
            text(own, "t:def") or None,
        )
        for own in root.xpath("//t:entry/t:sense/t:sense", namespaces=TEI)
    ]
    assert sorted(found, key=repr) == patterns(lexicon) and GLOSS in [row[-1] for row in found]
    assert text(root, "//t:sense[t:def]/t:cit[@type='example']/t:quote") == lexicon.verb("eat").patterns[0].example
    # What Lex-0 asks beyond TEI.
    assert root.get("type") == "lex-0" and text(root, "//t:language[@role='objectLanguage']/@ident") == "en"
    lacking = "//t:entry[not(@xml:id and @xml:lang)] | //t:sense[not(@xml:id)] | (//t:gram | //t:usg)[not(@type)]"
    assert root.xpath(lacking, namespaces=TEI) == []
    pointers = {name[1:] for names in root.xpath("//@ana") for name in names.split()}
    assert pointers and pointers <= set(root.xpath("//t:category/@xml:id", namespaces=TEI))


def test_ontolex(lexicon, tmp_path):
    lexicon.export(tmp_path / "a.ttl", examples=True)
    graph = Graph().parse(tmp_path / "a.ttl")

    def ask(query):
        return [tuple(value and value.toPython() for value in row) for row in graph.query(query)]

    found = ask(
        """select ?verb ?sense ?pattern ?count ?gloss { ?lexicon lime:entry ?entry .
        ?entry ontolex:canonicalForm/ontolex:writtenRep ?verb ; ontolex:sense ?sense . ?sense dct:hasPart ?frame .
        ?entry synsem:synBehavior ?frame . ?frame rdfs:label ?pattern ; frac:frequency ?frequency .
        ?frequency rdf:value ?count ; frac:observedIn ?corpus . optional { ?frame skos:definition ?gloss } }"""
    )
    found = [(verb, int(sense.rpartition(".")[2]), *rest) for verb, sense, *rest in found]
    assert sorted(found, key=repr) == patterns(lexicon)
    glossed = "?frame skos:definition ?gloss ; lexinfo:directObject/dct:type/rdfs:label ?type"
    assert ask(f"select ?type ?text {{ {glossed} ; frac:attestation/rdf:value ?text }}") == [
        (NAME, lexicon.verb("eat").patterns[0].example)
    ]
    marker = "?frame lexinfo:prepositionalObject/synsem:marker/ontolex:canonicalForm/ontolex:writtenRep ?word"
    assert ask(f"select distinct ?word {{ {marker} }}") == [("to",)]
    frames = ask("select ?scf (sum(?n) as ?all) { ?f skos:notation ?scf ; frac:frequency/rdf:value ?n } group by ?scf")
    assert dict(frames) == {r["scf"]: r["count"] for r in lexicon.sql("select scf, count(*) from verb_uses group by 1")}
    own = {node for node in graph.objects() if not isinstance(node, Literal) and node.startswith("urn:")}
    assert own <= set(graph.subjects())


def test_html(lexicon, tmp_path):
    lexicon.export(tmp_path / "a.html", examples=True)
    page = html.parse(tmp_path / "a.html")
    assert sorted(page.xpath("//article//strong/text()")) == sorted(row[2] for row in patterns(lexicon))
    assert GLOSS in page.xpath("//article[@id='verb.eat']//p/text()")
    assert page.xpath("//script | //b | //i | //link | //@src") == []
    assert {link.removeprefix("#") for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


@pytest.mark.parametrize("format_name", ["tei", "ontolex", "html"])
def test_what_is_left_out(edited, capsys, format_name):
    lexicon, hidden, url = edited
    export = ["export", "--format", format_name]
    cli, example = Cli(url, capsys), lexicon.verb("eat").patterns[0].example
    plain, quoting = cli.ok(*export).out, cli.ok(*export, "--examples").out
    assert example in quoting and example not in plain
    assert hidden.pattern not in quoting and hidden.example not in quoting
    assert "odd.conllu" in quoting and "/odd.conllu" not in quoting and not set(quoting) & set("\x1b\uffff")
    assert "so\ufffd" in plain and "so\ufffd" not in cli.ok(*export, "--min-count", 4).out


def test_an_imported_lexicon_is_published_with_its_pinned_examples(edited, tmp_path):
    lexicon, _, url = edited
    lexicon.export(tmp_path / "a.lexdb")
    with lexdb.connect(url, "copy") as copy:
        copy.import_file(tmp_path / "a.lexdb")
        assert copy.dictionary().entries == lexicon.dictionary().entries
        quoted = [p.example for e in copy.dictionary(examples=True).entries for s in e.senses for p in s.patterns]
    assert set(quoted) == {None, lexicon.verb("eat").patterns[0].example}


def test_mistakes(edited, capsys, tmp_path):
    cli = Cli(edited[2], capsys)
    assert "takes no --table" in cli.fails("export", tmp_path / "a.xml", "--table", "verbs")
    assert "for a dictionary" in cli.fails("export", tmp_path / "a.lexdb", "--examples")
    assert "Ask for fewer" in cli.fails("export", tmp_path / "a.xml", "--min-count", 10**6)
    with pytest.raises(lexdb.LexdbError, match="no format 'pdf'"):
        edited[0].export(tmp_path / "a", format="pdf")
    assert list(tmp_path.iterdir()) == []
