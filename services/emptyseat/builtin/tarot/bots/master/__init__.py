"""Master: a network that learned tarot by self-play, and the search that it guides."""
