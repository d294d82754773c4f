"""Metadata, a document for every sentence, and the sentences that are not counted again."""

from alembic import op

revision = "9"
down_revision = "8"

_DOCUMENTS = """
alter table source add metadata jsonb, add counts_repeats boolean not null default false;
alter table document add metadata jsonb, alter name drop not null;
insert into document (id)
select id from (select id, document_id, lag(id) over w as previous, lag(document_id) over w as its_document
                from sentence window w as (order by id)) s
where document_id is null and (previous is distinct from id - 1 or its_document is not null);
create table repeat (id bigint primary key);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_DOCUMENTS)
