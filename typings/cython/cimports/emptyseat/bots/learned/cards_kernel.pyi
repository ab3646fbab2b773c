from emptyseat.bots.learned.cards_kernel import *  # noqa: F403
