"""The websocket transport."""
