"""The sketch lists uses by frame too, in pages, and a type's patterns are indexed by slot."""

from alembic import op

revision = "6"
down_revision = "5"

_BY_FRAME = """
truncate sketch_uses;
alter table sketch_uses add scf smallint not null, add skipped integer not null;
drop index sketch_uses_key;
create index sketch_uses_key on sketch_uses (corpus_id, verb, head, scf, slot, skipped);
create index pattern_slot_by_slot on pattern_slot (run_id, type_id, slot, count);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_BY_FRAME)
