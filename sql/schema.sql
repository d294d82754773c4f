-- Changing the schema without touching what users have built on it.

-- name: taken
select relname as name from pg_class where relnamespace = 'lexdb'::regnamespace and relname = any(:'names'::text[])
union all
select proname from pg_proc where pronamespace = 'lexdb'::regnamespace and proname = any(:'names'::text[]);

-- name: hollow_views
select format('create or replace view %I as select %s', v.relname, string_agg(
           format('null::%s %s as %I', format_type(atttypid, atttypmod),
                  'collate ' || nullif(attcollation, 0)::regcollation, attname), ', ' order by attnum)) as statement
from pg_class v join pg_attribute on attrelid = v.oid
where v.relnamespace = 'lexdb'::regnamespace and v.relkind = 'v' and v.relname = any(:'names'::text[])
group by v.relname;

-- name: attachments
-- What would be dropped with a table, unasked, and is not lexdb's.
select a.id, a.name
from (
    select indexrelid as id, 'the index ' || indexrelid::regclass as name, indrelid as owner from pg_index
    where indexrelid::regclass::text
          !~ ('^' || indrelid::regclass || '_(p?key|pkc|by_(verb|entry|lemma|frame|type|slot|head)|examples|repeats'
              || '|path|content|current|name_key|edited)$')
    union all select oid, 'the trigger ' || tgname, tgrelid from pg_trigger where not tgisinternal
    union all select oid, 'the policy ' || polname, polrelid from pg_policy
    union all select oid, 'the statistics ' || stxname, stxrelid from pg_statistic_ext
) a join pg_class t on t.oid = a.owner
where t.relnamespace = 'lexdb'::regnamespace;

-- name: store_frame
insert into scf (id, name, coarse, example) values (:'scf', :'name', :'coarse', :'example')
on conflict (id) do update set name = excluded.name, coarse = excluded.coarse, example = excluded.example;

-- name: rights
select rolsuper as superuser, has_function_privilege('pg_cancel_backend(integer)', 'execute') as signals
from pg_roles where rolname = current_user;

-- name: only_read
revoke execute on function set_config from public;
set local role pg_read_all_data;

-- name: forbid_signals
select pg_advisory_xact_lock(hashtext('lexdb rights'));
revoke execute on function pg_terminate_backend, pg_cancel_backend from public;
