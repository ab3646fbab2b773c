from emptyseat.bots.tarot.taking_kernel import *  # noqa: F403
