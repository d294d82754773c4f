"""Typing the verb arguments of new text."""
