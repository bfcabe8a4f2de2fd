"""What an operator needs: the pages about the site, its overview and its checks."""
