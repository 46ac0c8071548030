#pragma once

#include "expr/orr-expr-value.h"
#include "geometry/orr-segment.h"
#include "model/orr-population.h"

/* What one run tells another of the models that it simulates. The latest reading of each model, kind and name
 * together give the present state, and all of them in order give the rows of a trace. */

/* A model, by a name that every client understands. All zero is nobody. */
typedef struct
{
  OrrId object;   /* the node whose lease covers it; 0 where a model of the document is only referred to */
  OrrId key;      /* of its entity; for one that was made in the run, the id of its definition */
  guint64 serial; /* 0 for one of the document. Each @object counts by itself. */
  guint32 part;   /* how many entities it lies after the outermost that was made with it */
} OrrWho;

typedef enum
{
  ORR_READING_STEP,    /* @state, @transition and @enters. The value is the state's name. */
  ORR_READING_VALUE,   /* of a variable, a joint, "position" or "rotation"; a @segment while it moves */
  ORR_READING_OUTPUT,  /* on the port @name */
  ORR_READING_INPUT,   /* from outside the models, such as a key */
  ORR_READING_MEETING, /* on the channel @name, with the receiver @other */
  ORR_READING_CONTACT, /* with the shape @other; @name and the value are those of a trace's row */
  ORR_READING_LIFE,    /* it was made, or moved, into @other; or destroyed, for nobody */

  /* The rest make no rows. */
  ORR_READING_KEPT,   /* the latest value on a port, where expressions read that */
  ORR_READING_MOVE,   /* the order that a controller or a glide is carrying out */
  ORR_READING_MADE,   /* the last serial of a definition */
  ORR_READING_TENURE, /* who has simulated the object, and which messages it has had */
  ORR_N_READING_KINDS
} OrrReadingKind;

typedef struct
{
  OrrTime time;
  OrrWho who;
  OrrReadingKind kind;
  const char *name; /* "" for a kind that has none */
  OrrExprValue value;
  OrrSegment segment; /* in place of the value, unless its n_terms is 0. It starts at @time. */
  OrrWho other;
  OrrWho holder; /* of the definition, in the life of one that was made; see orr_population_add() */
  OrrId state, transition;
  gboolean enters;
} OrrReading;

/* Between the models in values and their names. */
typedef struct
{
  OrrWho (*name) (OrrExprValue model, gpointer data);
  OrrExprValue (*find) (const OrrWho *who, gpointer data);
  gpointer data;
} OrrNaming;

/* The node whose lease covers @entity, which is one of the document: itself, or the outermost instance or row
 * of replicas around it. */
OrrId orr_population_get_object (const OrrPopulation *self, guint32 entity);

/* For hash tables of OrrWho. */
guint orr_who_hash (gconstpointer who);
gboolean orr_who_equal (gconstpointer a, gconstpointer b);
