"""Indexes for asking which verbs take a type or a frame."""

from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_index("pattern_slot_by_type", "pattern_slot", ["run_id", "type_id", "count"])
    op.create_index("verb_by_frame", "verb", ["scfs"], postgresql_using="gin")
