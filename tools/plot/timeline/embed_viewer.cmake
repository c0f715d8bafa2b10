# Joins the files of viewer/ into one page, and writes its bytes to viewer.inc for html.c.

set(folder "${CMAKE_CURRENT_LIST_DIR}/viewer")
file(READ "${folder}/page.html" page)
file(READ "${folder}/style.css" style)
set(script "")
foreach(name trace view items draw panel legend address viewer controls)
  file(READ "${folder}/${name}.js" text)
  string(APPEND script "${text}")
endforeach()
string(REPLACE "/* STYLE */" "${style}" page "${page}")
string(REPLACE "/* SCRIPT */" "${script}" page "${page}")

string(HEX "${page}" digits)
string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
file(WRITE viewer.inc "${bytes}")
