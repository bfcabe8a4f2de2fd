"""Finding an opponent for whoever asks."""
