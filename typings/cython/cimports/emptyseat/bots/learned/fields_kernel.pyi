from emptyseat.bots.learned.fields_kernel import *  # noqa: F403
