#pragma once

/// The folder that holds the parts which are loaded or started when they are needed: the picture module and the
/// decoder. It is where the library of this one function lies, so the dynamic linker finds it in a build, in an
/// installation that has been moved, and in the Python package alike.
extern "C" [[gnu::visibility("default")]] const char* unclip_home();
