"""Events, questions and sheets in words.

Each `*_phrases` module maps types of event to sentences in `PHRASES`, and `phrases/all_phrases.py` gathers them.
"""
