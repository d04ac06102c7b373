# The C library, slicewise::slicewise; the hook for slicewise_auto_yield, slicewise::auto_yield; and
# what `cmake --install` puts beside them.
include(GNUInstallDirs)
include(CheckCCompilerFlag)
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/auto-yield.cmake)

set(js_library ${PROJECT_BINARY_DIR}/emscripten_library.js)
set(js_library_folder ${CMAKE_INSTALL_LIBDIR}/slicewise)

# Without these flags, a large frame can step over the guard below a job's stack. Each program that
# links the library gets them.
set(guard_compile_flags "")
set(guard_link_flags "")
if(EMSCRIPTEN)
  # Otherwise a function that calls nothing keeps the end of a variable-length array from the check.
  set(guard_compile_flags "-Xclang -disable-red-zone")
  set(guard_link_flags -sSTACK_OVERFLOW_CHECK=2)
elseif(NOT WASI)
  check_c_compiler_flag("-Werror -fstack-clash-protection" SLICEWISE_HAS_CLASH_PROTECTION)
  if(SLICEWISE_HAS_CLASH_PROTECTION)
    set(guard_compile_flags -fstack-clash-protection)
  endif()
endif()

# Writes the Emscripten host's JavaScript as one file, with the Node that Emscripten itself uses,
# which need not be on the PATH.
function(slicewise_join_js_library)
  find_program(EM_CONFIG em-config${EMCC_SUFFIX} HINTS ${EMSCRIPTEN_ROOT_PATH}
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  execute_process(COMMAND ${EM_CONFIG} NODE_JS
    OUTPUT_VARIABLE node OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # It is printed as a Python list of the program and its flags.
  string(REGEX REPLACE "^\\[.([^'\"]+).*" "\\1" node "${node}")
  execute_process(COMMAND ${node} ${PROJECT_SOURCE_DIR}/src/cmake/join-js-library.mjs ${js_library}
    OUTPUT_VARIABLE inputs OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
endfunction()

function(slicewise_static_library target)
  add_library(${target} STATIC ${ARGN})
  slicewise_defaults(${target})
  # Optimised unless a build type or a flag says otherwise. Setting CMAKE_BUILD_TYPE instead would
  # change a project that includes this one.
  if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
    target_compile_definitions(${target} PRIVATE $<$<CONFIG:>:NDEBUG>)
  endif()
  # An including project's fast-math would remove the checks for NaN.
  target_compile_options(${target} PRIVATE -fno-fast-math)
  if(NOT EMSCRIPTEN AND NOT WASI AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    # So that it can become part of a shared library.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

function(slicewise_library)
  slicewise_static_library(slicewise ${ARGN})
  add_library(slicewise::slicewise ALIAS slicewise)
  target_include_directories(slicewise INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
  target_compile_options(slicewise INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${guard_compile_flags}>")
  target_link_options(slicewise INTERFACE ${guard_link_flags})

  slicewise_static_library(slicewise_auto_yield src/library/stacks/auto_yield.c
    src/library/stacks/hooked_executable.c src/library/stacks/hooked_library.c)
  add_library(slicewise::auto_yield ALIAS slicewise_auto_yield)
  set_target_properties(slicewise_auto_yield PROPERTIES EXPORT_NAME auto_yield)
  target_link_libraries(slicewise_auto_yield PUBLIC slicewise)

  if(EMSCRIPTEN)
    slicewise_join_js_library()
    set(installed $<INSTALL_PREFIX>/${js_library_folder})
    if(IS_ABSOLUTE ${js_library_folder})
      set(installed ${js_library_folder})
    endif()
    target_link_options(slicewise INTERFACE
      $<BUILD_INTERFACE:--js-library=${js_library}>
      $<INSTALL_INTERFACE:--js-library=${installed}/emscripten_library.js>)
    set_target_properties(slicewise PROPERTIES
      INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${js_library}>)
  endif()
endfunction()

function(slicewise_install)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/slicewise)
  install(TARGETS slicewise slicewise_auto_yield EXPORT slicewise
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT slicewise NAMESPACE slicewise:: DESTINATION ${package_folder}
    FILE slicewiseTargets.cmake)
  install(FILES src/cmake/package-config.cmake DESTINATION ${package_folder}
    RENAME slicewiseConfig.cmake)
  install(FILES src/cmake/auto-yield.cmake DESTINATION ${package_folder})
  write_basic_package_version_file(slicewiseConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/slicewiseConfigVersion.cmake DESTINATION ${package_folder})
  install(DIRECTORY src/include/slicewise TYPE INCLUDE)

  if(EMSCRIPTEN)
    install(FILES ${js_library} DESTINATION ${js_library_folder})
    set(pc_link_options "--js-library=\${libdir}/slicewise/emscripten_library.js")
  endif()
  # Relative to the .pc file, so that `cmake --install --prefix` and moving the folder both work.
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(src/cmake/slicewise.pc.in slicewise.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/slicewise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
