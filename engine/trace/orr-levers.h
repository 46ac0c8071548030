#pragma once

#include "model/orr-table-types.h"
#include "trace/orr-values.h"

/* The channels of a table that move their models. Their rows keep the numbers of the file, so a pose costs no
 * more than any other value; what lies between two rows is worked out when it is asked for. */

typedef struct _OrrLever
{
  guint32 model, channel;
  OrrColumnRole role;
  double factor, divisor; /* into metres or degrees; apart, so that millimetres come out exact */
  gboolean wraps;         /* it stays within one turn, so from 359° to 1° is the short way */
} OrrLever;

typedef struct _OrrLevers
{
  GArray *levers; /* OrrLever, in order of model */
  gboolean is_stepped;
} OrrLevers;

/* Takes @levers, which may be in any order. */
OrrLevers *orr_levers_new (GArray *levers, gboolean is_stepped);
void orr_levers_free (OrrLevers *self);

/* Those of @model. @self may be NULL, and @model ORR_NONE. */
const OrrLever *orr_levers_list (const OrrLevers *self, guint32 model, guint *count);

/* The samples on either side of a playhead, in metres or degrees. Before the first and after the last, both
 * are that one. They are NaN on a channel without rows. */
typedef struct
{
  double before, after;
  double amount; /* of the way from one to the other */
} OrrBracket;

/* Remembers the next row of each channel. Both are borrowed. */
typedef struct _OrrLookahead OrrLookahead;

OrrLookahead *orr_lookahead_new (const OrrTrace *trace, const OrrLevers *levers);
void orr_lookahead_free (OrrLookahead *self);

/* @values have been sought to the playhead, whose time is @time. */
OrrBracket orr_lookahead_read (OrrLookahead *self, const OrrLever *lever, const OrrValues *values,
                               OrrTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLevers, orr_levers_free)
