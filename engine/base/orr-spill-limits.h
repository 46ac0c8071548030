#pragma once

#include <glib.h>

/* The bytes of all spills that may be in memory. */
guint64 orr_spill_get_resident_limit (void);

/* For a process that is to go through one run once, from start to end: traces that are made from now on spill
 * early, and little of them stays resident. Limits that are set in the environment still hold. */
void orr_spill_economize (void);
