"""`emptyseat train`: learning a game by self-play. docs/training.md describes it.

`survey` watches random play to see how the views are to be read. `trainer` then has `selfplay`
play matches, and `learner_kernel` learn from them. `ladder` sets the levels, and `report` tries
them out.
"""
