"""What servers share through the cache and the channel layer. All of it may be lost."""
