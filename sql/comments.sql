-- What psql's \d+ says of each view.

comment on view corpus_in_scope is 'The corpora that the other views show: all, or the one that the setting lexdb.corpus names.';
comment on column corpus_in_scope.id is 'The corpus''s number.';
comment on column corpus_in_scope.name is 'The name of the corpus.';

comment on view run_in_scope is 'The current runs of those corpora.';
comment on column run_in_scope.id is 'The run''s number.';
comment on column run_in_scope.kind is 'heads, verbs or slots.';
comment on column run_in_scope.corpus is 'The name of the corpus.';

comment on view verbs is 'Every verb entry, with its frequency.';
comment on column verbs.corpus is 'The name of the corpus.';
comment on column verbs.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column verbs.lemma is 'The bare verb, as in give.';
comment on column verbs.count is 'Uses of the entry.';

comment on view verb_uses is 'Every occurrence of a verb, with its frame and sentence.';
comment on column verb_uses.corpus is 'The name of the corpus.';
comment on column verb_uses.use_id is 'One occurrence of a verb; joins verb_uses, arguments and grs.';
comment on column verb_uses.source is 'The file that it came from.';
comment on column verb_uses.document is 'The input''s own document id, if it has one.';
comment on column verb_uses.sentence is 'From 1 within the source, unparsed sentences included.';
comment on column verb_uses.sent_id is 'The input''s own sentence id, if it has one.';
comment on column verb_uses.position is 'The verb''s, from 1 within the sentence.';
comment on column verb_uses.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column verb_uses.lemma is 'The bare verb, as in give.';
comment on column verb_uses.scf is 'The frame''s ANLT/COMLEX number; 0 if no frame fits.';
comment on column verb_uses.frame is 'The frame''s name.';
comment on column verb_uses.passive is 'Whether the use is passive.';
comment on column verb_uses.tense is 'The verb''s form as a Penn tag; null if the input has no tags.';
comment on column verb_uses.particle is 'The particle, if there is one.';
comment on column verb_uses.pattern_id is 'The use''s pattern in the current run.';
comment on column verb_uses.sense is 'That pattern''s sense.';
comment on column verb_uses.text is 'The sentence.';
comment on column verb_uses.negated is 'Whether the sentence denies it; null for uses stored before 0.6.0, until lexdb reanalyse.';
comment on column verb_uses.modal is 'The modal auxiliary''s lemma, such as may.';

comment on view documents is 'Every document: a file, a record or row of one, or what a # newdoc comment opens.';
comment on column documents.corpus is 'The name of the corpus.';
comment on column documents.source is 'The file that it came from.';
comment on column documents.document is 'The input''s own document id, if it has one.';
comment on column documents.metadata is 'Its own fields, with those of its file and of --metadata.';
comment on column documents.sentence is 'Its first, from 1 within the source.';

comment on view grs is 'The grammatical relations that each verb use heads, in RASP''s scheme.';
comment on column grs.corpus is 'The name of the corpus.';
comment on column grs.use_id is 'One occurrence of a verb; joins verb_uses, arguments and grs.';
comment on column grs.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column grs.relation is 'ncsubj, dobj, obj2, iobj, xcomp, ccomp, ncmod and so on.';
comment on column grs.subtype is 'prt, to or that; obj for the subject of a passive.';
comment on column grs.dependent is 'The dependent''s lemma; null for passive.';

comment on view arguments is 'The logical arguments of each verb use, and its adjunct phrases.';
comment on column arguments.corpus is 'The name of the corpus.';
comment on column arguments.use_id is 'One occurrence of a verb; joins verb_uses, arguments and grs.';
comment on column arguments.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column arguments.slot is 'subj, obj, recipient, pp:to and the like, or clause.';
comment on column arguments.head is 'A lower-case lemma, or a name or quantity as written.';
comment on column arguments.entity is 'The class of a name, quantity, personal pronoun or clause.';
comment on column arguments.type_id is 'The argument''s type in the current run.';
comment on column arguments.type is 'That type''s name.';
comment on column arguments.adjunct is 'True for a prepositional phrase that the verb does not select.';

comment on view frames is 'The frame inventory.';
comment on column frames.corpus is 'The name of the corpus.';
comment on column frames.scf is 'The frame''s ANLT/COMLEX number; 0 if no frame fits.';
comment on column frames.frame is 'The frame''s name.';
comment on column frames.coarse is 'The coarse frame.';
comment on column frames.example is 'A sentence with this frame.';

comment on view verb_frames is 'How often each verb takes each frame.';
comment on column verb_frames.corpus is 'The name of the corpus.';
comment on column verb_frames.lemma is 'The bare verb, as in give.';
comment on column verb_frames.scf is 'The frame''s ANLT/COMLEX number; 0 if no frame fits.';
comment on column verb_frames.frame is 'The frame''s name.';
comment on column verb_frames.count is 'Uses with this frame.';
comment on column verb_frames.share is 'Their share of the lemma''s uses.';
comment on column verb_frames.coarse is 'The coarse frame.';

comment on view argument_heads is 'What fills each slot of each verb, adjunct phrases included.';
comment on column argument_heads.corpus is 'The name of the corpus.';
comment on column argument_heads.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column argument_heads.slot is 'subj, obj, recipient, pp:to and the like, or clause.';
comment on column argument_heads.head is 'A lower-case lemma, or a name or quantity as written.';
comment on column argument_heads.count is 'Times that the head fills the slot.';
comment on column argument_heads.log_dice is '14 + log2(2 * count / (fillers of the slot + uses of the head in any slot)).';

comment on view sp_classes is 'Selectional preference classes of the commonest argument heads.';
comment on column sp_classes.corpus is 'The name of the corpus.';
comment on column sp_classes.class is 'The class''s number.';
comment on column sp_classes.label is 'A name for the class, from its members.';
comment on column sp_classes.head is 'A lemma, or a class of names or quantities such as <money>.';

comment on view verb_classes is 'The class of each verb.';
comment on column verb_classes.corpus is 'The name of the corpus.';
comment on column verb_classes.class is 'The class''s number.';
comment on column verb_classes.lemma is 'The bare verb, as in give.';
comment on column verb_classes.strength is 'How close the verb is to its class, from 0 to 1.';
comment on column verb_classes.attached is 'True for a rare verb, added after the classes were formed.';
comment on column verb_classes.neighbours is 'The most similar verbs, nearest first.';
comment on column verb_classes.family is 'A broader group of classes; null in a run made with -k or by the paper''s methods.';

comment on view semantic_types is 'The members of each semantic type.';
comment on column semantic_types.corpus is 'The name of the corpus.';
comment on column semantic_types.type_id is 'The type''s number within its corpus.';
comment on column semantic_types.type is 'The type''s name.';
comment on column semantic_types.head is 'A lemma, or a class of names or quantities such as <money>; or a listed term.';
comment on column semantic_types.weight is 'P(head | type); for a listed term, its share of the type''s stored arguments.';

comment on view types is 'The tree of types: the ontology, and below it the corpus''s own.';
comment on column types.corpus is 'The name of the corpus.';
comment on column types.type_id is 'The type''s number, which lasts from build to build.';
comment on column types.type is 'The type''s name.';
comment on column types.parent is 'The type above; null for the root.';
comment on column types.origin is 'ontology, corpus or user.';
comment on column types.wordnet is 'Its anchors: offsets of nouns in WordNet 3.0.';
comment on column types.gloss is 'What it covers.';
comment on column types.count is 'Stored arguments of exactly this type.';

comment on view type_tree is 'The dendrogram of the types.';
comment on column type_tree.corpus is 'The name of the corpus.';
comment on column type_tree.node is 'The node''s number.';
comment on column type_tree.parent is 'The node above; null for the root.';
comment on column type_tree.height is 'The distance at which its children join; 0 for a leaf.';
comment on column type_tree.type_id is 'A leaf''s type; null for other nodes.';

comment on view verb_patterns is 'Each verb''s typed patterns.';
comment on column verb_patterns.corpus is 'The name of the corpus.';
comment on column verb_patterns.pattern_id is 'Lasts from build to build while the pattern does; joins verb_uses and pattern_slots.';
comment on column verb_patterns.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column verb_patterns.pattern is 'Such as [Company] raise [Rate] (to [Percent]).';
comment on column verb_patterns.count is 'Uses that match it.';
comment on column verb_patterns.sense is 'From 1 within the verb, commonest first as built.';
comment on column verb_patterns.idiom is 'True if the pattern has fixed words.';
comment on column verb_patterns.gloss is 'What the pattern means, if someone has said.';
comment on column verb_patterns.share is 'Their share of the verb''s uses.';

comment on view pattern_slots is 'The typed slots of each pattern; a slot with alternative types has a row for each.';
comment on column pattern_slots.corpus is 'The name of the corpus.';
comment on column pattern_slots.pattern_id is 'Joins verb_patterns and pattern_slots.';
comment on column pattern_slots.verb is 'The entry: the verb with its particle, as in give_up.';
comment on column pattern_slots.slot is 'subj, obj, recipient, pp:to and the like, or clause.';
comment on column pattern_slots.type_id is 'The type''s number within its corpus.';
comment on column pattern_slots.type is 'The type''s name.';
comment on column pattern_slots.optional is 'True if the pattern shows the slot in round brackets.';
comment on column pattern_slots.count is 'Arguments of this type in this slot of the pattern.';
comment on column pattern_slots.heads is 'The lexical set: the commonest of their heads.';

comment on view verb_alternations is 'Pairs of a verb''s patterns whose slots share their fillers.';
comment on column verb_alternations.corpus is 'The name of the corpus.';
comment on column verb_alternations.verb is 'The entry.';
comment on column verb_alternations.alternation is 'causative, dative, locative, conative or object drop.';
comment on column verb_alternations.pattern_id is 'The pattern with an object, or with two.';
comment on column verb_alternations.other_pattern_id is 'The pattern that it alternates with.';
comment on column verb_alternations.score is 'How far their fillers agree, from 0 to 1.';

comment on view events is 'Every verb use, and every noun that names an event, with its arguments.';
comment on column events.corpus is 'The name of the corpus.';
comment on column events.source is 'The file that it came from.';
comment on column events.document is 'The input''s own document id, if it has one.';
comment on column events.sentence is 'From 1 within the source, unparsed sentences included.';
comment on column events.verb is 'The entry: the verb with its particle, or the verb behind the noun.';
comment on column events.text is 'The verb or noun as written.';
comment on column events.start is 'Where it starts in sentence_text, in characters from 0.';
comment on column events."end" is 'Where it ends. The name is a keyword, so write it in double quotes.';
comment on column events.nominal is 'Whether a noun names the event.';
comment on column events.passive is 'Whether the verb is passive.';
comment on column events.negated is 'Whether the sentence denies it; null for uses stored before 0.6.0, until lexdb reanalyse.';
comment on column events.modal is 'The modal auxiliary''s lemma, such as may.';
comment on column events.under is 'The verb, or failing that the word, that embeds it, such as deny or likely.';
comment on column events.pattern is 'The verb''s pattern in the current run; null for a noun.';
comment on column events.sense is 'The sense of that pattern.';
comment on column events.arguments is 'A JSON list, each with slot, head, text, start, end, phrase, type, confidence and adjunct.';
comment on column events.use_id is 'Joins verb_uses, arguments and grs; null for a noun.';
comment on column events.sentence_text is 'The sentence.';

comment on view edits is 'The corrections that people have made, which every build applies again.';
comment on column edits.corpus is 'The name of the corpus.';
comment on column edits.edit is 'Its number, for lexdb edits undo. Edits apply in this order.';
comment on column edits.time is 'When it was made.';
comment on column edits.kind is 'The method of the Python API that makes it, such as rename_type.';
comment on column edits.description is 'What it does, in the names of that time.';
comment on column edits.verb is 'The entry whose pattern it changes; null for an edit of the types.';
comment on column edits.applies is 'Whether all of it applies to the current run.';
comment on column edits.problem is 'Why not.';
