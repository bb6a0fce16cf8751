# The channel fills the card for minutes. Meanwhile run the tests of the commands, which mostly wait for processes to
# start, and one that mostly makes its data. The others take turns: see support/gpu_turn.hpp.
set_tests_properties(Deck.inputs/turbulent-channel PROPERTIES COST 3000)
set_tests_properties(Size.MoreThanTwoBillionEntriesGiveTheKnownWeights PROPERTIES COST 2000)
set_tests_properties(${cli_tests_TESTS} PROPERTIES COST 1000)
