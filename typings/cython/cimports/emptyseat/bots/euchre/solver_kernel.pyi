from emptyseat.bots.euchre.solver_kernel import *  # noqa: F403
