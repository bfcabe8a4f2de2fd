"""Why? The clues settle a letter, and this package says how, in steps that a person can check.

`reasons` asks `proofs` for sets of guesses that prove it. For each set, `tallies` lists the ways to
set its scores against each other, `chains` follows those from one settled letter to the next, and
`search` keeps the argument that takes least effort. `steps` is that argument as data, in no
language. Only the first two need the alphabet: the rest use the guesses' letters.
"""
