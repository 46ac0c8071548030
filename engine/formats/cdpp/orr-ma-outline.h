#pragma once

#include "cells/orr-cell-grid.h"
#include "formats/cdpp/orr-ma-text.h"

/* The components and links of a CD++ model. Names are in lower case. */

typedef enum
{
  ORR_MA_COUPLED,
  ORR_MA_ATOMIC,
  ORR_MA_SPACE
} OrrMaKind;

typedef struct _OrrMaComponent
{
  char *name;
  OrrMaKind kind;
  char *class_name; /* of an atomic model, as it is written */
  const struct _OrrMaComponent *parent;
  const OrrMaSection *section; /* NULL for an atomic model without parameters */
  guint line, depth;
  OrrCellGrid grid; /* of a space */
} OrrMaComponent;

/* "port", "port@child" or "port@space(1,2)". */
typedef struct
{
  const OrrMaComponent *model;
  char *port;
  gboolean is_cell;
  OrrCoords cell;
} OrrMaEnd;

typedef struct
{
  const OrrMaComponent *scope;
  OrrMaEnd from, to;
  guint line;
} OrrMaLink;

typedef struct
{
  OrrMaText *text;
  GPtrArray *components; /* OrrMaComponent: [top] first, parents before children, and siblings in order */
  GHashTable *by_name;
  GArray *links; /* OrrMaLink */
} OrrMaOutline;

OrrMaOutline *orr_ma_outline_read (const char *path, GPtrArray *problems, GError **error);
void orr_ma_outline_free (OrrMaOutline *self);

/* Takes an end off @text, which is part of @entry in the section of @scope. FALSE, with a problem, if it
 * names nothing there. Either way the caller frees its port. */
gboolean orr_ma_outline_take_end (const OrrMaOutline *self, const OrrMaComponent *scope,
                                  const OrrMaEntry *entry, OrrSpan *text, OrrMaEnd *end, GPtrArray *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMaOutline, orr_ma_outline_free)
