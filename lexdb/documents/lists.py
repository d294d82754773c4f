"""The bundled word lists."""

from lexdb.base.lists import word_lists

WORDS = word_lists("lexdb.documents", "words.toml")
