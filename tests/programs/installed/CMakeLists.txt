# A user's project, which knows nothing of Fencepost.
cmake_minimum_required(VERSION 3.16)
project(sum C)

find_package(MPI REQUIRED)
add_executable(sum sum.c)
target_link_libraries(sum PRIVATE MPI::MPI_C)
