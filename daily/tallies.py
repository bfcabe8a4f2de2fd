from daily.results import with_results as with_results
