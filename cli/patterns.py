"""`lexdb patterns`."""

from typing import Annotated

from typer import Argument, Typer

from lexdb.base.errors import LexdbError, printable
from lexdb.cli import options as opt
from lexdb.cli.edits import report
from lexdb.lexicon import DEFAULT_CORPUS, connect

Pattern = Annotated[int, Argument(help="Its number in lexdb show VERB, or its pattern_id.")]

app = Typer(
    name="patterns", help="Correct a verb's patterns.\n\nExample: lexdb patterns hide raise 7", no_args_is_help=True
)


@app.command()
def gloss(verb: str, pattern: Pattern, gloss: str, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Say what a pattern means.

    Example: lexdb patterns gloss raise 1 "to collect money from investors"
    """
    report(connect(db, corpus).gloss_pattern(verb, pattern, gloss))


@app.command()
def merge(
    verb: str,
    pattern: Pattern,
    into: Annotated[int, Argument(help="The pattern that remains.")],
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Give one pattern's uses to another.

    Example: lexdb patterns merge raise 2 1
    """
    report(connect(db, corpus).merge_patterns(verb, pattern, into))


@app.command()
def move(
    verb: str,
    pattern: Pattern,
    sense: Annotated[str, Argument(help="A sense's number, or new.")],
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Put a pattern in another sense.

    Example: lexdb patterns move raise 2 new
    """
    if sense != "new" and not sense.isdecimal():
        raise LexdbError(f"'{printable(sense)}' is no sense. Give its number in lexdb show, or the word new.")
    report(connect(db, corpus).move_pattern(verb, pattern, None if sense == "new" else int(sense)))


@app.command()
def hide(verb: str, pattern: Pattern, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Leave a pattern out. Its uses go to the verb's catch-all.

    Example: lexdb patterns hide raise 2
    """
    report(connect(db, corpus).hide_pattern(verb, pattern))


@app.command()
def pin(
    verb: str,
    pattern: Pattern,
    example: Annotated[str, Argument(help="Words that only that sentence has, or a use_id.")],
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Choose the sentence that stands as a pattern's example.

    Example: lexdb patterns pin raise 1 "from its shareholders"
    """
    is_id = example.isdecimal() and len(example) > 12
    report(connect(db, corpus).pin_example(verb, pattern, int(example) if is_id else example))
