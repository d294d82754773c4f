"""Verb uses belong to a segment of their corpus."""

from alembic import op

revision = "4"
down_revision = "3"

_SEGMENTS = """
create table segment (id serial primary key, corpus_id integer not null references corpus (id) on delete cascade);
insert into segment select id, id from corpus;
select setval(pg_get_serial_sequence('segment', 'id'), max(id)) from segment;

drop index verb_use_examples;
alter table verb_use rename corpus_id to segment_id;
create index verb_use_by_verb on verb_use (segment_id, verb);
analyze segment;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SEGMENTS)
