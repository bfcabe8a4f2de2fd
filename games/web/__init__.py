"""The HTTP transport: pages and JSON routes."""
