find_library(BOOST_CONTEXT_LIBRARY boost_context REQUIRED)

fencepost_layer(core LINK fencepost_base "${BOOST_CONTEXT_LIBRARY}")
