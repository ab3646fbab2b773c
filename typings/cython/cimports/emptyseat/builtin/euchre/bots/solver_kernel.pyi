from emptyseat.builtin.euchre.bots.solver_kernel import *  # noqa: F403
