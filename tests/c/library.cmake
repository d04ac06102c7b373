# The tests of the C library.
slicewise_find_tests(library_tests "runner*")
foreach(name IN LISTS library_tests ITEMS loop)
  slicewise_test(${name})
endforeach()

# Where stacks cannot be switched, this checks that sw_spawn says so.
slicewise_test(job)
if(SLICEWISE_HAS_UCONTEXT)
  target_compile_definitions(job_test PRIVATE HAS_STACKS)

  add_library(hooked_by_function STATIC tests/c/auto_yield_subject.c)
  add_library(hooked_by_block STATIC tests/c/auto_yield_subject.c)
  slicewise_auto_yield(hooked_by_function)
  slicewise_auto_yield(hooked_by_block EVERY_BLOCK)
  target_compile_definitions(hooked_by_function PRIVATE SUBJECT=by_function)
  target_compile_definitions(hooked_by_block PRIVATE SUBJECT=by_block)
  slicewise_defaults(hooked_by_function)
  slicewise_defaults(hooked_by_block)
  slicewise_test(auto_yield)
  target_link_libraries(auto_yield_test PRIVATE hooked_by_function hooked_by_block)
endif()
