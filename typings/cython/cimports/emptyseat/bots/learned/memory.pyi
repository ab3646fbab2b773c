from emptyseat.bots.learned.memory import *  # noqa: F403
