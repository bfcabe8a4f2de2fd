"""Who may come into a site that is by invitation."""
