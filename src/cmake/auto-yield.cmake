# slicewise_auto_yield(<target> [EVERY_BLOCK])
#
# Compiles a target so that its code calls sw_yield by itself when it runs in a job: now and then at
# the entry of a function, or with EVERY_BLOCK also inside loops. GCC has only the second mode.
# <slicewise/job.h> says how jobs take turns in that code.
function(slicewise_auto_yield target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EVERY_BLOCK "" "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "slicewise_auto_yield takes one target, and EVERY_BLOCK, but not: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "slicewise_auto_yield: there is no target \"${target}\"")
  endif()
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR NOT type MATCHES "^(STATIC_LIBRARY|OBJECT_LIBRARY|EXECUTABLE)$")
    message(FATAL_ERROR "slicewise_auto_yield: \"${target}\" must be a static library, an object "
      "library or an executable that this project compiles")
  endif()

  set(mode func)
  if(arg_EVERY_BLOCK)
    # Without no-prune, clang leaves the hook out of a loop that is a single block.
    set(mode "bb$<COMMA>no-prune")
  endif()
  set(is_gcc "$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize-coverage=$<$<NOT:${is_gcc}>:${mode}$<COMMA>>trace-pc>")
  # Not target_link_libraries, which refuses a target that has used its other signature.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES slicewise::auto_yield)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    $<LINK_ONLY:slicewise::auto_yield>)

  # These symbols tell the hook whether the program has a hooked library, or only its own code.
  set(require "-Wl,-u,$<$<PLATFORM_ID:Darwin>:_>")
  if(type STREQUAL EXECUTABLE)
    target_link_options(${target} PRIVATE ${require}sw_hooked_executable)
  else()
    target_link_options(${target} INTERFACE ${require}sw_hooked_library)
  endif()
endfunction()
