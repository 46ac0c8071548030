#include "orr-part-list.h"

#include "orr-charting.h"

#include "model/orr-class-types.h"
#include "model/orr-describe.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-edit.h"
#include "orr-inspector-facts.h"
#include "orr-ui.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

#define MAX_ROWS 16

/* Models come last among children, unless a file was edited by hand. Past this many, no part is looked for.
 */
#define MAX_MODELS_PASSED 256

/* For which models a list is shown while it is empty. */
typedef enum
{
  USUAL_NEVER,
  USUAL_IN_LOGS = 1 << 0,
  USUAL_IN_RUNS = 1 << 1,
  USUAL_ALWAYS = USUAL_IN_LOGS | USUAL_IN_RUNS
} Usual;

/* The words for the types, in the order of their lists. Others follow under their own labels. */
/* clang-format off */
static const struct
{
  const char *type, *title, *add;
  Usual usual;
  struct { const char *icon, *tooltip, *action; } other; /* a second button */
} kinds[] = {
  { "attribute", N_("Attributes"), N_("Add an Attribute") },
  { "field", N_("Fields"), N_("Add a Field") },
  { "object", N_("Objects"), N_("Add an Object") },
  { "cell-rules", N_("Cell Rules"), N_("Add Cell Rules") },
  { "cell-macro", N_("Macros"), N_("Add a Macro") },
  { "cell-zone", N_("Zones"), N_("Add a Zone") },
  { "cell-variable", N_("Cell Variables"), N_("Add a Cell Variable") },
  { "cell-link", N_("Cell Links"), N_("Add a Cell Link") },
  { "value-look", N_("Value Looks"), N_("Add a Value Look"), USUAL_ALWAYS,
    { "orr-cells-symbolic", N_("Add a Look for Each Value"), "win.propose-value-looks" } },
  { "state", N_("States"), N_("Add a State"), USUAL_ALWAYS },
  { "transition", N_("Transitions"), N_("Add a Transition"), USUAL_IN_RUNS },
  { "rule", N_("Rules"), N_("Add a Rule"), USUAL_IN_LOGS },
  { "animation", N_("Animations"), N_("Add an Animation"), USUAL_IN_LOGS },
  { "variable", N_("Variables"), N_("Add a Variable"), USUAL_ALWAYS },
  { "flow", N_("Flows"), N_("Add a Flow") },
  { "binding", N_("Bindings"), N_("Add a Binding"), USUAL_IN_LOGS },
  { "joint", N_("Joints"), N_("Add a Joint"), USUAL_IN_RUNS },
  { "controller", N_("Controllers"), N_("Add a Controller") },
  { "point", N_("Points"), N_("Add a Point") },
  { "port", N_("Ports"), N_("Add an Input Port"), USUAL_NEVER,
    { "orr-rule-symbolic", N_("Add an Output Port"), "win.add-output" } },
  { "channel", N_("Channels"), N_("Add a Channel") },
  { "key", N_("Keys"), N_("Add a Key") },
  { "event", N_("Input Events"), N_("Add an Input Event") },
  { "about", N_("Library Entry") },
  { "cpp-class", N_("CD++ Class") },
  { "coupling", N_("Couplings"), N_("Add a Coupling") },
  { "requirement", N_("Requirements"), N_("Add a Requirement") },
  { "result", N_("Results"), N_("Add a Result") },
  { "experiment", N_("Experiments"), N_("Add an Experiment") },
  { "vary", N_("Varied Parameters"), N_("Vary a Parameter") },
  { "property", N_("Properties to Prove"), N_("Add a Property") },
  { "watch", N_("Watches"), N_("Add a Watch") },
  { "breakpoint", N_("Breakpoints"), N_("Add a Breakpoint") },
  { "chart", N_("Charts") },
  { "series", N_("Series") },
  { "class", N_("Classes"), N_("Add a Class") },
  { "mapping", N_("Mappings"), N_("Add a Mapping") },
  { "cell", N_("Moved Cells"), NULL, USUAL_NEVER,
    { "edit-undo-symbolic", N_("Put All Cells Back"), "win.put-cells-back" } },
};
/* clang-format on */

typedef struct
{
  OrrId id;
  GtkWidget *row, *swatch, *title, *detail, *count;
} Entry;

struct _OrrPartList
{
  AdwBin parent_instance;
  OrrSession *session;
  const OrrType *type;
  OrrSection *section;
  GtkWidget *list, *pager, *range, *later;
  guint count;
  OrrId holder, target;
  guint first; /* the number of the part in the top row */
  gboolean can_add;
  Entry entries[MAX_ROWS]; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (OrrPartList, orr_part_list, ADW_TYPE_BIN)

static guint
find_kind (const OrrType *type)
{
  guint kind = 0;

  while (kind < G_N_ELEMENTS (kinds) && !g_str_equal (kinds[kind].type, type->name))
    kind++;
  return kind;
}

int
orr_part_list_compare_types (gconstpointer a, gconstpointer b)
{
  return (int) find_kind (*(const OrrType *const *) a) - (int) find_kind (*(const OrrType *const *) b);
}

static void
on_activated (OrrPartList *self, GtkListBoxRow *row)
{
  orr_session_select (self->session,
                      orr_document_lookup (orr_session_get_document (self->session),
                                           self->entries[gtk_list_box_row_get_index (row)].id),
                      ORR_NONE);
}

static void
make_entry (OrrPartList *self, Entry *entry)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                "valign", GTK_ALIGN_CENTER, NULL);

  if (orr_type_find (self->type, "shape") >= 0)
    gtk_box_append (box, entry->swatch = orr_swatch_new (14));
  gtk_box_append (box, GTK_WIDGET (lines));
  gtk_box_append (lines, entry->title = orr_make_label ("", NULL));
  gtk_box_append (lines, entry->detail = orr_make_label ("", "subtitle"));
  gtk_box_append (box, entry->count = gtk_label_new (""));
  orr_set_tooltip (entry->count, _("How often it fires in the whole run"));
  gtk_widget_set_css_classes (entry->count, (const char *[]){ "dim-label", "numeric", "caption", NULL });
  gtk_list_box_append (GTK_LIST_BOX (self->list),
                       entry->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL));
}

static OrrColor
find_swatch (OrrProject *project, const OrrNode *node)
{
  const OrrStage *stage = orr_project_get_stage (project);
  guint32 index = orr_stage_find_actor (stage, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (stage, index) : NULL;
  const OrrLook *look = actor ? orr_actor_find_look (actor, node->id) : NULL;

  return look ? orr_stage_get_swatch (stage, actor, look) : (OrrColor) orr_node_get (node, "color")->integer;
}

static void
show_text (GtkWidget *label, const char *text)
{
  orr_update_label (label, text ? text : "");
  gtk_widget_set_visible (label, text && *text);
}

static void
show_entry (OrrPartList *self, Entry *entry, const OrrNode *node)
{
  OrrProject *project = orr_session_get_project (self->session);
  g_autofree char *words = orr_describe_title (orr_project_get_document (project), node);
  g_autofree char *title =
      node->parent->id == self->holder
          ? g_strdup (words)
          : g_strdup_printf (_("%s: %s"), orr_node_get (node->parent, "name")->text, words);
  g_autofree char *detail = orr_describe_detail (orr_project_get_document (project), node);
  g_autofree char *count = orr_describe_firings (project, node);

  if (!entry->row)
    make_entry (self, entry);
  entry->id = node->id;
  orr_charting_offer (entry->row, &(OrrCargo){ node->id, ORR_NONE, -1 });
  orr_update_label (entry->title, title);
  show_text (entry->detail, detail);
  show_text (entry->count, count);
  if (entry->swatch)
    orr_swatch_set_color (entry->swatch, find_swatch (project, node));
}

/* The reference by which a part is listed under a state. */
static const char *
name_tie (const OrrType *type)
{
  return type == &orr_rule_type ? "to" : type == &orr_transition_type ? "from" : "state";
}

static gboolean
is_usual (OrrPartList *self, const OrrNode *holder)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  guint kind = find_kind (self->type);

  if (holder->type == &orr_class_type || holder->type == &orr_object_type)
    return self->type == &orr_field_type;
  if (!holder->parent || orr_component_get_body (edit.document, holder) != holder)
    return FALSE;
  if (self->type == &orr_flow_type && self->target)
    return orr_tree_edit_draws_transitions (&edit, holder);
  if (self->type == &orr_point_type)
    return orr_node_find_child (holder, &orr_controller_type) != NULL;
  if (self->type == &orr_controller_type)
    return orr_node_find_child (holder, &orr_joint_type) != NULL;
  return kind >= G_N_ELEMENTS (kinds) ||
         kinds[kind].usual &
             (orr_tree_edit_draws_transitions (&edit, holder) ? USUAL_IN_RUNS : USUAL_IN_LOGS);
}

static guint
fill_page_with_users (OrrPartList *self, const OrrNode *channel)
{
  g_autoptr (GPtrArray) users =
      orr_index_list_referrers (orr_session_get_document (self->session), channel->id);

  if (!users)
    return 0;
  g_ptr_array_sort (users, orr_node_compare_pointers);
  for (guint i = self->first; i < MIN (users->len, self->first + MAX_ROWS); i++)
    show_entry (self, &self->entries[i - self->first], users->pdata[i]);
  return users->len;
}

/* Returns how many parts there are in all. */
static guint
fill_page (OrrPartList *self, const OrrNode *holder)
{
  guint count = 0;

  if (holder->type == &orr_channel_type)
    return fill_page_with_users (self, holder);

  for (guint i = 0, n_models = 0; i < orr_node_count_children (holder) && n_models < MAX_MODELS_PASSED; i++)
    {
      const OrrNode *child = orr_node_get_child (holder, i);

      n_models += orr_node_is_model (child);
      if (child->type != self->type ||
          (self->target && orr_node_get (child, name_tie (self->type))->id != self->target))
        continue;
      if (count >= self->first && count < self->first + MAX_ROWS)
        show_entry (self, &self->entries[count - self->first], child);
      count++;
    }
  return count;
}

static void
show_pager (OrrPartList *self, guint count)
{
  g_autofree char *range =
      g_strdup_printf (_("%'u to %'u"), self->first + 1, MIN (self->first + MAX_ROWS, count));

  gtk_widget_set_visible (self->pager, count > MAX_ROWS);
  if (count > MAX_ROWS)
    orr_update_label (self->range, range);
  self->count = count;
}

/* The pages go round, so that neither button is ever disabled under the focus. */
static void
turn_page (OrrPartList *self, GtkWidget *button)
{
  const OrrNode *holder = orr_document_lookup (orr_session_get_document (self->session), self->holder);
  guint n_pages = MAX (1, (self->count + MAX_ROWS - 1) / MAX_ROWS);

  self->first = (self->first / MAX_ROWS + (button == self->later ? 1 : n_pages - 1)) % n_pages * MAX_ROWS;
  if (holder)
    orr_part_list_show (self, holder, self->target);
}

static GtkWidget *
add_pager_button (OrrPartList *self, const char *icon, const char *tooltip)
{
  GtkWidget *button = orr_make_icon_button (icon, tooltip);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (turn_page), self);
  gtk_box_append (GTK_BOX (self->pager), button);
  return button;
}

void
orr_part_list_show (OrrPartList *self, const OrrNode *holder, OrrId target)
{
  guint count;

  if (holder->id != self->holder || target != self->target)
    self->first = 0;
  self->holder = holder->id;
  self->target = target;
  count = fill_page (self, holder);
  if (self->first > 0 && count <= self->first)
    {
      self->first = (MAX (count, 1) - 1) / MAX_ROWS * MAX_ROWS;
      fill_page (self, holder);
    }
  for (guint i = 0; i < MAX_ROWS && self->entries[i].row; i++)
    gtk_widget_set_visible (self->entries[i].row, self->first + i < count);
  show_pager (self, count);
  orr_section_set_note (self->section, count > 0 ? orr_number_format (count).text : _("none"));
  orr_set_style (self->section, "empty", count == 0);
  gtk_widget_set_visible (self->list, count > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0 || (self->can_add && is_usual (self, holder)));
}

OrrPartList *
orr_part_list_new (OrrSession *session, GActionGroup *actions, const OrrType *type, const char *title)
{
  OrrPartList *self = g_object_new (ORR_TYPE_PART_LIST, NULL);
  guint kind = find_kind (type);
  gboolean known = kind < G_N_ELEMENTS (kinds);
  g_autofree char *action = g_strconcat ("win.add-", type->name, NULL);
  const GVariantType *parameter = NULL;

  self->session = session;
  self->type = type;
  self->section = orr_section_new (title ? title : known ? _(kinds[kind].title) : _(type->label));
  self->can_add =
      actions &&
      g_action_group_query_action (actions, action + strlen ("win."), NULL, &parameter, NULL, NULL, NULL) &&
      !parameter;
  if (known && kinds[kind].other.action)
    orr_section_add_button (self->section, kinds[kind].other.icon,
                            _(kinds[kind].other.tooltip), kinds[kind].other.action);
  if (self->can_add)
    orr_section_add_button (self->section, "list-add-symbolic",
                            known ? _(kinds[kind].add) : _("Add One"), action);
  orr_set_tooltip (gtk_widget_get_first_child (GTK_WIDGET (self->section)), _(type->help));
  orr_section_append (self->section, self->pager);
  orr_section_append (self->section, self->list);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section));
  return self;
}

static void
orr_part_list_class_init (OrrPartListClass *klass)
{
}

static void
orr_part_list_init (OrrPartList *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->pager = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->range = orr_make_label ("", "subtitle");
  gtk_widget_set_hexpand (self->range, TRUE);
  gtk_box_append (GTK_BOX (self->pager), self->range);
  add_pager_button (self, "go-previous-symbolic", _("Previous Page"));
  self->later = add_pager_button (self, "go-next-symbolic", _("Next Page"));
  gtk_widget_add_css_class (self->list, "parts");
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_activated), self);
}
