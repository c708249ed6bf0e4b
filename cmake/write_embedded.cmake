# The build step of embed.cmake.
set(text "")
foreach(file IN LISTS FILES)
  file(READ ${file} content)
  string(REPLACE "#pragma once" "" content "${content}")
  string(APPEND text "#line 1 \"${file}\"\n${content}")
endforeach()

# Bytes rather than a string literal, whose length compilers limit.
string(HEX "${text}" hex)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${STEM}_source.cpp "#include <string_view>
namespace unclip::${SPACE} {
std::string_view ${NAME}_source() {
  static constexpr char text[] = {${bytes}};
  return {text, sizeof text};
}
}
")

# KERNEL void add_index(Group group, int count, GLOBAL float* values) gives the struct AddIndex.
set(structs "")
string(REGEX MATCHALL "\nKERNEL void [a-z_]+\\(Group group,[^)]*\\)" signatures "${text}")
foreach(signature IN LISTS signatures)
  string(REGEX MATCH "void ([a-z_]+)\\(Group group,([^)]*)" ignored "${signature}")
  set(function ${CMAKE_MATCH_1})
  set(parameters "${CMAKE_MATCH_2},")
  set(struct "")
  string(REPLACE "_" ";" words ${function})
  foreach(word IN LISTS words)
    string(REGEX MATCH "(.)(.*)" ignored ${word})
    string(TOUPPER ${CMAKE_MATCH_1} capital)
    string(APPEND struct ${capital}${CMAKE_MATCH_2})
  endforeach()
  set(parameter "[ \n]*([^,]+) ([a-z_0-9]+),")
  string(REGEX REPLACE "${parameter}" "  Argument<\\1> \\2;\n" fields "${parameters}")
  string(REGEX REPLACE "${parameter}" ", \\2" names "${parameters}")
  string(APPEND structs "struct ${struct} {\n${fields}
  void run_on(Device& device, Groups launched) const { launch_function<&${function}>(device, program, \"${function}\", launched${names}); }
};\n")
endforeach()
file(WRITE ${STEM}_arguments.inc "${structs}")
