#pragma once

#include "model/orr-kin.h"
#include "model/orr-placement.h"
#include "model/orr-tree-edit.h"

/* A clip is a document of copied nodes. Their ancestors, and what they refer to outside the copy, are in it
 * as context, without their other children. All keep their ids. */
#define ORR_CLIP_CONTEXT " context=\"true\""

/* On a model that was hidden because it could not be cut out. */
#define ORR_CLIP_STAYED " stayed=\"true\""
/* On a definition that came only for its instances, and is pasted only where it is lacking. */
#define ORR_CLIP_NEEDED " needed=\"true\""

OrrDocument *orr_clip_new (OrrTreeEdit *edit, const GPtrArray *nodes, gboolean is_cut, GError **error);
gboolean orr_clip_is_marked (const OrrNode *node, const char *mark);

/* From copied text, a whole document or bare elements. */
OrrDocument *orr_clip_read (const GPtrArray *registry, const char *text, const char *folder, GError **error);
char *orr_clip_write (const OrrDocument *clip);

/* A new array of the copied nodes whose parents are context. */
GPtrArray *orr_clip_list_tops (const OrrDocument *clip);

/* A scene has one log and one playback node, and a cell space one node for each moved cell. */
static inline gboolean
orr_clip_can_hold (const OrrNode *node)
{
  return node->parent && node->type != &orr_log_type && node->type != &orr_playback_type &&
         node->type != &orr_cell_type && node->type != &orr_foreign_type;
}

static inline const OrrNode *
orr_nodes_get (const GPtrArray *nodes, guint index)
{
  return nodes->pdata[index];
}

/* Those of the outermost that are models. */
GPtrArray *orr_nodes_list_models (const GPtrArray *nodes);

/* “a”, “b”, “c” and 2 more. */
char *orr_nodes_describe (const OrrDocument *document, const GPtrArray *nodes);

/* Sets @error and returns FALSE. */
gboolean orr_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Opens a step called "@verb Model" or "@verb 3 Items". */
void orr_tree_edit_begin (OrrTreeEdit *self, const char *verb, const GPtrArray *nodes);

/* Adds a sentence to the note. */
void orr_tree_edit_note (OrrTreeEdit *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Notes what else the removal of @nodes affects, if anything. */
void orr_tree_edit_note_fallout (OrrTreeEdit *self, const GPtrArray *nodes, const OrrFallout *fallout);

/* Adds @node to the result; NULL only makes sure that there is one. */
void orr_tree_edit_select (OrrTreeEdit *self, const OrrNode *node);

/* Within a step, after @top has come to its place. A channel that its transitions can no longer see moves out
 * to where they can. */
void orr_tree_edit_keep_channels (OrrTreeEdit *self, const OrrNode *top);

/* Whether @node is a model of the log or holds one. */
gboolean orr_tree_edit_holds_logged (const OrrTreeEdit *self, const OrrNode *node);

/* Whether @node, with all that it holds, may go @levels below @parent. */
gboolean orr_tree_edit_check_depth (const OrrNode *node, const OrrNode *parent, guint levels, GError **error);

/* The unknown attributes of @node, with the XML namespaces that it would lose by going to @parent. */
GString *orr_node_dup_portable_attributes (const OrrNode *node, const OrrNode *parent);

/* The floor that @model and those in it take up, in its own frame. */
OrrBox orr_tree_edit_measure (const OrrTreeEdit *self, const OrrNode *model);

/* @position, which is in the frame of @parent, at the height of the terrain. Where there is none, or on a
 * platform, its height is @otherwise. */
OrrVec orr_tree_edit_put_on_terrain (const OrrTreeEdit *self, const OrrNode *parent, OrrVec position,
                                     double otherwise);

/* The least shift along the floor that takes @box clear of the models in @parent. In a crowd it heeds only
 * the siblings around @near, or the last for NULL. */
OrrVec orr_tree_edit_find_room (const OrrTreeEdit *self, const OrrNode *parent, const OrrNode *near,
                                OrrBox box);
