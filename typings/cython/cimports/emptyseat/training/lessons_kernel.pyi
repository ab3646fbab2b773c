from emptyseat.training.lessons_kernel import *  # noqa: F403
