"""A shared result: its text, its link, and the page and the picture behind that link."""
