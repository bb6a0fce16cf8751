# Processes take turns on a GPU, and one that waits for it often gets a turn only after
# each that could fill it. So those run one at a time, and all that are long start first.
set(fill_the_card
  Deck.inputs/turbulent-channel Deck.inputs/wall-modelled-channel Deck.inputs/taylor-green Deck.decks/taylor-green
  Reference.TaylorGreenEnergyFollowsPyfrThroughTransition)
set_tests_properties(${fill_the_card} PROPERTIES RESOURCE_LOCK gpu COST 1000)
set_tests_properties(
  Size.MoreThanTwoBillionEntriesGiveTheKnownWeights SteadyRun.OneThatMissesIsExitThreeWithItsBestStateSaved
  Deck.inputs/cavity Deck.inputs/cylinder Reference.CylinderHasItsStrouhalNumberAndDrag Linear.3-ranks
  OutsideMeshes.TheFlatPlateHasBlasiusFriction Python.estimators Python.optima
  PROPERTIES COST 500)
