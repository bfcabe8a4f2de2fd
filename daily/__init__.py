"""The daily challenge, its streaks and its badges."""
