"""Paragraphs -> sentences of tokens.

`tokenizer` runs the steps: `numbering` splits at white space, `sentences` finds the ends by the
rules in `stops`, then come `words` and their `forms`. `typed` does the same for what a user types.
"""
