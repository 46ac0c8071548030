#include "orr-inspector-page.h"

#include "model/orr-chart-types.h"
#include "model/orr-class-types.h"
#include "model/orr-collider-edit.h"
#include "model/orr-geo-types.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-table-types.h"
#include "orr-field-rows.h"
#include "orr-inspector-facts.h"
#include "orr-joint-sliders.h"
#include "orr-membership.h"
#include "orr-menus.h"
#include "orr-parameter-fields.h"
#include "orr-part-list.h"
#include "orr-pose-list.h"
#include "orr-property-editor.h"

#include <glib/gi18n.h>

/* A longer section starts folded. */
#define MAX_UNFOLDED_ROWS 9
#define UNSHOWN (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_UNLISTED | ORR_PROPERTY_DIAGRAM)

/* The properties under one heading. */
typedef struct
{
  const char *title; /* untranslated, or NULL */
  OrrSection *section;
  GPtrArray *editors;
} Group;

struct _OrrInspectorPage
{
  GtkBox parent_instance;
  OrrSession *session;
  const OrrType *type;
  OrrTargets *targets;
  GPtrArray *groups;              /* the first has no heading */
  GPtrArray *lists;               /* OrrPartList */
  OrrParameterFields *parameters; /* NULL for a type that holds none */
  GtkWidget *more_parts;          /* likewise for parts */
  OrrPoseList *poses;             /* NULL unless it is for models */
  OrrJointSliders *sliders;       /* NULL unless it is for models */
  guint n_prepared;               /* of the groups */
  OrrFieldRows *fields;
  OrrInspectorFacts *facts;
  OrrSection *readings; /* holds the facts of a model; NULL for other types */
};

G_DEFINE_FINAL_TYPE (OrrInspectorPage, orr_inspector_page, GTK_TYPE_BOX)

static const char *const other_rows = N_("More");

static void
group_free (gpointer data)
{
  g_ptr_array_unref (((Group *) data)->editors);
  g_free (data);
}

static Group *
find_group (OrrInspectorPage *self, const char *title)
{
  Group *group;

  for (guint i = 0; i < self->groups->len; i++)
    if (g_strcmp0 (((Group *) self->groups->pdata[i])->title, title) == 0)
      return self->groups->pdata[i];
  group = g_new (Group, 1);
  *group = (Group){ title, orr_section_new (title ? _(title) : NULL), g_ptr_array_new () };
  g_ptr_array_add (self->groups, group);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (group->section));
  return group;
}

/* The rows of a model come in four rounds: its name, look and Cell-DEVS, its sections, and after its parts
 * those for a run and the rest. */
static guint
find_round (OrrInspectorPage *self, const OrrProperty *property)
{
  if (!orr_type_is_model (self->type) || (property->flags & ORR_PROPERTY_LOOK) ||
      g_str_equal (property->name, "name") || g_strcmp0 (property->section, "Cell-DEVS") == 0)
    return 0;
  if (orr_property_is_of_collider (property))
    return 1;
  return !property->section ? 3 : property->flags & ORR_PROPERTY_BEHAVIOR ? 2 : 1;
}

/* Such a section is open only for a node that has a value there. */
static gboolean
is_seldom_needed (const Group *group)
{
  return group->title &&
         orr_property_editor_get_property (group->editors->pdata[0])->flags & ORR_PROPERTY_BEHAVIOR;
}

static void
fold_unneeded (OrrInspectorPage *self)
{
  const OrrNode *node = orr_targets_get_leader (self->targets);

  for (guint i = 1; i < self->groups->len; i++)
    {
      const Group *group = self->groups->pdata[i];
      gboolean any = FALSE;

      for (guint row = 0; is_seldom_needed (group) && row < group->editors->len; row++)
        {
          const OrrProperty *property = orr_property_editor_get_property (group->editors->pdata[row]);

          any |= !orr_datum_equal (property, *orr_node_get (node, property->name), property->initial);
        }
      if (is_seldom_needed (group))
        orr_section_set_folded (group->section, !any);
    }
}

static void
add_editors (OrrInspectorPage *self, guint round)
{
  for (const OrrProperty *property = self->type->properties;
       property < self->type->properties + self->type->n_properties; property++)
    if (!(property->flags & UNSHOWN) && find_round (self, property) == round)
      {
        Group *group = find_group (self, round == 3 ? other_rows : property->section);
        GtkWidget *editor = orr_property_editor_new (self->session, self->targets, property);

        g_ptr_array_add (group->editors, editor);
        orr_section_append (group->section, editor);
        orr_section_set_folded (group->section, group->title && (group->editors->len > MAX_UNFOLDED_ROWS ||
                                                                 is_seldom_needed (group)));
      }
}

static void
add_list (OrrInspectorPage *self, OrrPartList *list)
{
  g_ptr_array_add (self->lists, list);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (list));
}

/* It shows only while its action can be taken. */
static void
add_button (OrrInspectorPage *self, const char *label, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, "css-classes",
                                    (const char *[]){ "text-button", "map-columns", NULL }, NULL);

  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (GTK_BOX (self), button);
}

/* Models are in the tree, and the rest have a place of their own in the inspector. */
static gboolean
has_list (const OrrType *type)
{
  return !orr_type_is_model (type) && type != &orr_parameter_type && type != &orr_override_type &&
         type != &orr_log_type && type != &orr_playback_type && type != &orr_simulation_type &&
         type != &orr_camera_type && type != &orr_georeference_type && type != &orr_attribute_type &&
         type != &orr_table_type && type != &orr_cell_values_type && type != &orr_cell_color_type;
}

static void
prepare_parts_menu (GtkMenuButton *button, gpointer page)
{
  g_autoptr (GMenu) menu = orr_menus_build (
      ORR_INSPECTOR_PAGE (page)->type == &orr_scene_type ? "add/9" : "add/4 add/5 add/6 add/8 add/9");

  if (!gtk_menu_button_get_popover (button))
    gtk_menu_button_set_popover (
        button, gtk_popover_menu_new_from_model_full (G_MENU_MODEL (menu), GTK_POPOVER_MENU_NESTED));
}

static void
add_parts_button (OrrInspectorPage *self)
{
  self->more_parts = g_object_new (GTK_TYPE_MENU_BUTTON, "label",
                                   _("Add a Part"), "has-frame", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (self->more_parts, "more-parts");
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->more_parts), prepare_parts_menu, self, NULL);
  gtk_box_append (GTK_BOX (self), self->more_parts);
}

static void
add_lists (OrrInspectorPage *self, GActionGroup *actions)
{
  const GPtrArray *registry = orr_document_get_registry (orr_session_get_document (self->session));
  g_autoptr (GPtrArray) types = g_ptr_array_new ();

  for (guint i = 0; i < registry->len; i++)
    if (orr_type_can_hold (self->type, registry->pdata[i]) && has_list (registry->pdata[i]) &&
        (self->type != &orr_scene_type || registry->pdata[i] != &orr_coupling_type))
      g_ptr_array_add (types, registry->pdata[i]);
  g_ptr_array_sort (types, orr_part_list_compare_types);
  for (guint i = 0; i < types->len; i++)
    add_list (self, orr_part_list_new (self->session, actions, types->pdata[i], NULL));
  if (self->type == &orr_state_type)
    {
      add_list (self, orr_part_list_new (self->session, actions, &orr_transition_type,
                                         _("Transitions from Here")));
      add_list (self, orr_part_list_new (self->session, actions, &orr_flow_type, NULL));
      add_list (self, orr_part_list_new (self->session, actions, &orr_rule_type, _("Rules That Lead Here")));
    }
  if (self->type == &orr_channel_type)
    add_list (self,
              orr_part_list_new (self->session, NULL, &orr_transition_type, _("Senders and Receivers")));
  if (self->type == &orr_class_type)
    add_button (self, _("Add an Object"), "win.add-object");
  else if (types->len > 0 && self->type != &orr_object_type && self->type != &orr_chart_type)
    add_parts_button (self);
}

/* NULL when there are several. */
static const OrrNode *
get_single (OrrInspectorPage *self)
{
  return orr_targets_count (self->targets) == 1 ? orr_targets_get_leader (self->targets) : NULL;
}

static void
update_editors (OrrInspectorPage *self)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      Group *group = self->groups->pdata[i];
      gboolean any = FALSE;

      for (guint row = 0; row < group->editors->len; row++)
        any |= orr_property_editor_update (group->editors->pdata[row]);
      gtk_widget_set_visible (GTK_WIDGET (group->section), any);
    }
}

static void
update_lists (OrrInspectorPage *self)
{
  const OrrNode *node = get_single (self);

  if (self->parameters)
    orr_parameter_fields_show (self->parameters, node);
  if (self->poses)
    orr_pose_list_show (self->poses, node);
  if (self->sliders)
    orr_joint_sliders_show (self->sliders, node);
  if (self->more_parts)
    gtk_widget_set_visible (self->more_parts,
                            node && !orr_membership_is_read_only (orr_membership_of (self->session)) &&
                                orr_component_get_body (orr_session_get_document (self->session), node) ==
                                    node);
  for (guint i = 0; i < self->lists->len; i++)
    if (!node)
      gtk_widget_set_visible (self->lists->pdata[i], FALSE);
    else if (node->type == &orr_state_type)
      orr_part_list_show (self->lists->pdata[i], node->parent, node->id);
    else
      orr_part_list_show (self->lists->pdata[i], node, 0);
}

static void
update_facts (OrrInspectorPage *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrNode *node = get_single (self);
  g_autofree char *firings = node ? orr_describe_firings (project, node) : NULL;
  guint count;

  if (firings)
    orr_inspector_facts_add (self->facts, _("Fires"), firings, _("How often it fires in the whole run"));
  else if (node && node->type == &orr_log_type)
    orr_inspector_facts_add_log (self->facts, project);
  else if (node && self->readings)
    orr_inspector_facts_add_readings (self->facts, project,
                                      orr_stage_find_actor (orr_project_get_stage (project), node), ORR_NONE);
  count = orr_inspector_facts_finish (self->facts);
  if (self->readings)
    gtk_widget_set_visible (GTK_WIDGET (self->readings), count > 0);
}

/* A model may collide without a tick of its own, so the heading says by whose. */
static void
update_collisions (OrrInspectorPage *self)
{
  const char *title = orr_model_type.properties[orr_type_find (&orr_model_type, "collider")].section;
  const OrrNode *node = get_single (self);
  g_autofree char *note =
      node ? orr_collider_describe (orr_session_get_document (self->session), node) : NULL;

  orr_section_set_note (find_group (self, title)->section, note ? note : "");
}

static void
show_all (OrrInspectorPage *self)
{
  if (self->type == &orr_model_type)
    update_collisions (self);
  update_editors (self);
  orr_field_rows_update (self->fields);
  update_lists (self);
  update_facts (self);
}

void
orr_inspector_page_update (OrrInspectorPage *self, OrrChanged what)
{
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_STATES))
    {
      orr_targets_refresh (self->targets);
      show_all (self);
    }
  else if ((what & ORR_CHANGED_PLAYHEAD) && self->readings && !orr_section_is_folded (self->readings))
    update_facts (self);
}

gboolean
orr_inspector_page_prepare (OrrInspectorPage *self)
{
  const Group *group = self->n_prepared < self->groups->len ? self->groups->pdata[self->n_prepared++] : NULL;

  for (guint i = 0; group && i < group->editors->len; i++)
    if (!orr_property_editor_get_property (group->editors->pdata[i])->when)
      orr_property_editor_prepare (group->editors->pdata[i]);
  return group != NULL;
}

static void
finish_editors (OrrInspectorPage *self)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      const Group *group = self->groups->pdata[i];

      for (guint row = 0; row < group->editors->len; row++)
        orr_property_editor_finish (group->editors->pdata[row]);
    }
}

void
orr_inspector_page_set_nodes (OrrInspectorPage *self, const OrrNode *const *nodes, guint count)
{
  guint64 before = orr_targets_hash (self->targets);

  orr_targets_set_nodes (self->targets, orr_session_get_document (self->session), nodes, count);
  if (orr_targets_hash (self->targets) != before)
    finish_editors (self);
  orr_field_rows_set_nodes (self->fields, nodes, count);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count > 0 && orr_targets_hash (self->targets) != before)
    fold_unneeded (self);
  if (count > 0)
    show_all (self);
}

static const OrrNode *
add_setting (gpointer data)
{
  OrrInspectorPage *self = data;
  OrrDocument *document = orr_session_get_document (self->session);

  return orr_edit_add_part (document, self->type, orr_document_get_root (document));
}

void
orr_inspector_page_show_setting (OrrInspectorPage *self)
{
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *node = orr_node_find_child (orr_document_get_root (document), self->type);

  orr_targets_set_nodes (self->targets, document, &node, node != NULL);
  orr_targets_set_placeholder (self->targets, self->type, add_setting, self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  show_all (self);
}

void
orr_inspector_page_set_title (OrrInspectorPage *self, const char *title)
{
  orr_section_set_title (find_group (self, NULL)->section, title);
}

GtkWidget *
orr_inspector_page_reveal (OrrInspectorPage *self, const char *property)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      Group *group = self->groups->pdata[i];

      for (guint row = 0; row < group->editors->len; row++)
        if (g_str_equal (orr_property_editor_get_property (group->editors->pdata[row])->name, property) &&
            gtk_widget_get_visible (group->editors->pdata[row]))
          {
            orr_section_set_folded (group->section, FALSE);
            return group->editors->pdata[row];
          }
    }
  return orr_field_rows_reveal (self->fields, property);
}

static void
add_facts (OrrInspectorPage *self)
{
  self->facts = orr_inspector_facts_new ();
  if (!orr_type_is_model (self->type))
    {
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->facts));
      return;
    }
  self->readings = orr_section_new (_("At the Playhead"));
  orr_section_append (self->readings, GTK_WIDGET (self->facts));
  g_signal_connect_swapped (self->readings, "unfolded", G_CALLBACK (update_facts), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->readings));
}

OrrInspectorPage *
orr_inspector_page_new (OrrSession *session, GActionGroup *actions, const OrrType *type)
{
  OrrInspectorPage *self =
      g_object_new (ORR_TYPE_INSPECTOR_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);

  self->session = g_object_ref (session);
  self->type = type;
  find_group (self, NULL);
  add_editors (self, 0);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->fields = orr_field_rows_new (session)));
  if (orr_type_can_hold (type, &orr_attribute_type))
    add_list (self, orr_part_list_new (session, actions, &orr_attribute_type, NULL));
  if (orr_type_can_hold (type, &orr_parameter_type))
    gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->parameters = orr_parameter_fields_new (session)));
  if (type == &orr_model_type)
    {
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->poses = orr_pose_list_new (session)));
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->sliders = orr_joint_sliders_new (session)));
      add_button (self, _("Open the Definition"), "win.open-definition");
      add_button (self, _("Update from the Library"), "win.update-definition");
    }
  add_editors (self, 1);
  add_lists (self, actions);
  add_facts (self);
  if (type == &orr_log_type || type == &orr_table_type)
    add_button (self, _("Map Columns…"), "win.map-columns");
  add_editors (self, 2);
  add_editors (self, 3);
  if (!orr_type_is_model (self->type) && type != &orr_log_type &&
      !orr_type_can_hold (type, &orr_model_type) && type != &orr_playback_type &&
      type != &orr_simulation_type && type != &orr_object_type && type->help)
    gtk_box_append (GTK_BOX (self), orr_make_hint (_(type->help)));
  return self;
}

static void
orr_inspector_page_finalize (GObject *object)
{
  OrrInspectorPage *self = ORR_INSPECTOR_PAGE (object);

  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->lists);
  orr_targets_free (self->targets);
  g_object_unref (self->session);
  G_OBJECT_CLASS (orr_inspector_page_parent_class)->finalize (object);
}

static void
orr_inspector_page_class_init (OrrInspectorPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_inspector_page_finalize;
}

static void
orr_inspector_page_init (OrrInspectorPage *self)
{
  self->targets = orr_targets_new ();
  self->groups = g_ptr_array_new_with_free_func (group_free);
  self->lists = g_ptr_array_new ();
}
