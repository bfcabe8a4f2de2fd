"""This checkout beside an earlier commit, in one run."""
