#pragma once

/* For a test that uses fonts or GL: keeps what those libraries never free out of the leak checker's report.
 * The definitions are weak so that another copy can be linked in too. */

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

__attribute__ ((weak)) const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig.so\n";
}

/* Mesa stays loaded, and so what its globals point to stays reachable. */
__attribute__ ((weak)) int
dlclose (void *handle)
{
  return 0;
}
#endif
