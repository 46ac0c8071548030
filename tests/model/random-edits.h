#pragma once

#include "base/orr-text.h"
#include "model/orr-camera-edit.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-kin.h"
#include "model/orr-machine-edit.h"
#include "tree-fixture.h"

/* Every edit that the engine has, made at random. */

typedef struct
{
  GRand *rand;
  OrrDocument *document;
  char *clipboard;
} Monkey;

static inline void
monkey_clear (Monkey *self)
{
  g_rand_free (self->rand);
  orr_document_free (self->document);
  g_free (self->clipboard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Monkey, monkey_clear)

/* The ATM example, with what a hand might have added to its file. */
static inline Monkey
monkey_start (guint32 seed)
{
  g_autofree char *path = orr_test_source_path ("data/examples/atm.orrery");
  g_autofree char *example = orr_text_load (path, NULL);
  g_autoptr (GString) text = g_string_new (example);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  g_assert_cmpuint (
      g_string_replace (
          text, "</orrery>",
          "<!-- by hand --><model name='ñ' id='word' xmlns:x='urn:x'><model name='in' x:a='1'><x:note/></model><!-- last --></model><cell-space name='grid'/></orrery>",
          1),
      ==, 1);
  return (Monkey){ g_rand_new_with_seed (ORR_TEST_SEED + seed),
                   orr_xml_parse (orr_span (text->str), "atm", "/scenes", problems, NULL) };
}

static inline int
roll (Monkey *self, gsize sides)
{
  return g_rand_int_range (self->rand, 0, (int) sides);
}

/* A node of @type, or of any for NULL, within @top but not that itself. NULL if there is none. */
static inline const OrrNode *
pick_within (Monkey *self, const OrrNode *top, const OrrType *type)
{
  const OrrNode *picked = NULL;
  gsize seen = 0;

  for (const OrrNode *node = orr_node_walk (top, top); node; node = orr_node_walk (node, top))
    if ((type ? node->type == type : node->type != &orr_foreign_type) && roll (self, ++seen) == 0)
      picked = node;
  return picked;
}

static inline const OrrNode *
pick (Monkey *self, const OrrType *type)
{
  return pick_within (self, orr_document_get_root (self->document), type);
}

/* NULL if @parent has none. */
static inline const OrrNode *
pick_child (Monkey *self, const OrrNode *parent, const OrrType *type)
{
  const OrrNode *picked = NULL;
  gsize seen = 0;

  for (guint i = 0; i < orr_node_count_children (parent); i++)
    if (orr_node_get_child (parent, i)->type == type && roll (self, ++seen) == 0)
      picked = orr_node_get_child (parent, i);
  return picked;
}

/* Models, siblings, or anything at all. */
static inline GPtrArray *
pick_selection (Monkey *self)
{
  GPtrArray *nodes = g_ptr_array_new ();
  int habit = roll (self, 3);
  const OrrNode *first = pick (self, habit == 0 ? &orr_model_type : NULL);

  g_ptr_array_add (nodes, (gpointer) first);
  for (int n = roll (self, 3); n > 0; n--)
    g_ptr_array_add (nodes, (gpointer) (habit == 1 ? pick_child (self, first->parent, first->type)
                                                   : pick (self, habit == 0 ? &orr_model_type : NULL)));
  return nodes;
}

static inline const char *
pick_text (Monkey *self)
{
  static const char *const texts[] = { "",
                                       "idle",
                                       "in",
                                       "out",
                                       "count",
                                       "count + 1",
                                       "{count}",
                                       "a \"b\" 'c'",
                                       "<&>&amp;",
                                       " two\r\nlines\t",
                                       "ñandú 日本 🙂",
                                       "]]>--" };

  return texts[roll (self, G_N_ELEMENTS (texts))];
}

static inline OrrVec
pick_vector (Monkey *self, double reach)
{
  OrrVec vector = { g_rand_double_range (self->rand, -reach, reach) };

  vector.y = g_rand_double_range (self->rand, -reach, reach);
  vector.z = g_rand_double_range (self->rand, -reach, reach);
  return vector;
}

/* Any property that the inspector shows, of any type. */
static inline void
set_at_random (Monkey *self, const OrrNode *model)
{
  const OrrNode *node = pick (self, NULL);
  const OrrProperty *property = &node->type->properties[roll (self, node->type->n_properties)];
  OrrDatum value = { .integer = roll (self, 10) - 2 };
  OrrVec vector = pick_vector (self, 400);
  const OrrNode *target;

  if (property->flags & (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_UNLISTED))
    return;
  if (orr_property_has_text (property))
    value.text = property->kind == ORR_KIND_PATH ? "/a & b/ñ.obj" : pick_text (self);
  else if (property->kind == ORR_KIND_COLOR)
    value.integer = g_rand_int (self->rand) | 0xff;
  else if (property->kind == ORR_KIND_REAL || property->kind == ORR_KIND_VECTOR)
    value = (OrrDatum){ .vector = { vector.x, vector.y, vector.z } };
  else if (property->kind == ORR_KIND_REFERENCE)
    {
      target =
          g_str_equal (property->target, "model")
              ? model
              : pick_child (self, orr_node_get_model (node),
                            orr_registry_find (orr_document_get_registry (self->document), property->target));
      value.id = target ? target->id : 0;
    }
  orr_edit_set (self->document, node, property->name, value, FALSE);
}

static inline void
edit_structure (Monkey *self, const OrrNode *model)
{
  static gboolean (*const plain[]) (OrrTreeEdit *, const GPtrArray *,
                                    GError **) = { orr_tree_edit_delete, orr_tree_edit_duplicate,
                                                   orr_tree_edit_group, orr_tree_edit_ungroup };
  g_auto (OrrTreeEdit) edit = { self->document };
  g_autoptr (GPtrArray) nodes = pick_selection (self);
  const OrrNode *place = pick (self, NULL);
  gboolean either = roll (self, 2);
  char *text;

  switch (roll (self, 12))
    {
    case 0:
      orr_tree_edit_add_model (&edit, either ? model : model->parent, (OrrShape) roll (self, ORR_SHAPE_MESH),
                               (OrrVec){ 1, 2, 0 }, NULL);
      break;
    case 1:
      orr_tree_edit_move (&edit, nodes, either ? model : place->parent, either ? NULL : place, NULL);
      break;
    case 2:
      orr_tree_edit_reorder (&edit, nodes, either ? 1 : -1, NULL);
      break;
    case 3:
      orr_tree_edit_indent (&edit, nodes, either ? 1 : -1, NULL);
      break;
    case 4:
      orr_tree_edit_toggle (&edit, nodes, roll (self, 8) ? "hidden" : "locked", NULL);
      break;
    case 5:
      orr_tree_edit_rename (&edit, place, pick_text (self), NULL);
      break;
    case 6:
      if ((text = (either ? orr_tree_edit_cut : orr_tree_edit_copy) (&edit, nodes, NULL)))
        {
          g_free (self->clipboard);
          self->clipboard = text;
        }
      break;
    case 7:
      orr_tree_edit_paste (&edit, self->clipboard ? self->clipboard : "", "/", roll (self, 3) ? place : NULL,
                           either ? model : NULL, NULL);
      break;
    default:
      plain[roll (self, G_N_ELEMENTS (plain))](&edit, nodes, NULL);
    }
}

static inline void
edit_machine (Monkey *self, const OrrNode *model)
{
  const OrrNode *state = pick_child (self, model, &orr_state_type);

  switch (roll (self, 3))
    {
    case 0:
      orr_edit_add_state (self->document, model);
      break;
    case 1:
      orr_edit_add_rule (self->document, model, state, "in", ORR_DIRECTION_INPUT);
      break;
    default:
      orr_edit_add_animation (self->document, model, NULL, ORR_DIRECTION_ANY);
    }
}

static inline void
edit_couplings (Monkey *self, const OrrNode *model)
{
  const OrrNode *other = pick (self, &orr_model_type);

  if (roll (self, 3) == 0)
    orr_edit_add_port (self->document, model, NULL, roll (self, 2));
  else
    orr_edit_couple (self->document, (OrrEnd){ model, "out", FALSE }, (OrrEnd){ other, "in", TRUE });
}

static inline void
edit_scene (Monkey *self, const OrrNode *model)
{
  if (roll (self, 4) == 0)
    {
      orr_edit_add_camera (self->document, (double[]){ 1, 0, 1 }, 30, 40, 5);
      return;
    }

  /* A drag, which starts again at each motion and may be cancelled. */
  orr_edit_begin (self->document, "Drag");
  for (int motion = 0; motion < 3; motion++)
    {
      OrrPose pose = { pick_vector (self, 20) };

      pose.rotation = orr_quat_from_degrees (pick_vector (self, 180));
      orr_document_rewind (self->document);
      orr_placement_set_world (self->document, model, pose);
    }
  (roll (self, 4) ? orr_document_commit : orr_document_cancel) (self->document);
}

/* One edit, which may be refused or have no effect. */
static inline void
monkey_edit (Monkey *self)
{
  static void (*const editors[]) (Monkey *,
                                  const OrrNode *) = { edit_structure, edit_structure, edit_structure,
                                                       edit_structure, set_at_random,  set_at_random,
                                                       edit_machine,   edit_couplings, edit_scene };
  const OrrNode *model = pick (self, &orr_model_type);
  g_auto (OrrTreeEdit) edit = { self->document };

  if (model)
    editors[roll (self, G_N_ELEMENTS (editors))](self, model);
  else
    orr_tree_edit_add_model (&edit, orr_document_get_root (self->document), ORR_SHAPE_BOX, (OrrVec){ 0 },
                             NULL);
}
