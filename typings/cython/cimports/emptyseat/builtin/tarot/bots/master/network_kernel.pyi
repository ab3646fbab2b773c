from emptyseat.builtin.tarot.bots.master.network_kernel import *  # noqa: F403
