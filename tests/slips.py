"""A corpus as an older grammar stored it, with words that the parser left inflected."""

from lexdb.store.connection import open_server

SLIPPED = "zzprofits/zzprofits/NN/2/nsubj zzsold/zzsold/VB/0/ROOT"
_COLUMNS = {
    "verb": {"verb": "text", "lemma": "text"},
    "verb_use": {"verb": "text", "lemma": "text", "arguments": "text"},
    "argument_head": {"verb": "text", "heads": "text[]"},
    "head_verb": {"head": "text", "verbs": "text[]"},
}


def let_slip(url):
    """Today's grammar would mend "profits" and "sold", so they are ingested in disguise."""
    with open_server(url) as own:
        for table, columns in _COLUMNS.items():
            changes = (f"{name} = replace({name}::text, 'zz', '')::{kind}" for name, kind in columns.items())
            own.execute(f"update {table} set {', '.join(changes)}")
