"""Verb uses belong to a segment of their corpus, and the sketch lists each verb's clearest ones."""

from alembic import op

revision = "4"
down_revision = "3"

_SEGMENTS = """
create table segment (id serial primary key, corpus_id integer not null references corpus (id) on delete cascade);
insert into segment select id, id from corpus;
select setval(pg_get_serial_sequence('segment', 'id'), max(id)) from segment;

insert into sketch_uses (corpus_id, count, verb, head, slot, use_ids)
select u.corpus_id, 0, verb, '', '', (array_agg(u.id order by clutter, u.id))[:600]
from verb_use u join corpus c on c.id = u.corpus_id join sketch s on s.corpus_id = c.id and s.revision = c.revision
group by u.corpus_id, verb having count(*) >= 20;

drop index verb_use_examples;
alter table verb_use rename corpus_id to segment_id;
create index verb_use_by_verb on verb_use (segment_id, verb);
analyze segment;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SEGMENTS)
