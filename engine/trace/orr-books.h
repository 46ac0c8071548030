#pragma once

#include "expr/orr-expr.h"
#include "geometry/orr-segment.h"
#include "model/orr-document.h"
#include "trace/orr-stats.h"
#include "trace/orr-summary.h"

/* Running statistics. A simulator keeps them as it goes, and an OrrAudit as it reads a trace; both do the
 * same sums here, and so get the same figures.
 *
 * Each component has an account, with a line for each thing that is measured. Each model has a folio, which
 * says where it stands now. The models that a run makes from one definition share an account. */

/* In a scene with more models than this, only those with measured variables get an account. */
#define ORR_BOOKS_MAX_MODELS 20000u

#define ORR_FOLIO_MEMOS 24

typedef struct
{
  OrrStatKind kind;
  char *name, *unit;
  OrrId node;           /* that declares it, or 0 */
  gboolean is_optional; /* it is listed only if it has seen a number */
  double count;
  OrrTime time;       /* in a state */
  OrrSummary summary; /* a level is weighted in nanoseconds */
  GPtrArray *meters;
} OrrAccountLine;

/* One value that changes. A level's stretch is counted only once it is known to be over, so what changes and
 * changes back in no time leaves no mark. */
typedef struct
{
  OrrAccountLine *line;
  OrrTime from;
  double held, latest; /* NaN for no value */
  OrrTime since, changed;
  OrrSegment *motion; /* in place of those values, or NULL; it has one part */
  gboolean is_started;
} OrrMeter;

typedef struct
{
  char *path;
  guint32 model;
  OrrId node;
  GPtrArray *lines, *folios;
  OrrAccountLine *stay; /* these two are for a definition */
  OrrMeter *present;
} OrrAccount;

typedef struct
{
  OrrAccount *account; /* NULL if it has nothing to measure */
  gboolean is_alive;
  OrrTime born, entered;
  OrrAccountLine *state; /* or NULL */
  GPtrArray *meters;     /* first one for each variable, which is NULL unless that is measured; then others */
  /* Lines, by numbers of the feeder's choosing. The first lie here, since in a large scene each pointer that
   * is followed misses the cache. */
  gpointer memos[ORR_FOLIO_MEMOS];
  GPtrArray *more_memos;
} OrrFolio;

typedef struct _OrrBooks
{
  OrrTime from;
  char *within;       /* the path that components must be in, or NULL */
  gboolean is_sparse; /* see ORR_BOOKS_MAX_MODELS */
  GPtrArray *accounts, *folios;
  GHashTable *pools; /* accounts, by the node of made models */
} OrrBooks;

/* Who a model is. */
typedef struct
{
  const OrrNode *node, *body; /* NULL for a model of a log */
  gboolean is_made;           /* in the run, by itself or as a part of another */
  gboolean is_outermost;      /* by itself */
  char *(*dup_path) (guint32 model, gconstpointer data);
  gconstpointer data;
} OrrFolioOwner;

/* Nothing before @from counts. @within may be NULL. */
OrrBooks *orr_books_new (OrrTime from, const char *within, guint n_models);
void orr_books_free (OrrBooks *self);

/* For each model, in the order of their numbers. It is not yet alive. */
void orr_books_add_folio (OrrBooks *self, const OrrFolioOwner *owner);
/* An account that belongs to no model. */
OrrAccount *orr_books_add_account (OrrBooks *self, const char *path);

void orr_books_note_birth (const OrrBooks *self, OrrFolio *folio, OrrTime now);
void orr_books_note_death (const OrrBooks *self, OrrFolio *folio, OrrTime now);
void orr_books_note_state (const OrrBooks *self, OrrFolio *folio, OrrAccountLine *state, OrrTime now);

/* NULL if there is none. The case of a port's name does not count. */
OrrAccountLine *orr_account_find_line (const OrrAccount *self, OrrStatKind kind, const char *name);
OrrAccountLine *orr_account_intern_line (OrrAccount *self, OrrStatKind kind, const char *name);
/* @folio owns it. */
OrrMeter *orr_books_add_meter (const OrrBooks *self, OrrFolio *folio, OrrAccountLine *line);

/* Where a meeting on @channel counts. If the channel has a port, which is returned, it is a message there for
 * the model that holds both; otherwise it counts for the sender, as ORR_STAT_CHANNEL. */
const OrrNode *orr_channel_find_counted_port (const OrrDocument *document, const OrrNode *channel,
                                              OrrStatKind *kind);

/* Whether @path is @part or lies in it. @part may leave out the models around it. */
gboolean orr_path_is_within (const char *path, const char *part);

/* orr-meter.c */

/* The first value in a model's life is no sample, and no gain of a count. */
void orr_meter_set (OrrMeter *self, double number, OrrTime now);
void orr_meter_follow (OrrMeter *self, const OrrSegment *segment, guint part, OrrTime now);
/* Adds to @summary what a level has done up to @now, and has not yet been counted. */
void orr_meter_draft (const OrrMeter *self, OrrTime now, OrrSummary *summary);

/* orr-books-report.c */

OrrStats *orr_books_report (const OrrBooks *self, OrrTime now);

/* Carries out a statistic, such as average(), for @model. @self may be NULL. */
OrrExprValue orr_books_call (const OrrBooks *self, OrrTime now, guint32 model, OrrHostFunction function,
                             const OrrExprValue *args, guint n_args, const OrrExprContext *context);

/* What is measured of @value: a number, a truth or the length of an array. NaN for anything else. */
static inline double
orr_meter_read (OrrExprValue value)
{
  return value.kind == ORR_EXPR_ARRAY     ? (double) value.length
         : value.kind == ORR_EXPR_BOOLEAN ? (double) value.integer
                                          : orr_expr_get_real (value);
}

static inline OrrFolio *
orr_books_get_folio (const OrrBooks *self, guint32 model)
{
  return self->folios->pdata[model];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBooks, orr_books_free)
