from emptyseat.builtin.thulla.bots.duel_kernel import *  # noqa: F403
