#pragma once

#include "sim/orr-reading.h"
#include "trace/orr-recorder.h"

/* Gives a recorder the entities and couplings of a document that goes on changing, and finds them by the
 * names that readings use. An entity stays when its model is removed. */
typedef struct _OrrPlaybill OrrPlaybill;

/* Both are borrowed. @recorder is new, and has no population. */
OrrPlaybill *orr_playbill_new (const OrrDocument *document, OrrRecorder *recorder);
void orr_playbill_free (OrrPlaybill *self);

/* Must be told of every change. It only takes note. */
void orr_playbill_follow (OrrPlaybill *self, const OrrChange *change);

/* Whether no change has touched it since the last update. */
gboolean orr_playbill_is_current (const OrrPlaybill *self);

typedef enum
{
  ORR_PLAYBILL_SAME,
  ORR_PLAYBILL_LONGER, /* the document has new models */
  ORR_PLAYBILL_SPOILT, /* what was recorded no longer fits it */
} OrrPlaybillNews;

/* Takes in the changes. Call it before any of the rest. */
OrrPlaybillNews orr_playbill_update (OrrPlaybill *self);

/* ORR_NONE if there is no such model. Should the document gain it later, the playbill is spoilt. */
guint32 orr_playbill_find (OrrPlaybill *self, const OrrWho *who);

/* Finds the model that @life is of, or gives it a place if it has just been made. */
guint32 orr_playbill_admit (OrrPlaybill *self, const OrrReading *life);

/* Lets another model take the place of @who. */
void orr_playbill_dismiss (OrrPlaybill *self, const OrrWho *who);
