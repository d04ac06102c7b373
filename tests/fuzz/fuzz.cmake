# The libFuzzer program core_fuzz, and the test `fuzz`, which is a short seeded pass of it.
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
list(FILTER fuzz_sources EXCLUDE REGEX rewriter_fuzz)
add_executable(core_fuzz ${fuzz_sources} ${core_sources})
slicewise_defaults(core_fuzz)
# An input has no magic numbers to find, and tracing comparisons takes most of the time.
target_compile_options(core_fuzz PRIVATE
  -O1 -UNDEBUG -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp)
target_link_options(core_fuzz PRIVATE -fsanitize=fuzzer)

add_test(NAME fuzz COMMAND core_fuzz -max_len=400 -len_control=0
  -artifact_prefix=${PROJECT_BINARY_DIR}/ -seed=1 -runs=10000)

# The suite `wasm` builds and runs this one.
add_executable(rewriter_fuzz EXCLUDE_FROM_ALL tests/fuzz/rewriter_fuzz.c ${rewriter_sources})
slicewise_defaults(rewriter_fuzz)
target_compile_options(rewriter_fuzz PRIVATE
  -O1 -UNDEBUG -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp)
target_link_options(rewriter_fuzz PRIVATE -fsanitize=fuzzer)
