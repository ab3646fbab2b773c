from emptyseat.builtin.tarot.bots.deals_kernel import *  # noqa: F403
