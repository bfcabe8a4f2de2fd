"""Why? The clues settle a letter, and this package says how, in steps that a person can check."""
