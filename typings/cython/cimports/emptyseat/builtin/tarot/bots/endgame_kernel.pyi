from emptyseat.builtin.tarot.bots.endgame_kernel import *  # noqa: F403
