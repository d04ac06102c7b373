# Installed as slicewiseConfig.cmake, which find_package(slicewise) reads.
include(${CMAKE_CURRENT_LIST_DIR}/slicewiseTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/auto-yield.cmake)
