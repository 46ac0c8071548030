#pragma once

#include "base/orr-span.h"
#include "geometry/orr-vec.h"
#include "model/orr-edit.h"

/* The edits of a document's structure that every editor shares. They take any selection of nodes (OrrNode),
 * and each is one step of undo. One that returns FALSE has changed nothing, and its error says why. */

/* One such edit: what it is made on, and what came of it. Only the document must be set, and
 * orr_project_start_tree_edit() sets the rest. */
typedef struct
{
  OrrDocument *document;

  /* A model that the log has would only be imported again, so it is hidden rather than removed. */
  gboolean (*is_logged) (const OrrNode *model, gpointer data);

  /* What a cell space takes up in its own frame, which only the log knows. */
  OrrBox (*measure_space) (const OrrNode *space, gpointer data);
  gpointer data;

  /* The height of the terrain at a point of the world, or NAN where there is none. */
  double (*measure_terrain) (OrrVec point, gpointer data);

  GPtrArray *result; /* the nodes to select now, or NULL to leave the selection */
  char *note;        /* what else happened, for the user, or NULL */
} OrrTreeEdit;

void orr_tree_edit_clear (OrrTreeEdit *self);

/* The model that a new one goes into while @selection, which may be NULL, is selected: it, if it is a group
 * or holds models, and otherwise the one that holds it. It may be the root. */
const OrrNode *orr_tree_edit_find_home (const OrrDocument *document, const OrrNode *selection);

/* A round position for a new model that fills @box of its own frame: near @point, clear of the others, and on
 * the terrain if there is any. Positions are in the frame of @parent. Scenery is only rounded. */
OrrVec orr_tree_edit_find_place (const OrrTreeEdit *self, const OrrNode *parent, OrrShape shape, OrrBox box,
                                 OrrVec point);

/* Adds a model named after its shape, on the floor of @parent, at @point of the world or in the nearest free
 * place. */
gboolean orr_tree_edit_add_model (OrrTreeEdit *self, const OrrNode *parent, OrrShape shape, OrrVec point,
                                  GError **error);

/* A model stays bound to the log if it was, and otherwise looks for its new name there. */
gboolean orr_tree_edit_rename (OrrTreeEdit *self, const OrrNode *node, const char *name, GError **error);

/* The note names what else is affected. */
gboolean orr_tree_edit_delete (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* Sets the boolean @property on those that have it, or clears it if it is set on them all. */
gboolean orr_tree_edit_toggle (OrrTreeEdit *self, const GPtrArray *nodes, const char *property,
                               GError **error);

/* Puts @nodes before the child @before of @parent, or last for NULL. Models stay where they are in the world.
 */
gboolean orr_tree_edit_move (OrrTreeEdit *self, const GPtrArray *nodes, const OrrNode *parent,
                             const OrrNode *before, GError **error);

/* The quick part of its checks, for a drag. @nodes are as orr_edit_list_outermost() gives them. */
gboolean orr_tree_edit_can_move (const GPtrArray *nodes, const OrrNode *parent, GError **error);

/* Moves each past its neighbour before (-1) or after (1) it. */
gboolean orr_tree_edit_reorder (OrrTreeEdit *self, const GPtrArray *nodes, int side, GError **error);

/* Moves models into the model above the first of them (1), or out of their parent (-1). */
gboolean orr_tree_edit_indent (OrrTreeEdit *self, const GPtrArray *nodes, int side, GError **error);

/* Puts the models among @nodes into a new group at their centre. */
gboolean orr_tree_edit_group (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* Replaces each group or platform by the models that it holds. */
gboolean orr_tree_edit_ungroup (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* Each copy goes beside its original. A copy of a model of the log is a model of its own. */
gboolean orr_tree_edit_duplicate (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* XML of @nodes, and of what depends on them alone, such as the rules between states. See docs/tree.md. */
char *orr_tree_edit_copy (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* The same, and deletes them. A model of the log is hidden until it is pasted, which then moves it. */
char *orr_tree_edit_cut (OrrTreeEdit *self, const GPtrArray *nodes, GError **error);

/* Pastes copied text, a whole document or bare elements at @target. What belongs in a model goes to the model
 * of
 * @target, or else to @subject, or else to a new one. Either may be NULL. Paths in text that Orrery did not
 * copy are read from @folder. */
gboolean orr_tree_edit_paste (OrrTreeEdit *self, const char *text, const char *folder, const OrrNode *target,
                              const OrrNode *subject, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrTreeEdit, orr_tree_edit_clear)
