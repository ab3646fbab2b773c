from emptyseat.bots.thulla.hard_kernel import *  # noqa: F403
