"""Texts as arrays, many documents at a time. None of it needs a spaCy Doc."""
