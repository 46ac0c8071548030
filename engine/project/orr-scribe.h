#pragma once

#include "project/orr-playbill.h"
#include "world/orr-era.h"

/* Writes the readings of an era as a run, each at its own time. One that comes too late for that is written
 * at the time that the run has reached. */
typedef struct _OrrScribe OrrScribe;

/* Both are borrowed. No row is earlier than @beginning. */
OrrScribe *orr_scribe_new (const OrrDocument *document, const OrrEra *era, OrrTime beginning);
void orr_scribe_free (OrrScribe *self);

/* NULL until there is something to write. Its owner tells it of changes, and updates it before writing. */
OrrPlaybill *orr_scribe_get_playbill (const OrrScribe *self);

/* Also writes the lines of @fact, which is copied. */
void orr_scribe_add (OrrScribe *self, const OrrFact *fact);

/* Writes all up to @until. Returns by how much the era's new readings were too late, or 0. */
OrrTime orr_scribe_write (OrrScribe *self, OrrTime until);
OrrRow orr_scribe_count_rows (const OrrScribe *self);

/* It extends the earlier ones, and lasts at least until @end. NULL without a playbill. */
OrrTrace *orr_scribe_snapshot (OrrScribe *self, OrrTime end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrScribe, orr_scribe_free)
