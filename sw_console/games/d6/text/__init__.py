"""Events, questions and sheets in words.

Each `*_phrases` module maps types of event to sentences in `PHRASES`, and `game.all_phrases` gathers them.
"""
