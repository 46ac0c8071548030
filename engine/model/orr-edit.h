#pragma once

#include "model/orr-document.h"

/* The edits that a user asks for. Each is one step of undo, and keeps the document consistent. Those over a
 * whole selection are in orr-tree-edit.h. */

/* Opens a step with that label. */
void orr_edit_begin (OrrDocument *document, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Within a step. Takes @node. Children stand in the order in which their parent's type lists their types. */
const OrrNode *orr_edit_insert (OrrDocument *document, OrrNode *node, const OrrNode *parent);

/* The child that a node of @type must go before to keep that order: @wish if it may, or else the nearest.
 * NULL is the end, both ways. */
const OrrNode *orr_edit_find_place (const OrrNode *parent, const OrrType *type, const OrrNode *wish);

/* A node named "@stem @number", or with a later number that is free among the children of @parent. */
OrrNode *orr_edit_make_numbered (OrrDocument *document, const OrrType *type, const OrrNode *parent,
                                 const char *stem, guint *number);

/* @name if it is free there, or else the same with a number that is: "belt 2", or "belt 8" after "belt 7". */
char *orr_edit_dup_free_name (OrrDocument *document, const OrrType *type, const OrrNode *parent,
                              const char *name);

/* Sets a property. Successive values for one property undo together when @continued. Renaming a model keeps
 * it bound to its name in the log, and choosing a model file puts it to use. */
void orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
                   gboolean continued);

/* Whether it means nothing without what it refers to, as a rule does. Nodes with a name of their own are not.
 */
gboolean orr_edit_is_dependent (const OrrNode *node);
/* The same, for one @target, which may be NULL. A transition outlives its channel, and waits for another. */
gboolean orr_edit_depends_on (const OrrNode *node, const OrrNode *target);

/* Removing a node removes those that depend on it, and clears other references to it. Returns how many nodes
 * went with it, besides those that it held. */
guint orr_edit_remove (OrrDocument *document, const OrrNode *node);

/* What else the removal of some nodes reaches. */
typedef struct
{
  GPtrArray *dependents; /* go with them */
  GPtrArray *referrers;  /* stay, and lose a reference */
  GHashTable *doomed;    /* all that goes, at any depth */
} OrrFallout;

/* @nodes are as orr_edit_list_outermost() gives them. */
OrrFallout orr_edit_find_fallout (OrrDocument *document, const GPtrArray *nodes);
void orr_fallout_clear (OrrFallout *self);

/* Within a step. Removes @nodes and their @fallout. */
void orr_edit_remove_all (OrrDocument *document, const GPtrArray *nodes, const OrrFallout *fallout);

/* A new array of those of @nodes that no other of them holds, in the order of the document, without the root.
 */
GPtrArray *orr_edit_list_outermost (const GPtrArray *nodes);

/* The nearest sibling of the same kind before (-1) or after (1) @node, or NULL. */
const OrrNode *orr_edit_find_neighbor (const OrrNode *node, int side);

/* Moves @node past that sibling. For a rule, this changes its precedence. */
void orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrFallout, orr_fallout_clear)
