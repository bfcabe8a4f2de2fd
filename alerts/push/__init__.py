"""Web Push: who has subscribed, what they are due, and sending it."""
