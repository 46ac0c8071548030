#pragma once

#include "trace/orr-moment.h"
#include "visual/orr-roster.h"

/* What the scripts of all models share. */
typedef struct
{
  const OrrTrace *trace;

  /* Where they look into a run. Events are gone through apart from the playhead, so each has a cursor of its
   * own, and neither has to seek far. They are NULL until they are needed. */
  OrrValues *at_playhead, *at_event;
  const OrrValues *lent; /* which serve instead while they are at the right row; or NULL */

  const OrrRoster *roster; /* or NULL */

  /* By body, of models that are not and that are driven; or NULL. */
  GHashTable *scopes[2];
  GHashTable *moulds[2]; /* OrrMachine, or NULL for a body whose machines cannot be twins */
} OrrCommons;

void orr_commons_clear (OrrCommons *self);

/* A new reference. A scope is most of a script's size, so replicas and instances share theirs until it is
 * forgotten, which it must be after an edit. */
OrrExprScope *orr_commons_make_scope (OrrCommons *self, const OrrMember *member, gboolean is_driven);
void orr_commons_forget_scopes (OrrCommons *self);

/* Good until the next call. */
OrrMoment orr_commons_seek (OrrCommons *self, OrrPlayhead playhead, gboolean is_event);
