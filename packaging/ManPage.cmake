# Fills in the man page from the commands' own help, so that the two cannot differ.
# cmake -DSIMULATE=... -DSIMULATE_CC=... -DVERSION=... -DOUTPUT=... -P ManPage.cmake

function(help_as_roff result)
  execute_process(COMMAND ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "\nOptions:\n" "" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  # An indented line is a term, two spaces or more, and its meaning.
  string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(REPLACE ".PP\n.TP" ".TP" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(STRIP "${text}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_as_roff(OPTIONS "${SIMULATE}")
string(REGEX MATCHALL "fBsimulate [a-z]+" commands "${OPTIONS}")
list(TRANSFORM commands REPLACE "fBsimulate " "")
foreach(command IN LISTS commands)
  help_as_roff(text "${SIMULATE}" ${command})
  string(APPEND COMMANDS ".SS simulate ${command}\n${text}\n")
endforeach()
help_as_roff(text "${SIMULATE_CC}")
string(APPEND COMMANDS ".SS simulate-cc\n${text}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/simulate.1.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
