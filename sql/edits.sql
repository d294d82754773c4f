-- Edits, and what they do to the stored uses. A run's rows as built are kept under the negative of its number.

-- name: add
insert into edit (corpus_id, run_id, kind, change, description, created_at)
values (:'corpus', :'run_id', :'kind', :'change', :'description', coalesce(:'created_at'::timestamptz, clock_timestamp()))
returning id;

-- name: remove
delete from edit where id = :'edit';

-- name: changes
select id, run_id, kind, change, description, created_at, problem from edit where corpus_id = :'corpus' order by id;

-- name: all
select id as edit, date_trunc('second', created_at) as time, kind, description, change->>'verb' as verb,
       problem is null as applies, problem
from edit where corpus_id = :'corpus' order by id;

-- name: note_problems
update edit e set problem = new.problem
from unnest(:'edits'::int[], :'problems'::text[]) as new (id, problem)
where e.id = new.id and e.problem is distinct from new.problem;

-- name: is_edited
select exists (select from semantic_type where run_id = -:'run'::int) as edited;

-- name: has_uses
select r.revision >= c.reanalysed and not c.imported as has_uses
from run r join corpus c on c.id = r.corpus_id where r.id = :'run';

-- name: patterns
select pattern_id, number, pattern, keys[1] as key, sense, count from pattern where run_id = :'run' and verb = :'verb';

-- name: examples
-- The sentences of a pattern that are one use, or hold some words; first any that is just those words.
select * from (
    select distinct on (s.text) s.text, t.use_id as use
    from typed_use t join sentence s on s.id = t.use_id / 10000
    where t.run_id = :'run' and t.number = :'number'
      and (t.use_id = :'use'::bigint or strpos(lower(s.text), lower(:'words'::text)) > 0)
    order by s.text, t.use_id
) found
order by text = :'words'::text desc limit 2;

-- name: pinned
select coalesce(
    (select u.id from verb_use u join sentence s on s.id = u.id / 10000
     where u.id = :'use'::bigint and u.corpus_id = :'corpus' and u.verb = :'verb' and s.text = :'text'),
    (select min(u.id) from verb_use u join sentence s on s.id = u.id / 10000
     where u.corpus_id = :'corpus' and u.verb = :'verb' and s.text = :'text')
) as use;

-- name: heads
select distinct head from head_verb where corpus_id = :'corpus';

-- name: uses_concerned
-- The uses, as built, that have one of some heads or types. Those typed by 0.5.0 have no types to change.
with concerned as (
    select id from verb_use
    where corpus_id = :'corpus'
      and verb = any(array(select distinct unnest(verbs) from head_verb where corpus_id = :'corpus' and head = any(:'heads'::text[])))
      and exists (select from unnest(string_to_array(arguments, E'\n')) as line
                  where split_part(line, E'\t', 2) = any(:'heads'::text[]))
    union
    select use_id from typed_use
    where cardinality(:'types'::int[]) > 0 and run_id = :'run' and coalesce(built_type_ids, type_ids) && :'types'::int[]
)
select t.use_id, u.verb, coalesce(t.built_number, t.number) as number, u.arguments,
       array_to_string(coalesce(t.built_type_ids, t.type_ids), ',') as type_ids, array_to_string(t.type_ids, ',') as shown,
       case when :'texts' then (select text from sentence where id = c.id / 10000) end as sentence_text
from concerned c join typed_use t on t.run_id = :'run' and t.use_id = c.id join verb_use u on u.id = c.id
where cardinality(t.type_ids) > 0;

-- name: retype
update typed_use t
set type_ids = new.type_ids, built_type_ids = nullif(coalesce(t.built_type_ids, t.type_ids), new.type_ids)
from (select use_id, string_to_array(types, ',')::int[] as type_ids
      from unnest(string_to_array(:'uses', ',')::bigint[], string_to_array(:'types', ';')) as lists (use_id, types)) new
where t.run_id = :'run' and t.use_id = new.use_id;

-- name: forget_retyped
delete from retyped where run_id = :'run' and (head = any(:'heads'::text[]) or type_id = any(:'types'::int[]));

-- name: renumber
with wanted as (select * from unnest(:'built'::int[], :'now'::int[]) as new (built, number)),
present as (
    select distinct built_number as built, number from typed_use
    where run_id = :'run' and built_number is not null and built_number = any(:'among'::int[])
), changes as (
    select built, coalesce(p.number, built) as old, coalesce(w.number, built) as new
    from wanted w full join present p using (built) where w.number is distinct from p.number
)
update typed_use t set number = c.new, built_number = nullif(c.built, c.new)
from changes c where t.run_id = :'run' and t.number = c.old and coalesce(t.built_number, t.number) = c.built;

-- name: put_pinned_first
with pinned as (
    select example_id as use_id from pattern where run_id = :'run' and pinned is not null and example_id is not null
), former as (
    select use_id from typed_use where run_id = :'run' and number = any(:'among'::int[]) and clutter = -1
    except select use_id from pinned
)
update typed_use t set clutter = c.clutter
from (select use_id, -1 as clutter from pinned
      union all select use_id, coalesce((select clutter from verb_use where id = use_id), 0) from former) c
where t.run_id = :'run' and t.use_id = c.use_id and t.clutter <> c.clutter;

-- name: verbs_showing
select distinct verb from pattern_slot where run_id in (:'run', -:'run'::int) and type_id = any(:'types'::int[]);

-- name: recount_heads
-- The typed heads of some verbs and types, from those as built: listed terms are moved, and merged types replaced.
with heirs as (
    select type_id, coalesce(into_id, type_id) as heir
    from (select type_id from semantic_type where run_id = -:'run'::int) t
    left join (select * from merged_type where run_id = :'run') g using (type_id)
), wanted as (
    select :'touched'::int[] || array(select heir from heirs where type_id = any(:'built'::int[])) as types,
           array(select unnest(:'verbs'::text[]) collate "C"
                 union select verb from typed_head where run_id = -:'run'::int and type_id = any(:'moved'::int[])) as verbs
), listed as (
    select r.verb, r.slot, r.head, h.heir, l.type_id, r.count
    from retyped r join listed_term l using (run_id, term) join heirs h on h.type_id = r.type_id
    where run_id = :'run' and verb in (select unnest(verbs) from wanted)
), cells as (
    select verb, slot, type_id, head, sum(count)::int as count
    from (
        select verb, slot, heir as type_id, unnest(heads) as head, unnest(counts) as count
        from typed_head join heirs using (type_id)
        where run_id = -:'run'::int and verb in (select unnest(verbs) from wanted) and heir in (select unnest(types) from wanted)
        union all select verb, slot, heir, head, -count from listed
        union all select verb, slot, type_id, head, count from listed
    ) c
    where type_id in (select unnest(types) from wanted) group by 1, 2, 3, 4
), old as (
    delete from typed_head
    where run_id = :'run' and verb in (select unnest(verbs) from wanted) and type_id in (select unnest(types) from wanted)
)
insert into typed_head (run_id, verb, slot, type_id, total, heads, counts)
select :'run', verb, slot, type_id, sum(count), array_agg(head), array_agg(count) from cells where count > 0 group by 2, 3, 4;
