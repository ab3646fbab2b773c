from emptyseat.builtin.tarot.bots.taking_kernel import *  # noqa: F403
