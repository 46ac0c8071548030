#pragma once

#include <glib.h>

/* The kinds of file that can be opened, for file choosers and lists of files. What a file is read as also
 * depends on its content. */

typedef enum
{
  ORR_OPENABLE_SCENE,
  ORR_OPENABLE_RECORDING,
  ORR_OPENABLE_LOG,
  ORR_OPENABLE_TABLE,
  ORR_OPENABLE_MODEL,
  ORR_OPENABLE_ROBOT,
  ORR_OPENABLE_CITY,
  ORR_OPENABLE_WORLD,
  ORR_N_OPENABLE
} OrrOpenableKind;

typedef struct
{
  const char *name;     /* to be translated */
  const char *suffixes; /* patterns without the dot, with spaces between them */
} OrrOpenable;

extern const OrrOpenable orr_openables[ORR_N_OPENABLE];

/* By its name alone. A log may be called anything. */
OrrOpenableKind orr_openable_guess (const char *path);
