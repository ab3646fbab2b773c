from emptyseat.builtin.tarot.bots.table_kernel import *  # noqa: F403
