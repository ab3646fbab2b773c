from emptyseat.bots.tarot.endgame_kernel import *  # noqa: F403
