from emptyseat.builtin.tarot.bots.master.bids_kernel import *  # noqa: F403
