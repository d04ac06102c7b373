cmake_minimum_required(VERSION 3.21)
project(primes C)

find_package(slicewise 0.1 REQUIRED)

if(EMSCRIPTEN)
  add_executable(primes web.c)
else()
  add_executable(primes native.c)
endif()
target_link_libraries(primes PRIVATE slicewise::slicewise)
