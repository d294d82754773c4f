"""The tables. Only Alembic creates or changes them; users read them through the views of sql/views.sql.

Counts are appended with each load, the sources of one transaction, and summed by the views, so a load never rewrites
what is already there. `lexdb.store.ids` explains the identifiers.
"""

from typing import Any

from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData()
WORD = Text(collation="C")  # compared by bytes: fast, and the same on every server
WORDS, INTEGERS, REALS = ARRAY(WORD), ARRAY(Integer), ARRAY(REAL)


def _columns(nullable: bool = False, **kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=nullable) for name, kind in kinds.items()]


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _owner(table: str) -> Column[int]:
    return Column(f"{table}_id", Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False)


def _created() -> Column[Any]:
    return Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now())


def _counts(name: str, *columns: Column[Any] | Index) -> None:
    Table(
        name,
        metadata,
        *_columns(corpus_id=Integer, load_id=Integer, total=Integer, counts=INTEGERS),
        *columns,
    )


def _result(name: str, key: list[str], *columns: Column[Any] | Index) -> None:
    """A table that a run writes. Runs delete their own rows: a foreign key would be checked for each one."""
    Table(name, metadata, *_columns(run_id=Integer), *columns, Index(f"{name}_key", "run_id", *key))


Table(
    "corpus",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("reanalysed", Integer, nullable=False, server_default="0"),  # at which revision
    Column("imported", Boolean, nullable=False, server_default="false"),
)
Table(
    "source",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("corpus"),
    *_columns(path=Text, digest=Text, format=Text, load_id=Integer, grammar=Integer),
    *_columns(sentences=Integer, tokens=BigInteger, uses=Integer, unparsed=Integer, skipped=Integer),
    _created(),
    *_columns(True, metadata=JSONB),
    Column("counts_repeats", Boolean, nullable=False, server_default="false"),
    UniqueConstraint("corpus_id", "digest", name="source_content"),
    Index("source_path", "path", postgresql_using="hash"),
)
# A document has the id of its first sentence, and runs up to the next.
Table("document", metadata, _key("id", BigInteger), *_columns(True, name=Text, metadata=JSONB))
Table("repeat", metadata, _key("id", BigInteger))
Table(
    "sentence",
    metadata,
    _key("id", BigInteger),
    *_columns(corpus_id=Integer, text=Text),
    *_columns(True, document_id=BigInteger, sent_id=Text),
)
Table(
    "parse",
    metadata,
    _key("id", BigInteger),
    *_columns(sentences=Integer, scheme=Text, tokens=LargeBinary, edges=LargeBinary),
)
Table("scf", metadata, _key("id", SmallInteger), *_columns(name=Text, coarse=Text, example=Text))
Table(
    "verb_use",
    metadata,
    _key("id", BigInteger),
    *_columns(corpus_id=Integer, verb_start=Integer, verb_end=Integer, scf=SmallInteger, clutter=SmallInteger),
    *_columns(passive=Boolean, verb=WORD, lemma=WORD),
    *_columns(True, tense=Text),
    *_columns(arguments=WORD, relations=WORD),
    *_columns(True, negated=Boolean, modal=WORD, under=WORD),
    Index("verb_use_by_verb", "corpus_id", "verb", "clutter", postgresql_with={"deduplicate_items": "off"}),
)
Table(
    "noun_use",
    metadata,
    _key("id", BigInteger),
    *_columns(corpus_id=Integer, noun_start=Integer, noun_end=Integer, negated=Boolean, verb=WORD),
    *_columns(True, under=WORD),
    *_columns(arguments=WORD),
    Index("noun_use_by_verb", "corpus_id", "verb"),
)
_counts(
    "verb",
    *_columns(verb=WORD, lemma=WORD, scfs=ARRAY(SmallInteger)),
    Index("verb_by_entry", "verb", "corpus_id"),
    Index("verb_by_lemma", "lemma", "corpus_id"),
    Index("verb_by_frame", "scfs", postgresql_using="gin"),
)
_counts("argument_head", *_columns(verb=WORD, slot=WORD, heads=WORDS), Index("argument_head_key", "verb", "corpus_id"))
_counts(
    "head_verb",
    *_columns(head=WORD, verbs=WORDS, slots=WORDS),
    Index("head_verb_key", "head", "corpus_id", postgresql_include=["total"]),
)

Table(
    "run",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("corpus"),
    *_columns(kind=Text, method=Text, parameters=JSONB, seed=Integer, revision=Integer, used_runs=INTEGERS),
    *_columns(summary=JSONB, current=Boolean),
    _created(),
    Index("run_current", "corpus_id", "kind", unique=True, postgresql_where=text("current")),
)
_result("sp_class", ["head"], *_columns(class_id=Integer, label=Text, head=WORD))
_result(
    "verb_class",
    ["class_id"],
    *_columns(class_id=Integer, size=Integer, central=WORDS, frames=WORDS, preferences=WORDS),
)
_result(
    "verb_member",
    ["lemma"],
    *_columns(class_id=Integer, lemma=WORD, strength=REAL, attached=Boolean, neighbours=WORDS, similarities=REALS),
    *_columns(True, family=Integer),
)
_result(
    "semantic_type",
    ["type_id"],
    *_columns(type_id=Integer, name=Text, label=Text, renamed=Boolean, share=REAL, members=WORDS),
    *_columns(origin=Text, wordnet=WORDS, count=Integer),
    *_columns(True, weight=REAL, strength=REAL, cross_entropy=REAL, parent=Integer, gloss=Text),
)
_result(
    "type_node",
    ["node"],
    *_columns(node=Integer, height=REAL),
    *_columns(True, parent=Integer, type_id=Integer),
)
_result(
    "filler",
    ["head"],
    *_columns(head=WORD, count=Integer, share=REAL, prior=REAL, type_ids=INTEGERS, weights=REALS, own_types=INTEGERS),
    *_columns(vector=REALS, neighbours=WORDS, similarities=REALS),
)
_result(
    "verb_slot",
    ["verb"],
    *_columns(verb=WORD, slot=WORD, count=Integer, boosted=Integer, type_ids=INTEGERS, weights=REALS),
    *_columns(heads=WORDS, seen=REALS, type_mass=REAL, vector=REALS, scale=REAL),
)
_result(
    "term", ["term"], *_columns(term=WORD, say=REAL, type_ids=INTEGERS, weights=REALS), *_columns(True, subtype=Integer)
)
_result("lesson", ["type_id"], *_columns(type_id=Integer, shift=REAL, trust=REAL, weights=REALS))
_result(
    "pattern",
    ["verb", "number"],
    *_columns(number=Integer, verb=WORD, pattern=Text, template=Text, keys=ARRAY(Text), count=Integer, share=REAL),
    *_columns(pattern_id=BigInteger, idiom=Boolean),
    *_columns(True, example_id=BigInteger, sense=Integer, gloss=Text, pinned=Text),
)
_result(
    "alternation", ["verb"], *_columns(verb=WORD, alternation=Text, number=Integer, other_number=Integer, score=REAL)
)
_result(
    "typed_use",
    ["use_id"],
    *_columns(number=Integer, use_id=BigInteger, clutter=SmallInteger, type_ids=INTEGERS),
    *_columns(True, built_number=Integer, built_type_ids=INTEGERS),  # where edits have changed them
    Index("typed_use_examples", "run_id", "number", "clutter"),
    Index(
        "typed_use_edited", "run_id", postgresql_where=text("built_number is not null or built_type_ids is not null")
    ),
)
_result(
    "typed_head",
    ["verb"],
    *_columns(verb=WORD, slot=WORD, type_id=Integer, total=Integer, heads=WORDS, counts=INTEGERS),
    Index("typed_head_by_type", "run_id", "type_id", postgresql_include=["verb", "slot", "total"]),
)
_result(
    "pattern_slot",
    ["verb"],
    *_columns(number=Integer, verb=WORD, slot=WORD, type_id=Integer, optional=Boolean, count=Integer, heads=WORDS),
    Index("pattern_slot_by_type", "run_id", "type_id", "count"),
    Index("pattern_slot_by_slot", "run_id", "type_id", "slot", "count"),
)
# What the encoder made of a sentence, kept only to make the next build quicker.
Table(
    "reading",
    metadata,
    Column("corpus_id", Integer, ForeignKey("corpus.id", ondelete="CASCADE"), primary_key=True),
    _key("key", BigInteger),
    *_columns(data=LargeBinary),
)

# What people have decided, and what follows from that in a run. `lexdb.store.edits` explains them.
Table(
    "edit",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("corpus"),
    *_columns(kind=Text, change=JSONB, description=Text),
    _created(),
    *_columns(True, run_id=Integer, problem=Text),
    Index("edit_key", "corpus_id"),
)
_result("listed_term", ["term"], *_columns(term=WORD, cased=Boolean, type_id=Integer, count=Integer))
_result("merged_type", ["type_id"], *_columns(type_id=Integer, into_id=Integer))
_result(
    "retyped",
    ["verb"],
    *_columns(verb=WORD, number=Integer, slot=WORD, head=WORD, type_id=Integer, count=Integer),
    *_columns(True, term=WORD, filler=WORD),
)
