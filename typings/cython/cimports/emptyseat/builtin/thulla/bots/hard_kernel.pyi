from emptyseat.builtin.thulla.bots.hard_kernel import *  # noqa: F403
