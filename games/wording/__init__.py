"""What the solver found, in the language of whoever is reading: reasons, hints and reviews."""
