"""The same paragraphs, saved as each kind of document with the clutter that it usually has."""

import io
import textwrap
import zipfile

import polars as pl

PROSE = [
    "The harbour board raised the fees in March, and the ferry company cut two sailings from its winter timetable.",
    "Local traders opposed the change. They sent a petition to the minister, who promised an inquiry.",
]
FIRST, SECOND = PROSE


def html():
    first = FIRST.replace("the fees", '<a href="/fees">the <b>fees</b></a><sup><a href="#n">1</a></sup>')
    return f"""<!DOCTYPE html><html><head><title>Fees</title><meta name="author" content="Ann Roe">
<meta property="article:published_time" content="2021-03-04"><script>alert("Scripts run code.")</script></head>
<body><nav><p>Readers browse our sections.</p></nav><div class="cookie-notice">This site uses cookies.</div>
<div class="has-sidebar"><p>{first}</p><pre>Programs print lines.</pre><ul><li><a href="/x">Mayor opens pool</a></ul>
<table><tr><td>Ships carry<td>12</table><div>{SECOND}</div></div><footer>We reserve all rights.</footer></body></html>"""


def markdown():
    first = textwrap.fill(FIRST.replace("the fees", "[the **fees**](http://x.org/a.b)[^1]"), 40)
    return f"""---\ntitle: Fees\nauthor: Ann Roe\ndate: 2021-03-04\n---\n\n{first}\n\n```\nPrograms print lines.\n```\n
| Ships carry | cargo |\n|---|---|\n| Boats need | fuel |\n\n<!-- Editors left notes. -->\n\n> {SECOND} ![Gulls eat chips](a.png)\n"""


def jats():
    first = FIRST.replace("fees", 'fees [<xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref>]')
    second = SECOND.replace("change", '<italic>change</italic> (<xref ref-type="bibr">Roe 1999</xref>)')
    return f"""<?xml version="1.0"?><!DOCTYPE article PUBLIC "-//NLM//DTD" "archive.dtd"><article><front><article-meta>
<title-group><article-title>Fees</article-title></title-group><contrib-group><contrib contrib-type="author"><name>
<surname>Roe</surname><given-names>Ann</given-names></name></contrib></contrib-group>
<pub-date><day>4</day><month>3</month><year>2021</year></pub-date></article-meta></front><body><sec><p>{first}</p>
<table-wrap><table><tr><td>Ships carry cargo.</td></tr></table></table-wrap><p>{second.replace(" a ", "&nbsp;a ")}</p></sec></body>
<back><ref-list><ref><article-title>Tolls harm trade</article-title></ref></ref-list></back></article>"""


def tei():
    first = FIRST.replace("company", 'com<lb break="no"/>pany<note>Editors add notes.</note>')
    second = SECOND.replace("petition", "<choice><sic>partition</sic><corr>petition</corr></choice>")
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Fees</title>
<author><forename>Ann</forename><surname>Roe</surname></author></titleStmt><publicationStmt><date when="2021-03-04"/>
<p>We grant a licence.</p></publicationStmt></fileDesc></teiHeader><text><body><p>{first}<ref type="bibr">[3]</ref></p>
<p>{second}</p><listBibl><bibl>Tolls harm trade</bibl></listBibl></body></text></TEI>"""


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def docx():
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>7</w:t></w:r>'
    deleted = "<w:del><w:r><w:delText>never </w:delText></w:r></w:del>"
    body = f"<w:p>{run(FIRST[:14])}{deleted}<w:ins>{run(FIRST[14:33])}</w:ins>{mark}{run(FIRST[33:])}</w:p>"
    body += f"<w:tbl><w:tr><w:tc><w:p>{run('Ships carry')}</w:p></w:tc></w:tr></w:tbl><w:p>{run(SECOND)}</w:p>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    about = '<p xmlns="x"><title>Fees</title><creator>Ann Roe</creator><created>2021-03-04T09:00:00Z</created></p>'
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document, "docProps/core.xml": about})


def pdf_of(pages):
    """Each page is a list of (x, y, size, text)."""
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        "<</Title(Fees)/Author(Ann Roe)/CreationDate(D:20210304090000Z)>>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines)
        page = f"/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page{page}>>", f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream"]
    text, places = "%PDF-1.4\n", []
    for number, content in enumerate(objects, 1):
        places.append(len(text))
        text += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{at:010} 00000 n \n" for at in places)
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode()


def pdf():
    """Two columns, written row by row, and a sentence that runs over the page."""
    left = ["The harbour board raised the fees", "in March, and the ferry com-", "pany cut two sailings from its"]
    right = ["winter timetable.", "Local traders opposed the change.", "They sent a petition to the minis-"]
    rows = [(x, 700 - 12 * n, 10, side[n]) for n in range(3) for x, side in ((70, left), (310, right))]
    pages = [rows, [(70, 700, 10, "ter, who promised an inquiry.")]]
    return pdf_of(
        [[(70, 760, 9, "Ports Face Choices"), *page, (295, 40, 9, str(n))] for n, page in enumerate(pages, 1)]
    )


def table():
    return pl.DataFrame({"id": ["a", "b"], "year": [1999, 2021], "text": PROSE})


def parquet():
    file = io.BytesIO()
    table().write_parquet(file)
    return file.getvalue()


DOCUMENTS = {"html": html, "markdown": markdown, "jats": jats, "tei": tei, "docx": docx, "pdf": pdf}
TABLES = {"csv": lambda: table().write_csv(), "jsonl": lambda: table().write_ndjson(), "parquet": parquet}
