#include "model/orr-assign-parameter.h"
#include "model/orr-edit.h"
#include "orr-window-private.h"
#include "project/orr-collision-view.h"

#include <glib/gi18n.h>

/* Find Collisions: its commands, and showing one. */

static void
select_pair (OrrWindow *self, const guint32 actors[2])
{
  const OrrStage *stage = orr_project_get_stage (orr_window_get_project (self));
  const OrrActor *first = orr_stage_get_actor (stage, actors[0]),
                 *second = orr_stage_get_actor (stage, actors[1]);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  OrrId key = first->key;

  if (second->node != first->node)
    g_ptr_array_add (nodes, (gpointer) second->node);
  g_ptr_array_add (nodes, (gpointer) first->node);
  orr_session_select_all (self->session, nodes);
  orr_session_choose_entity (self->session, key);
}

/* At the playhead. */
static void
show_pair (OrrWindow *self, const guint32 actors[2])
{
  OrrViewport *viewport = orr_scene_view_get_viewport (self->scene);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->scene)))
    orr_window_show_editor (self, "scene");
  if (viewport)
    orr_viewport_set_camera (viewport,
                             orr_collision_aim_camera (orr_project_get_frame (orr_window_get_project (self)),
                                                       actors, orr_viewport_get_camera (viewport)));
  select_pair (self, actors);
}

static void
on_chosen (OrrWindow *self, const OrrCollision *collision)
{
  guint32 actors[2];

  orr_session_seek (self->session, collision->shown);
  if (orr_collision_find_actors (collision, orr_project_get_stage (orr_window_get_project (self)), actors))
    show_pair (self, actors);
  else
    orr_session_notify (self->session, "%s", _("One of those models is no longer there"));
}

void
orr_window_show_contact (OrrWindow *self, const GArray *culprits)
{
  const OrrStage *stage = orr_project_get_stage (orr_window_get_project (self));
  guint32 actors[2];

  for (guint i = 0; i < 2; i++)
    if (i >= culprits->len ||
        (actors[i] = stage->model_actors[g_array_index (culprits, OrrCulprit, i).entity]) == ORR_NONE)
      return;
  show_pair (self, actors);
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (!orr_window_get_free_document (self))
    return;
  gtk_stack_set_visible_child_name (self->bottom, "timeline");
  if (orr_action_is (action, "find-further"))
    orr_finder_look_further (self->finder);
  else
    orr_finder_start (self->finder);
}

static void
collide_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OrrDocument *document = orr_window_get_free_document (self);

  if (!document)
    return;
  if (orr_collisions_tick_all (document))
    orr_window_offer_undo (self, "%s", _("All models now collide"));
  find (action, parameter, self);
}

static gboolean
stops_at_contact (const OrrDocument *document)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);

  return settings && orr_node_get (settings, "stop-at-contact")->integer;
}

static void
set_stopping (GSimpleAction *action, GVariant *state, gpointer self)
{
  OrrDocument *document = orr_window_get_free_document (self);

  if (!document)
    return;
  orr_edit_begin (document, _("Change %s"), _("Stop at contact"));
  orr_document_set (document, orr_assign_provide_simulation (document), "stop-at-contact",
                    (OrrDatum){ .integer = g_variant_get_boolean (state) });
  orr_document_commit (document);
}

static void
find_through (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_action_group_change_action_state (self, "stop-at-contact", g_variant_new_boolean (FALSE));
  orr_window_offer_undo (self, "%s", _("The run no longer stops at contact"));
  find (action, parameter, self);
}

static void
step (GSimpleAction *action, GVariant *direction, gpointer data)
{
  OrrWindow *self = data;

  if (!orr_finder_step (self->finder, g_variant_get_int32 (direction)))
    orr_session_notify (self->session, "%s",
                        g_variant_get_int32 (direction) > 0 ? _("No later collision was found")
                                                            : _("No earlier collision was found"));
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_finder_cancel (ORR_WINDOW (self)->finder);
}

static void
clear (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_finder_clear (ORR_WINDOW (self)->finder);
}

static void
update_actions (OrrWindow *self)
{
  const OrrCollisions *results = orr_finder_get_results (self->finder);
  gboolean is_busy = orr_finder_get_activity (self->finder) != NULL;

  orr_window_enable (self, "find-collisions find-through collide-all stop-at-contact",
                     orr_window_get_project (self) != NULL);
  orr_window_enable (self, "find-further", orr_finder_can_look_further (self->finder));
  orr_window_enable (self, "step-collision", results && results->found->len > 0);
  orr_window_enable (self, "cancel-finding", is_busy);
  orr_window_enable (self, "clear-collisions", is_busy || results);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_RUN)))
    return;
  update_actions (self);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "stop-at-contact")),
      g_variant_new_boolean (stops_at_contact (orr_session_get_document (self->session))));
}

void
orr_window_init_collisions (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "find-collisions", find },      { "find-further", find },
    { "collide-all", collide_all },   { "step-collision", step, "i" },
    { "cancel-finding", cancel },     { "clear-collisions", clear },
    { "find-through", find_through }, { "stop-at-contact", NULL, NULL, "false", set_stopping },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "run/3", "win.stop-at-contact", N_("Stop at First Contact") },
    { "run/3", "win.find-collisions", N_("Find Collisions"), "F8", TRUE },
    { "run/3", "win.step-collision(1)", N_("Next Collision"), "period" },
    { "run/3", "win.step-collision(-1)", N_("Previous Collision"), "comma" },
    { N_("run/3/More on Collisions"), "win.find-further", N_("Look Further for Collisions") },
    { N_("run/3/More on Collisions"), "win.cancel-finding", N_("Stop Finding Collisions") },
    { N_("run/3/More on Collisions"), "win.clear-collisions", N_("Close the List of Collisions") },
    { N_("run/3/More on Collisions"), "win.collide-all", N_("Make All Models Collide") },
  };
  /* clang-format on */

  self->finder = orr_finder_new (self->session);
  orr_timeline_set_finder (self->timeline, self->finder);
  orr_collision_list_set_finder (self->collisions, self->finder);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->finder, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (self->finder, "chosen", G_CALLBACK (on_chosen), self);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  update_actions (self);
}
