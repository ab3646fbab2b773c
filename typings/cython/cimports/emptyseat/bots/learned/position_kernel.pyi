from emptyseat.bots.learned.position_kernel import *  # noqa: F403
