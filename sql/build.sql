-- name: begin
-- Says that a build is running, until its snapshot ends.
select pg_advisory_xact_lock_shared(hashtext('lexdb building'), :'corpus'::int);

-- name: frames
select verb, lemma, scf::int, sum(count) as count
from verb, unnest(scfs, counts) as n (scf, count) where corpus_id = :'corpus' group by 1, 2, 3 having sum(count) > 0;

-- name: uses
-- In an order that depends on their sentences alone, so that any first part of them is a fair sample.
select u.id, verb, lemma, scf, passive, tense, clutter, negated, verb_start, verb_end, arguments,
       (select hashtextextended(text, 0) from sentence where id = u.id / 10000) as hash
from verb_use u where corpus_id = :'corpus' and verb = any(:'verbs'::text[])
order by hash, verb_start, id;

-- name: texts
select id as sentence, text as sentence_text from sentence where id = any(:'ids'::bigint[]);

-- name: readings
select key, data from reading where corpus_id = :'corpus' and key = any(:'keys'::bigint[]);

-- name: forget_readings
delete from reading r
where corpus_id = :'corpus' and not exists (select from unnest(:'kept'::bigint[]) as kept where kept = r.key);
