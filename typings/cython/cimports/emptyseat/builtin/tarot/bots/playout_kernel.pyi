from emptyseat.builtin.tarot.bots.playout_kernel import *  # noqa: F403
