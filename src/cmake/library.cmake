# The C library, slicewise::slicewise, and what `cmake --install` puts beside it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(js_library ${PROJECT_SOURCE_DIR}/src/library/emscripten_library.js)
set(js_library_folder ${CMAKE_INSTALL_LIBDIR}/slicewise)

function(slicewise_library)
  add_library(slicewise STATIC ${ARGN})
  add_library(slicewise::slicewise ALIAS slicewise)
  slicewise_defaults(slicewise)
  target_include_directories(slicewise INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)

  # Optimised unless a build type or a flag says otherwise. Setting CMAKE_BUILD_TYPE instead would
  # change a project that includes this one.
  if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    target_compile_options(slicewise PRIVATE $<$<CONFIG:>:-O2>)
    target_compile_definitions(slicewise PRIVATE $<$<CONFIG:>:NDEBUG>)
  endif()
  # An including project's fast-math would remove the checks for NaN.
  target_compile_options(slicewise PRIVATE -fno-fast-math)

  if(EMSCRIPTEN)
    set(installed $<INSTALL_PREFIX>/${js_library_folder})
    if(IS_ABSOLUTE ${js_library_folder})
      set(installed ${js_library_folder})
    endif()
    target_link_options(slicewise INTERFACE
      $<BUILD_INTERFACE:--js-library=${js_library}>
      $<INSTALL_INTERFACE:--js-library=${installed}/emscripten_library.js>)
    set_target_properties(slicewise PROPERTIES
      INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${js_library}>)
  elseif(NOT WASI AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    # So that it can become part of a shared library.
    set_target_properties(slicewise PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

function(slicewise_install)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/slicewise)
  install(TARGETS slicewise EXPORT slicewise INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT slicewise NAMESPACE slicewise:: DESTINATION ${package_folder}
    FILE slicewiseConfig.cmake)
  write_basic_package_version_file(slicewiseConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/slicewiseConfigVersion.cmake DESTINATION ${package_folder})
  install(DIRECTORY src/include/slicewise TYPE INCLUDE)

  if(EMSCRIPTEN)
    install(FILES ${js_library} DESTINATION ${js_library_folder})
    set(pc_link_options " --js-library=\${libdir}/slicewise/emscripten_library.js")
  endif()
  # Relative to the .pc file, so that `cmake --install --prefix` and moving the folder both work.
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(src/cmake/slicewise.pc.in slicewise.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/slicewise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
