"""Negation, modals and embedding verbs, null for earlier uses; and the nouns that name events."""

from alembic import op

revision = "8"
down_revision = "7"

_EVENTS = """
alter table verb_use add negated boolean, add modal text collate "C", add under text collate "C";
create table noun_use (
    id bigint primary key, corpus_id integer not null, noun_start integer not null, noun_end integer not null,
    negated boolean not null, verb text collate "C" not null, under text collate "C",
    arguments text collate "C" not null
);
create index noun_use_by_verb on noun_use (corpus_id, verb);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_EVENTS)
