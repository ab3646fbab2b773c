from emptyseat.bots.learned.vectors import *  # noqa: F403
