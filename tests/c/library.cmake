# The tests of the C library.
slicewise_test(runner ${library_sources})
slicewise_test(runner_lifetime ${library_sources})
