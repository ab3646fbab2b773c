from emptyseat.builtin.thulla.bots.table_kernel import *  # noqa: F403
