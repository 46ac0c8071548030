#pragma once

#include "diagram/orr-diagram.h"
#include "model/orr-couplings.h"
#include "scene/orr-frame.h"

/* The diagram of a coupled model: its children as boxes, its own ports at the sides, and the couplings of the
 * document and of the log as wires. This holds what each item of that diagram stands for. */

/* A diagram of more can be neither read nor laid out at once. Those with couplings are shown first. */
#define ORR_SCHEMATIC_MAX_MODELS 150

typedef enum
{
  ORR_MEANING_MODEL,
  ORR_MEANING_BEHAVIOR, /* the scope's own, which can be coupled to its children */
  ORR_MEANING_PORT,
  ORR_MEANING_NEW_PORT, /* it becomes a port when it is coupled */
  ORR_MEANING_FAR_PORT, /* where a coupling leads to a model that is no child of the scope */
  ORR_MEANING_COUPLING,
} OrrMeaningKind;

typedef struct
{
  guint64 id; /* of its item; that of its node if it has one */
  OrrMeaningKind kind;
  OrrId node; /* 0 for what only the log has */
  OrrId model;
  char *port;
  gboolean is_input;
  gboolean is_own; /* a port on the box of the scope's behaviour */
} OrrMeaning;

typedef struct
{
  OrrId scope;
  guint n_models, n_shown;
  guint n_logged_wires, n_own_wires;
  GHashTable *meanings;
  GHashTable
      *carriers; /* by a port of the topology: a GArray of the ids of the wires that its messages take */
} OrrSchematic;

/* Fills and finishes @diagram, which is empty. @focus, which may be NULL, is a child that must be shown. */
OrrSchematic *orr_schematic_new (const OrrStage *stage, const OrrNode *scope, const OrrNode *focus,
                                 OrrDiagram *diagram);
void orr_schematic_free (OrrSchematic *self);

/* NULL for a NULL @item. */
const OrrMeaning *orr_schematic_find (const OrrSchematic *self, const OrrItem *item);

/* Whether @change may have put any schematic out of date. */
gboolean orr_schematic_depends_on (const OrrChange *change);

/* Puts the frame's messages on the wires of @diagram, and its colours on the boxes. */
void orr_schematic_animate (const OrrSchematic *self, OrrDiagram *diagram, const OrrFrame *frame);

/* The scope in which @node is best seen, while @current, which may be NULL, is on show. */
const OrrNode *orr_schematic_choose_scope (const OrrDocument *document, const OrrNode *current,
                                           const OrrNode *node);

/* Its model is NULL if that is gone. */
static inline OrrEnd
orr_meaning_get_end (const OrrMeaning *self, const OrrDocument *document)
{
  return (OrrEnd){ orr_document_lookup (document, self->model), self->port, self->is_input };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSchematic, orr_schematic_free)
