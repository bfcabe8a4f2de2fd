"""What the servers know of each other: uptime, who is here, and which topics have changed."""
