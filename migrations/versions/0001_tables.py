"""The tables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "1"
down_revision = None

WORD = sa.Text(collation="C")
WORDS = postgresql.ARRAY(WORD)


def upgrade() -> None:
    op.create_table(
        "corpus",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), server_default="0", nullable=False),
        sa.Column("imported", sa.Boolean(), server_default="false", nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "source",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("grammar", sa.Integer(), nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("unparsed", sa.Integer(), nullable=False),
        sa.Column("skipped", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("corpus_id", "digest", name="source_content"),
    )
    op.create_index("source_path", "source", ["path"], postgresql_using="hash")
    op.create_table(
        "document",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "sentence",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("document_id", sa.BigInteger(), nullable=True),
        sa.Column("sent_id", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "sentence_repeats",
        "sentence",
        ["corpus_id", sa.literal_column("hashtextextended(text, 0::bigint)"), "id"],
    )
    op.create_table(
        "parse",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.Column("scheme", sa.Text(), nullable=False),
        sa.Column("tokens", sa.LargeBinary(), nullable=False),
        sa.Column("edges", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "scf",
        sa.Column("id", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("coarse", sa.Text(), nullable=False),
        sa.Column("example", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "verb_use",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("scf", sa.SmallInteger(), nullable=False),
        sa.Column("clutter", sa.SmallInteger(), nullable=False),
        sa.Column("passive", sa.Boolean(), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("lemma", WORD, nullable=False),
        sa.Column("tense", sa.Text(), nullable=True),
        sa.Column("slots", WORDS, nullable=False),
        sa.Column("heads", WORDS, nullable=False),
        sa.Column("entities", WORDS, nullable=False),
        sa.Column("adjuncts", postgresql.ARRAY(sa.Boolean()), nullable=False),
        sa.Column("spans", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("verb_use_examples", "verb_use", ["verb", "corpus_id", "clutter"])
    op.create_table(
        "gr",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("positions", postgresql.ARRAY(sa.SmallInteger()), nullable=False),
        sa.Column("relations", WORDS, nullable=False),
        sa.Column("subtypes", WORDS, nullable=False),
        sa.Column("dependents", WORDS, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "verb",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("counts", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("lemma", WORD, nullable=False),
        sa.Column("scfs", postgresql.ARRAY(sa.SmallInteger()), nullable=False),
    )
    op.create_index("verb_by_entry", "verb", ["verb", "corpus_id"])
    op.create_index("verb_by_lemma", "verb", ["lemma", "corpus_id"])
    op.create_table(
        "argument_head",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("counts", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("slot", WORD, nullable=False),
        sa.Column("heads", WORDS, nullable=False),
    )
    op.create_index("argument_head_key", "argument_head", ["verb", "corpus_id", "slot"])
    op.create_table(
        "head_verb",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("counts", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("head", WORD, nullable=False),
        sa.Column("verbs", WORDS, nullable=False),
        sa.Column("slots", WORDS, nullable=False),
    )
    op.create_index("head_verb_key", "head_verb", ["head", "corpus_id"], postgresql_include=["total"])
    op.create_table(
        "run",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("parameters", postgresql.JSONB(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("used_runs", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("summary", postgresql.JSONB(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("run_current", "run", ["corpus_id", "kind"], unique=True, postgresql_where=sa.text("current"))
    op.create_table(
        "sp_class",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("head", WORD, nullable=False),
    )
    op.create_index("sp_class_key", "sp_class", ["run_id", "head"])
    op.create_table(
        "verb_class",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("central", WORDS, nullable=False),
        sa.Column("frames", WORDS, nullable=False),
        sa.Column("preferences", WORDS, nullable=False),
    )
    op.create_index("verb_class_key", "verb_class", ["run_id", "class_id"])
    op.create_table(
        "verb_member",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("lemma", WORD, nullable=False),
        sa.Column("strength", sa.REAL(), nullable=False),
        sa.Column("attached", sa.Boolean(), nullable=False),
        sa.Column("neighbours", WORDS, nullable=False),
        sa.Column("similarities", postgresql.ARRAY(sa.REAL()), nullable=False),
    )
    op.create_index("verb_member_key", "verb_member", ["run_id", "lemma"])
    op.create_table(
        "semantic_type",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("type_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("renamed", sa.Boolean(), nullable=False),
        sa.Column("share", sa.REAL(), nullable=False),
        sa.Column("members", WORDS, nullable=False),
        sa.Column("weight", sa.REAL(), nullable=True),
        sa.Column("strength", sa.REAL(), nullable=True),
        sa.Column("cross_entropy", sa.REAL(), nullable=True),
    )
    op.create_index("semantic_type_key", "semantic_type", ["run_id", "type_id"])
    op.create_table(
        "type_node",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("height", sa.REAL(), nullable=False),
        sa.Column("parent", sa.Integer(), nullable=True),
        sa.Column("type_id", sa.Integer(), nullable=True),
    )
    op.create_index("type_node_key", "type_node", ["run_id", "node"])
    op.create_table(
        "filler",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("head", WORD, nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("share", sa.REAL(), nullable=False),
        sa.Column("prior", sa.REAL(), nullable=False),
        sa.Column("type_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("weights", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("own_types", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("vector", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("neighbours", WORDS, nullable=False),
        sa.Column("similarities", postgresql.ARRAY(sa.REAL()), nullable=False),
    )
    op.create_index("filler_key", "filler", ["run_id", "head"])
    op.create_table(
        "verb_slot",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("slot", WORD, nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("boosted", sa.Integer(), nullable=False),
        sa.Column("type_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("weights", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("heads", WORDS, nullable=False),
        sa.Column("seen", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("type_mass", sa.REAL(), nullable=False),
        sa.Column("vector", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("scale", sa.REAL(), nullable=False),
    )
    op.create_index("verb_slot_key", "verb_slot", ["run_id", "verb"])
    op.create_table(
        "pattern",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("share", sa.REAL(), nullable=False),
        sa.Column("use_ids", postgresql.ARRAY(sa.BigInteger()), nullable=False),
    )
    op.create_index("pattern_key", "pattern", ["run_id", "verb"])
    op.create_table(
        "pattern_slot",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("verb", WORD, nullable=False),
        sa.Column("slot", WORD, nullable=False),
        sa.Column("type_id", sa.Integer(), nullable=False),
        sa.Column("optional", sa.Boolean(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("heads", WORDS, nullable=False),
    )
    op.create_index("pattern_slot_key", "pattern_slot", ["run_id", "verb"])
    op.execute("alter table parse alter tokens set storage external, alter edges set storage external")
