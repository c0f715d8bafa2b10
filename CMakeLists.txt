cmake_minimum_required(VERSION 3.24)
project(fencepost VERSION 0.2.0 LANGUAGES C CXX ASM
        DESCRIPTION "A simulator of MPI one-sided communication and nonblocking collectives")

option(FENCEPOST_WERROR "Treat compiler warnings as errors" OFF)
option(FENCEPOST_LTO "Optimise the release build at link time; needs GCC" ON)
option(FENCEPOST_SANITIZE "Build with ASan and UBSan" OFF)
option(FENCEPOST_FUZZ "Link the targets in tests/fuzz with libFuzzer; needs Clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# An installation goes on finding the libraries that CMAKE_PREFIX_PATH led to.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Layers)
include(OnDemand)

# Bottom up: a layer links, and includes from, only those before it.
add_subdirectory(sim/base)
add_subdirectory(sim/core)
add_subdirectory(sim/platform)
add_subdirectory(sim/network_models)
add_subdirectory(sim/hosts)
add_subdirectory(sim/runtime)
add_subdirectory(sim/nbc_schedules)
add_subdirectory(sim/rma_protocols)
add_subdirectory(sim/comm_setup)
add_subdirectory(sim/mpi)
add_subdirectory(sim/check)
add_subdirectory(sim/trace)
add_subdirectory(sim/program)
add_subdirectory(scenarios)
add_subdirectory(tools/plot)
add_subdirectory(sim/study)
add_subdirectory(sim/cli)

add_subdirectory(packaging)

enable_testing()
add_subdirectory(tests)
