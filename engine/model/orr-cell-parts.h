#pragma once

#include "cells/orr-cell-grid.h"
#include "model/orr-document.h"

/* The parts of a cell space. Each edit is one step of undo, or part of the step that is open. */

/* A new array of the children of @space that have @type. */
GPtrArray *orr_cell_space_list (const OrrNode *space, const OrrType *type);

/* Within a transaction: a new part with default values. */
const OrrNode *orr_cell_space_insert (OrrDocument *document, const OrrNode *space, const OrrType *type);

/* Rules that keep each cell as it is. The first become those of the whole space. @name may be NULL. */
const OrrNode *orr_edit_add_cell_rules (OrrDocument *document, const OrrNode *space, const char *name);

/* A <cell-variable> or <cell-macro>, with a free name. */
const OrrNode *orr_edit_add_cell_word (OrrDocument *document, const OrrNode *space, const OrrType *type);
void orr_edit_add_neighbor_port (OrrDocument *document, const OrrNode *space);

/* Gives @space a new port, and joins that to @cell, which has @n_dims coordinates. */
const OrrNode *orr_edit_link_cell (OrrDocument *document, const OrrNode *space, const OrrCoords *cell,
                                   guint n_dims, gboolean is_input);

/* A new array of the links that name @port. */
GPtrArray *orr_cell_links_list (const OrrNode *port);

/* Within a transaction, before @port is renamed to @name. */
void orr_cell_links_rename_port (OrrDocument *document, const OrrNode *port, const char *name);

/* Within a transaction: gives the text of each <cell-rules> and <cell-macro> to @rewrite. */
typedef void (*OrrRewriteFunc) (const char *text, GString *out, gconstpointer data);
void orr_cell_parts_rewrite (OrrDocument *document, const OrrNode *space, OrrRewriteFunc rewrite,
                             gconstpointer data);
