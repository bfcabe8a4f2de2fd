"""Scripts that build what is committed."""
