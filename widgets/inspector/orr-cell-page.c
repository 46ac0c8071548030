#include "orr-cell-page.h"

#include "orr-firing-view.h"
#include "orr-history-view.h"
#include "orr-inspector-facts.h"
#include "orr-property-editor.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-cell-search.h"

#include <glib/gi18n.h>

struct _OrrCellPage
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrTargets *moved;
  OrrSection *section;
  GtkWidget *name;
  OrrInspectorFacts *facts;
  OrrHistoryView *history;
  OrrFiringView *firing;
  OrrPropertyEditor *offset;
};

G_DEFINE_FINAL_TYPE (OrrCellPage, orr_cell_page, GTK_TYPE_BOX)

static const OrrActor *
get_actor (OrrCellPage *self)
{
  return orr_stage_get_actor (orr_project_get_stage (orr_session_get_project (self->session)),
                              orr_session_get_selected_actor (self->session));
}

static const OrrNode *
make_moved (gpointer data)
{
  OrrCellPage *self = data;
  guint32 cell = orr_session_get_selected_cell (self->session);

  return orr_cell_ensure_moved (orr_session_get_document (self->session), get_actor (self), cell);
}

static void
on_name_entered (OrrCellPage *self)
{
  const OrrActor *actor = orr_session_get_selected_cell (self->session) != ORR_NONE ? get_actor (self) : NULL;
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->name));
  guint32 cell = actor ? orr_cell_find_named (actor->cells->grid.space, text) : ORR_NONE;

  if (cell == ORR_NONE)
    orr_session_notify (self->session, _("This space has no cell “%s”"), text);
  else if (!orr_grid_shows (&actor->cells->grid, cell))
    orr_session_notify (self->session, _("The cell “%s” is outside the slice"), text);
  else
    orr_session_select (self->session, actor->node, cell);
  orr_session_flush (self->session);
  gtk_editable_select_region (GTK_EDITABLE (self->name), 0, -1);
}

static GtkWidget *
make_name_row (OrrCellPage *self)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->name = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 1, "max-width-chars", 1,
                             "tooltip-text", _("Type another cell’s coordinates, and press Enter"), NULL);
  orr_set_accessible_name (self->name, _("Go to a cell"));
  g_signal_connect_swapped (self->name, "activate", G_CALLBACK (on_name_entered), self);
  gtk_widget_add_css_class (row, "property");
  gtk_box_append (GTK_BOX (row), orr_make_caption (_("Go to")));
  gtk_box_append (GTK_BOX (row), self->name);
  return row;
}

void
orr_cell_page_ask (OrrCellPage *self)
{
  orr_section_set_folded (self->section, FALSE);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_widget_grab_focus (self->name);
}

static void
show_cell (OrrCellPage *self, guint32 cell, gboolean is_another)
{
  const OrrNode *moved = orr_cell_find_moved (get_actor (self), cell);
  g_autofree char *name = orr_cell_dup_name (get_actor (self)->cells->grid.space, cell);
  g_autofree char *title = g_strdup_printf (_("Cell %s"), name);

  orr_section_set_title (self->section, title);
  if (is_another)
    gtk_editable_set_text (GTK_EDITABLE (self->name), name);
  orr_targets_set_nodes (self->moved, orr_session_get_document (self->session), &moved, moved != NULL);
  orr_property_editor_update (self->offset);
}

void
orr_cell_page_update (OrrCellPage *self, OrrChanged what)
{
  guint32 cell = orr_session_get_selected_cell (self->session);

  if (what & ORR_CHANGED_SELECTION)
    orr_property_editor_finish (self->offset);
  gtk_widget_set_visible (GTK_WIDGET (self), cell != ORR_NONE);
  orr_history_view_update (self->history);
  if (cell == ORR_NONE)
    return;
  orr_firing_view_update (self->firing);
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION))
    show_cell (self, cell, (what & ORR_CHANGED_SELECTION) != 0);
  orr_inspector_facts_add_readings (self->facts, orr_session_get_project (self->session),
                                    orr_session_get_selected_actor (self->session), cell);
  orr_inspector_facts_finish (self->facts);
}

OrrCellPage *
orr_cell_page_new (OrrSession *session)
{
  OrrCellPage *self =
      g_object_new (ORR_TYPE_CELL_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);

  self->session = g_object_ref (session);
  self->moved = orr_targets_new ();
  orr_targets_set_placeholder (self->moved, &orr_cell_type, make_moved, self);
  self->section = orr_section_new (_("Cell"));
  self->facts = orr_inspector_facts_new ();
  self->history = orr_history_view_new (session);
  self->offset = ORR_PROPERTY_EDITOR (orr_property_editor_new (
      session, self->moved, &orr_cell_type.properties[orr_type_find (&orr_cell_type, "offset")]));
  orr_section_append (self->section, make_name_row (self));
  orr_section_append (self->section, GTK_WIDGET (self->facts));
  orr_section_append (self->section, GTK_WIDGET (self->history));
  orr_section_append (self->section, GTK_WIDGET (self->offset));
  orr_section_append (self->section,
                      g_object_new (GTK_TYPE_BUTTON, "label",
                                    _("Go to Its Last Change"), "action-name", "win.last-change", NULL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->section));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->firing = orr_firing_view_new (session)));
  return self;
}

static void
orr_cell_page_finalize (GObject *object)
{
  orr_targets_free (ORR_CELL_PAGE (object)->moved);
  g_object_unref (ORR_CELL_PAGE (object)->session);
  G_OBJECT_CLASS (orr_cell_page_parent_class)->finalize (object);
}

static void
orr_cell_page_class_init (OrrCellPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_cell_page_finalize;
}

static void
orr_cell_page_init (OrrCellPage *self)
{
}
