from emptyseat.builtin.tarot.bots.master.memory_kernel import *  # noqa: F403
