# Costs that put the tests in order. First come the runs that fill the card, one after another: see support/gpu_turn.hpp.
set_tests_properties(Deck.inputs/turbulent-channel Deck.inputs/wall-modelled-channel Deck.inputs/taylor-green
  Reference.TaylorGreenEnergyFollowsPyfrThroughTransition PROPERTIES COST 3000)
# Beside them run the tests that mostly make their data, or wait for processes to start.
set_tests_properties(Size.MoreThanTwoBillionEntriesGiveTheKnownWeights Python.liblinear Python.manual Python.run
  PROPERTIES COST 2000)
list(FILTER cli_tests_TESTS EXCLUDE REGEX "^SteadyRun")
set_tests_properties(${cli_tests_TESTS} PROPERTIES COST 1000)
