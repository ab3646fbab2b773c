from emptyseat.bots.sampler_kernel import *  # noqa: F403
