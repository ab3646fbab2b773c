from emptyseat.bots.tarot.table_kernel import *  # noqa: F403
