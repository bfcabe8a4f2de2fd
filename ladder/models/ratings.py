"""Ratings, and the ledger of their changes."""
