-- name: create
insert into run (corpus_id, kind, method, parameters, seed, revision, used_runs, summary, current)
values (:'corpus', :'kind', :'method', :'parameters', :'seed', :'revision', :'used_runs', :'summary', false)
returning id;

-- name: retire
update run set current = false
where current and (corpus_id, kind) = (select corpus_id, kind from run where id = :'run');

-- name: promote
update run set current = true where id = :'run';

-- name: current
select id, kind, method, parameters, seed, revision, summary
from run where corpus_id = :'corpus' and kind = :'kind' and current;

-- name: all
select r.id as run, r.kind, r.method, r.current, r.revision < c.revision as outdated, r.seed,
       to_char(r.created_at, 'YYYY-MM-DD HH24:MI') as created, r.parameters, r.used_runs, r.summary
from run r join corpus c on c.id = r.corpus_id
where r.corpus_id = :'corpus'
order by r.id;

-- name: outdate_types
update corpus set reanalysed = revision where id = :'corpus';

-- name: analyse
analyze (skip_locked) run, sp_class, verb_member (run_id, lemma), semantic_type (run_id), type_node,
    filler (run_id, head), verb_slot (run_id, verb), pattern (run_id, verb), pattern_slot (run_id, verb, slot, type_id),
    term (run_id, term), alternation, typed_use (run_id, number, use_id, built_number),
    typed_head (run_id, verb, type_id);

-- name: slots_for
-- The model's rows for some pairs of verb and slot, with what they say of some heads alone.
select s.verb, s.slot, s.count, s.boosted, s.type_ids, s.weights, s.type_mass, s.vector, s.scale,
       coalesce(own.heads, '{}') as heads, coalesce(own.seen, '{}') as seen
from verb_slot s, lateral (
    select array_agg(head) as heads, array_agg(seen) as seen
    from (select unnest(s.heads) as head, unnest(s.seen) as seen) cells
    where head = any(:'heads'::text[])
) own
where s.run_id = :'run' and s.verb = any(:'verbs'::text[])
  and (s.verb, s.slot) in (select unnest(:'verbs'::text[]), unnest(:'slots'::text[]));
