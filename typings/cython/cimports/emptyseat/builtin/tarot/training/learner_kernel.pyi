from emptyseat.builtin.tarot.training.learner_kernel import *  # noqa: F403
