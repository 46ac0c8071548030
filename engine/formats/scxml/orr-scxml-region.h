#pragma once

#include "base/orr-array.h"
#include "formats/scxml/orr-scxml-private.h"
#include "model/orr-expressions.h"

/* One machine while it is being written, and its transitions and rules. */

typedef struct
{
  const OrrNode *node, *from, *to;
  OrrCause cause;
  const char *timer; /* the event that ends its delay, or NULL */
  const char *due;   /* the datum that says the delay is over, where it may have to wait on; or NULL */
  const char *
      ticket; /* the datum that holds the id of its timer, where that is started in several places; or NULL */
  gboolean shares_timer; /* with a later arrow */
  const char *test;      /* all that must hold besides its event, or NULL */
} OrrArrow;

typedef struct
{
  OrrScxmlSite site;
  OrrScxml *chart;
  OrrScxmlModel *model;
  GHashTable *arrows; /* a GArray of OrrArrow for each state, and for NULL */
} OrrRegion;

static inline const char *
orr_part_get_text (const OrrNode *node, const char *property)
{
  const char *text = orr_node_get (node, property)->text;

  return orr_node_uses (node, &node->type->properties[orr_type_find (node->type, property)]) &&
                 !orr_span_is_empty (orr_span_trim (orr_span (text)))
             ? text
             : NULL;
}

static inline const OrrNode *
orr_region_follow (const OrrRegion *self, const OrrNode *node, const char *property)
{
  return orr_document_lookup (self->chart->document, orr_node_get (node, property)->id);
}

static inline const char *
orr_scxml_join_tests (OrrScxml *chart, const char *a, const char *b)
{
  return a && b ? orr_scxml_print (chart, "%s && %s", a, b) : a ? a : b;
}

static inline GArray *
orr_region_get_arrows (const OrrRegion *self, const OrrNode *state)
{
  GArray *arrows = g_hash_table_lookup (self->arrows, state);

  if (!arrows)
    g_hash_table_insert (self->arrows, (gpointer) state, arrows = orr_array_new (sizeof (OrrArrow), NULL));
  return arrows;
}

static inline gboolean
orr_arrow_is_on_channel (const OrrArrow *arrow)
{
  return arrow->cause == ORR_CAUSE_SEND || arrow->cause == ORR_CAUSE_RECEIVE;
}

/* It is taken as soon as its test holds. */
static inline gboolean
orr_arrow_is_eventless (const OrrArrow *arrow)
{
  return !orr_cause_is_external (arrow->cause) && (!arrow->timer || arrow->due);
}

static inline OrrExpr *
orr_region_compile (const OrrRegion *self, const OrrArrow *arrow, const char *property)
{
  return orr_expressions_compile_property (orr_scxml_get_scope (self->chart, arrow->node, property),
                                           arrow->node, property);
}

/* orr-scxml-triggers.c */

const char *orr_region_test_rule (const OrrRegion *self, const OrrNode *rule);
const char *orr_region_name_event (const OrrRegion *self, const OrrArrow *arrow);

/* orr-scxml-delays.c */

/* @later is the next arrow from the same state, or NULL. */
void orr_region_plan_delay (const OrrRegion *self, OrrArrow *arrow, const OrrArrow *later);
/* Interpreters agree only on whole seconds and milliseconds. */
void orr_region_start_timer (const OrrRegion *self, const OrrArrow *arrow);
void orr_region_stop_timer (const OrrRegion *self, const OrrArrow *arrow);
/* Does @act to the timers that run in @state, which may be NULL. With NULL for @act, it only counts them. */
guint orr_region_visit_timers (const OrrRegion *self, const OrrNode *state,
                               void (*act) (const OrrRegion *, const OrrArrow *));

/* orr-scxml-channels.c */

gboolean orr_region_is_selective (const OrrRegion *self, const OrrArrow *arrow);
/* Returns the condition on which it is taken. */
const char *orr_region_add_offer (const OrrRegion *self, const OrrArrow *arrow);
