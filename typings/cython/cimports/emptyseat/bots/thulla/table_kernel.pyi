from emptyseat.bots.thulla.table_kernel import *  # noqa: F403
