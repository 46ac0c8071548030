#pragma once

#include "sim/orr-reading.h"
#include "sim/orr-sim.h"

/* A run that is one of several of the same document. Its active models are simulated and tell their readings;
 * the passive ones only follow the readings of others. It can begin at any time, from the latest readings, so
 * one run takes the place of another when the document or the owners change. It records nothing, and the
 * document's end, deadlocks and stopping at a contact do not apply. */
typedef struct _OrrCast OrrCast;

/* Of all the models that one object's lease covers. */
typedef struct
{
  gboolean is_active;
  gboolean is_resumed; /* they have run before, so what they touch at the start is no news */
  OrrTime pause;       /* for how long they have rested, which their delays and moves do not count */
} OrrRole;

typedef struct
{
  OrrRole (*get_role) (OrrId object, gpointer data);
  void (*tell) (const OrrReading *reading, gpointer data);

  /* Whether the message that is being delivered is to reach the active models of @object. */
  gboolean (*accepts) (OrrId object, gpointer data);
  gpointer data;
} OrrCastHost;

/* The slow part, which any thread can do. As orr_sim_new(), of whose options it takes the meshes and the
 * plugins. */
OrrCast *orr_cast_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems);
void orr_cast_free (OrrCast *self);

/* Open it, have it follow the latest readings of all models, lives first, and start it. Where the document
 * has placed an active model anew since the run @before, which may be NULL, it goes there. */
void orr_cast_open (OrrCast *self, const OrrCastHost *host, OrrTime time);
void orr_cast_start (OrrCast *self, const OrrCast *before);

/* Once it has started, only those of passive models count. One that fits no model is passed over. */
void orr_cast_follow (OrrCast *self, const OrrReading *reading);

/* As orr_sim_run(), but it stops only between instants. */
gboolean orr_cast_run (OrrCast *self, OrrTime until, guint64 max_steps);

/* Each takes place now: an output along its couplings, and an input on its port or by its transition. */
void orr_cast_deliver_output (OrrCast *self, const OrrReading *output);
gboolean orr_cast_deliver_input (OrrCast *self, const OrrInput *input, GError **error);

const OrrNaming *orr_cast_get_naming (const OrrCast *self);
OrrTime orr_cast_get_time (const OrrCast *self);

/* A sentence about a channel on which an active model would wait in vain for a passive one; or NULL. */
char *orr_cast_find_split_channel (const OrrCast *self);

/* Why it can go no further, or NULL. */
const char *orr_cast_get_fault (const OrrCast *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCast, orr_cast_free)
