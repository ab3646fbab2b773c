from emptyseat.bots.learned.network_kernel import *  # noqa: F403
