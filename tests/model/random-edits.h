#pragma once

#include "base/orr-text.h"
#include "diagram/orr-schematic-edit.h"
#include "model/orr-appearance.h"
#include "model/orr-component-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-references.h"
#include "model/orr-transition-edit.h"

#include "model/orr-coupling-edit.h"
#include "model/orr-kin.h"
#include "model/orr-machine-edit.h"
#include "model/orr-rule-label.h"
#include "project/orr-project-edit.h"
#include "scene/orr-arrange.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-follow.h"
#include "scene/orr-footing.h"
#include "tree-fixture.h"
#include "visual/orr-proposal.h"

/* Every edit that the engine has, made at random. */

typedef struct
{
  GRand *rand;
  OrrProject *project;
  OrrDocument *document;
  char *clipboard;
} Monkey;

static inline void
monkey_clear (Monkey *self)
{
  g_rand_free (self->rand);
  orr_project_free (self->project);
  g_free (self->clipboard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Monkey, monkey_clear)

/* The ATM example with what a hand might have added to its file, and for even seeds with its log. */
static inline Monkey
monkey_start (guint32 seed)
{
  static const char added[] =
      "<!-- by hand --><model name='ñ' id='word' xmlns:x='urn:x'><variable name='count'/><state name='s' label='{count}'/><binding/>"
      "<model name='in' x:a='1'><x:note/></model><!-- last --></model><cell-space name='grid' dimensions='3, 3, 2'/></orrery>";
  g_autofree char *source = orr_test_source_path ("data/examples/atm-log.orrery");
  g_autofree char *log = orr_test_source_path ("data/examples/atm/atm.log");
  g_autofree char *example = orr_text_load (source, NULL);
  g_autoptr (GString) text = g_string_new (example);
  g_autofree char *path = NULL;
  OrrProject *project;

  g_assert_cmpuint (g_string_replace (text, "</orrery>", added, 1), ==, 1);
  g_assert_cmpuint (g_string_replace (text, "atm/atm.log", seed % 2 == 0 ? log : "", 1), ==, 1);
  path = orr_test_write ("scene.orrery", text->str, -1);
  project = orr_test_open_path (path);
  return (Monkey){ g_rand_new_with_seed (ORR_TEST_SEED + seed), project, orr_project_get_document (project) };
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
      g_autoptr (GPtrArray) targets = orr_references_list (self->document, node, property);

      if (targets->len == 0)
        return;
      value.id = ((const OrrNode *) targets->pdata[roll (self, targets->len)])->id;
    }
  orr_edit_set (self->document, node, property->name, value, FALSE);
}

static inline void
edit_structure (Monkey *self, const OrrNode *model)
{
  static gboolean (*const plain[]) (OrrTreeEdit *, const GPtrArray *,
                                    GError **) = { orr_tree_edit_delete, orr_tree_edit_duplicate,
                                                   orr_tree_edit_group, orr_tree_edit_ungroup };
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (self->project);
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

static inline OrrSpot
pick_spot (Monkey *self)
{
  OrrVec vector = pick_vector (self, 300);

  return (OrrSpot){ vector.x, vector.y };
}

static inline void
edit_machine (Monkey *self, const OrrNode *model)
{
  g_autoptr (OrrProposal) proposal = orr_proposal_new_for_value (
      "in", ORR_DIRECTION_INPUT, (OrrValue){ .type = ORR_VALUE_NUMBER, .number = roll (self, 3) });
  g_autoptr (OrrAppearance) appearance = orr_appearance_new (pick (self, &orr_model_type));
  guint n_added;

  switch (roll (self, 7))
    {
    case 0:
      orr_edit_add_state (self->document, model);
      break;
    case 1:
      orr_edit_add_rule (self->document, model, NULL, "in", ORR_DIRECTION_INPUT);
      break;
    case 2:
      orr_edit_draw_state (self->document, model, pick_spot (self));
      break;
    case 3:
      orr_edit_arrange_machine (self->document, model);
      break;
    case 4:
      orr_edit_accept_proposal (self->document, model, proposal, &n_added);
      break;
    case 5:
      orr_edit_set_appearance (self->document, &(GPtrArray){ (gpointer *) &model, 1 }, appearance);
      break;
    default:
      orr_edit_add_animation (self->document, model, NULL, ORR_DIRECTION_ANY);
    }
}

static inline void
edit_rule (Monkey *self, const OrrNode *unused)
{
  static const char *const labels[] = { "", "in.card == 3", "1 < out.level < 5",
                                        "in.job: count < 2 / count += 1", "((" };
  const OrrNode *rule = pick (self, &orr_rule_type);
  const OrrNode *to = rule ? pick_child (self, rule->parent, &orr_state_type) : NULL;
  const OrrNode *from = to && roll (self, 3) ? pick_child (self, rule->parent, &orr_state_type) : NULL;

  switch (to ? roll (self, 6) : -1)
    {
    case 0:
      orr_edit_draw_rule (self->document, from, to);
      break;
    case 1:
      orr_edit_attach_rule (self->document, rule, from, to);
      break;
    case 2:
      orr_edit_change_precedence (self->document, rule, from ? 1 : -1);
      break;
    case 3:
      orr_edit_set_first_state (self->document, to);
      break;
    case 4:
      orr_edit_set_trigger (self->document, rule, "out", ORR_DIRECTION_OUTPUT, from ? "1" : NULL);
      break;
    case 5:
      orr_rule_label_set (self->document, rule, labels[roll (self, G_N_ELEMENTS (labels))]);
      break;
    default:
      break;
    }
}

static inline void
edit_cells (Monkey *self, const OrrNode *model)
{
  const OrrStage *stage = orr_project_get_stage (self->project);
  const OrrNode *space = pick (self, &orr_cell_space_type);
  const OrrActor *actor = space ? orr_stage_get_actor (stage, orr_stage_find_actor (stage, space)) : NULL;
  guint32 cell = actor && actor->cells ? (guint32) roll (self, actor->cells->grid.space->n_cells) : ORR_NONE;

  switch (cell != ORR_NONE ? roll (self, 6) : -1)
    {
    case 0:
    case 1:
      orr_edit_begin (self->document, "Move Cell");
      orr_cell_set_world (self->document, actor, cell, pick_vector (self, 20));
      orr_document_commit (self->document);
      break;
    case 2:
      orr_cells_put_back (self->document, actor, ORR_NONE);
      break;
    case 3:
      /* Alone, one step after another would merge into a single undo. */
      orr_document_begin (self->document, "Step", ORR_ORIGIN_USER);
      orr_cells_step_slice (self->document, actor, 1);
      orr_document_commit (self->document);
      break;
    case 4:
      orr_cells_align_to (self->document, actor,
                          orr_stage_get_actor (stage, orr_stage_find_actor (stage, model)),
                          (OrrCellAlignment) (ORR_CELLS_ON_LINE + roll (self, 3)));
      break;
    case 5:
      orr_cells_add_look (self->document, actor, (OrrValue){ .type = ORR_VALUE_NUMBER, .number = cell });
      break;
    default:
      break;
    }
}

static inline void
transform (Monkey *self, const OrrNode *model)
{
  g_autoptr (GPtrArray) nodes = pick_selection (self);
  g_autoptr (GPtrArray) models = orr_transform_list_movable (nodes);
  const OrrStage *stage = orr_project_get_stage (self->project);
  OrrVec vector = pick_vector (self, 2);
  guint axis = (guint) roll (self, 3);

  switch (models->len > 0 ? roll (self, 6) : -1)
    {
    case 0:
      orr_transform_move (self->document, models, vector);
      break;
    case 1:
      orr_transform_turn (self->document, models, vector, orr_quat_from_degrees (pick_vector (self, 180)));
      break;
    case 2:
      orr_transform_scale (self->document, models, orr_placement_get_world (model),
                           orr_vec_add (vector, (OrrVec){ 2.1, 2.1, 2.1 }));
      break;
    case 3:
      orr_arrange_align (self->document, stage, models, axis, (OrrAlignment) roll (self, 3));
      break;
    case 4:
      orr_arrange_distribute (self->document, stage, models, axis);
      break;
    case 5:
      orr_footing_drop (self->document, orr_project_get_frame (self->project), models);
      break;
    default:
      break;
    }
}

static inline void
edit_couplings (Monkey *self, const OrrNode *model)
{
  const OrrNode *other = pick (self, &orr_model_type);

  if (roll (self, 3) == 0)
    orr_edit_add_port (self->document, model, NULL, roll (self, 2));
  else if (roll (self, 4) == 0)
    {
      orr_edit_begin (self->document, "Move Box");
      orr_schematic_place (self->document, model, pick_spot (self));
      orr_document_commit (self->document);
    }
  else
    orr_edit_couple (self->document, (OrrEnd){ model, "out", FALSE }, (OrrEnd){ other, "in", TRUE });
}

static inline void
edit_behavior (Monkey *self, const OrrNode *model)
{
  static const char *const labels[] = { "after 2s / n += 1", "go!n", "go?x [x > 0]", "job? / out.done = 1" };
  static const OrrType *const types[] = { &orr_joint_type, &orr_controller_type, &orr_parameter_type,
                                          &orr_flow_type, &orr_key_type };
  const OrrNode *body = orr_component_get_body (self->document, model);
  const OrrNode *from = pick_child (self, body, &orr_state_type),
                *to = pick_child (self, body, &orr_state_type);
  g_auto (OrrTreeEdit) edit = { self->document };

  orr_edit_begin (self->document, "Behave");
  if (roll (self, 2))
    orr_tree_edit_label (&edit, orr_edit_draw_transition (self->document, body, from, to),
                         labels[roll (self, G_N_ELEMENTS (labels))], TRUE, NULL);
  else
    orr_edit_add_part (self->document, types[roll (self, G_N_ELEMENTS (types))], body);
  orr_document_commit (self->document);
}

static inline void
edit_components (Monkey *self, const OrrNode *model)
{
  const OrrNode *body = orr_component_get_body (self->document, model);
  const OrrNode *parameter = pick_child (self, body, &orr_parameter_type);
  g_auto (OrrTreeEdit) edit = { self->document };
  int choice = roll (self, 4);

  if (choice == 0)
    orr_tree_edit_replicate (&edit, model, "2", NULL, NULL);
  else if (!orr_component_is_definition (body))
    orr_tree_edit_define (&edit, model, NULL);
  else if (choice == 1)
    orr_tree_edit_detach (&edit, model, NULL);
  else if (choice == 2 && parameter)
    orr_edit_set_parameter (self->document, model, parameter, "2 + index");
  else
    orr_tree_edit_instantiate (&edit, body, pick (self, &orr_model_type), (OrrVec){ 0 }, NULL);
}

static inline void
edit_scene (Monkey *self, const OrrNode *model)
{
  if (roll (self, 4) == 0)
    {
      orr_follow_add_camera (self->document, (OrrCamera){ .heading = 30, .pitch = 40, .distance = 5 },
                             roll (self, 2) ? model : NULL);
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
  static void (*const editors[]) (Monkey *, const OrrNode *) = {
    edit_structure, edit_structure, edit_structure, edit_structure, set_at_random,
    set_at_random,  edit_structure, edit_machine,   edit_rule,      edit_couplings,
    edit_scene,     edit_cells,     transform,      edit_behavior,  edit_components
  };
  const OrrNode *model = pick (self, &orr_model_type);
  g_auto (OrrTreeEdit) edit = { self->document };

  if (model)
    editors[roll (self, G_N_ELEMENTS (editors))](self, model);
  else
    orr_tree_edit_add_model (&edit, orr_document_get_root (self->document), ORR_SHAPE_BOX, (OrrVec){ 0 },
                             NULL);
}
