from emptyseat.builtin.tarot.bots.master.odds_kernel import *  # noqa: F403
