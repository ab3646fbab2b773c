from emptyseat.builtin.tarot.bots.master.cards_kernel import *  # noqa: F403
