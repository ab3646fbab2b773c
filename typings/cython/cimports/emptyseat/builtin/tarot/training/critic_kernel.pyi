from emptyseat.builtin.tarot.training.critic_kernel import *  # noqa: F403
