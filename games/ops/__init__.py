"""Keeping the service up: rate limits, outages, health and metrics."""
