from emptyseat.bots.tarot.playout_kernel import *  # noqa: F403
