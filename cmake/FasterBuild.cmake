option(YOKE_UNITY_BUILD "Compile host files in batches. Turn it off to rebuild less after a small change" ON)

# Headers and the templates in them take most of the time of a short file.
function(yoke_build_faster target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${YOKE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 14)
endfunction()
