find_library(BOOST_CONTEXT_LIBRARY boost_context REQUIRED)

fencepost_layer(core LINK fencepost_base "${BOOST_CONTEXT_LIBRARY}")

# Recent versions of Boost.Context export the same two functions under their C++ names.
include(CheckLibraryExists)
check_library_exists("${BOOST_CONTEXT_LIBRARY}" make_fcontext "" BOOST_CONTEXT_HAS_C_NAMES)
if(NOT BOOST_CONTEXT_HAS_C_NAMES)
  target_compile_definitions(fencepost_core PRIVATE
    jump_fcontext=_ZN5boost7context6detail13jump_fcontextEPvS2_
    make_fcontext=_ZN5boost7context6detail13make_fcontextEPvmPFvNS1_10transfer_tEE)
endif()
