from emptyseat.builtin.euchre.bots.deals_kernel import *  # noqa: F403
