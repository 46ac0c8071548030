#include "orr-palette-popover.h"

#include "model/orr-cell-colors.h"
#include "orr-cell-view.h"
#include "orr-color-button.h"
#include "scene/orr-cell-hues.h"

#include <glib/gi18n.h>

#define MAX_ROWS 256

typedef struct
{
  GtkWidget *box, *color, *low, *high, *remove;
} Row;

struct _OrrPalettePopover
{
  GtkPopover parent_instance;
  OrrSession *session;
  OrrId space;
  GtkBox *list;
  Row rows[MAX_ROWS]; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (OrrPalettePopover, orr_palette_popover, GTK_TYPE_POPOVER)

static const OrrNode *
get_space (OrrPalettePopover *self)
{
  return self->space ? orr_document_lookup (orr_session_get_document (self->session), self->space) : NULL;
}

/* NULL without a space. */
static GArray *
list_ranges (OrrPalettePopover *self)
{
  const OrrNode *space = get_space (self);

  return space ? orr_stage_list_cell_ranges (orr_project_get_stage (orr_session_get_project (self->session)),
                                             space)
               : NULL;
}

static void
save (OrrPalettePopover *self, const GArray *ranges)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);

  if (document)
    orr_edit_set_palette (document, get_space (self), ranges);
}

/* The row that holds @widget, if @ranges has as many; or else ORR_NONE. */
static guint
find_row (OrrPalettePopover *self, const GArray *ranges, GtkWidget *widget)
{
  for (guint i = 0; ranges && i < MIN (ranges->len, MAX_ROWS); i++)
    if (self->rows[i].box == gtk_widget_get_parent (widget))
      return i;
  return ORR_NONE;
}

static void
on_color (OrrPalettePopover *self, OrrColor color, GtkWidget *button)
{
  g_autoptr (GArray) ranges = list_ranges (self);
  guint index = find_row (self, ranges, button);

  if (index == ORR_NONE)
    return;
  g_array_index (ranges, OrrColorRange, index).color = color ? color : orr_color_category (index);
  save (self, ranges);
}

/* The other end gives way. */
static void
on_bound (OrrPalettePopover *self, GtkWidget *entry)
{
  g_autoptr (GArray) ranges = list_ranges (self);
  guint index = find_row (self, ranges, entry);
  OrrColorRange *range = index != ORR_NONE ? &g_array_index (ranges, OrrColorRange, index) : NULL;
  gboolean is_low = range && entry == self->rows[index].low;
  double number = 0;
  gboolean ok = orr_number_parse_typed (gtk_editable_get_text (GTK_EDITABLE (entry)), &number);

  orr_set_style (entry, "error", !ok);
  if (!ok || !range || number == (is_low ? range->low : range->high))
    return;
  range->low = is_low ? number : MIN (range->low, number);
  range->high = is_low ? MAX (range->high, number) : number;
  save (self, ranges);
}

static void
on_leave (OrrPalettePopover *self, GtkEventController *focus)
{
  GtkWidget *entry = gtk_event_controller_get_widget (focus);

  if (g_object_steal_data (G_OBJECT (entry), "typed"))
    on_bound (self, entry);
}

static void
on_typed (GObject *entry)
{
  g_object_set_data (entry, "typed", entry);
}

static void
on_remove (OrrPalettePopover *self, GtkWidget *button)
{
  g_autoptr (GArray) ranges = list_ranges (self);
  guint index = find_row (self, ranges, button);

  if (index != ORR_NONE)
    save (self, g_array_remove_index (ranges, index));
}

static void
on_add (OrrPalettePopover *self)
{
  g_autoptr (GArray) ranges = list_ranges (self);

  if (!ranges)
    return;
  orr_palette_extend (ranges);
  save (self, ranges);
}

static void
on_reset (OrrPalettePopover *self)
{
  g_autoptr (GArray) ranges = list_ranges (self);

  if (ranges)
    save (self, g_array_set_size (ranges, 0));
}

static GtkWidget *
add_bound (OrrPalettePopover *self, GtkBox *box, const char *name)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "hexpand", TRUE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  orr_set_tooltip (entry, name);
  orr_set_accessible_name (entry, name);
  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), NULL);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_bound), self);
  g_signal_connect_object (focus, "leave", G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (entry, focus);
  gtk_box_append (box, entry);
  return entry;
}

static void
make_row (OrrPalettePopover *self, Row *row)
{
  GtkBox *box = GTK_BOX (row->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (box, row->color = g_object_new (ORR_TYPE_COLOR_BUTTON, "width-request", 128, NULL));
  row->low = add_bound (self, box, _("From"));
  gtk_box_append (box, gtk_label_new (_("to")));
  row->high = add_bound (self, box, _("Up To"));
  gtk_box_append (box, row->remove = orr_make_icon_button ("list-remove-symbolic", _("Remove the Range")));
  g_signal_connect_swapped (row->color, "chosen", G_CALLBACK (on_color), self);
  g_signal_connect_swapped (row->remove, "clicked", G_CALLBACK (on_remove), self);
  gtk_box_append (self->list, row->box);
}

static void
show_bound (GtkWidget *entry, double number)
{
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), orr_number_format (number).text))
    gtk_editable_set_text (GTK_EDITABLE (entry), orr_number_format (number).text);
  orr_set_style (entry, "error", FALSE);
  g_object_set_data (G_OBJECT (entry), "typed", NULL);
}

static void
update (OrrPalettePopover *self)
{
  g_autoptr (GArray) ranges = list_ranges (self);

  for (guint i = 0; i < MAX_ROWS; i++)
    {
      const OrrColorRange *range =
          ranges && i < ranges->len ? &g_array_index (ranges, OrrColorRange, i) : NULL;
      Row *row = &self->rows[i];

      if (range && !row->box)
        make_row (self, row);
      if (row->box)
        gtk_widget_set_visible (row->box, range != NULL);
      if (!range)
        continue;
      orr_color_button_set_color (ORR_COLOR_BUTTON (row->color), range->color, _("Automatic"));
      show_bound (row->low, range->low);
      show_bound (row->high, range->high);
    }
}

void
orr_palette_popover_set_space (OrrPalettePopover *self, OrrId space)
{
  self->space = space;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

/* One with an @action closes the popover, since it opens a dialog. */
static GtkWidget *
add_button (OrrPalettePopover *self, GtkBox *box, const char *label, const char *action)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, "hexpand", TRUE, NULL);

  if (action)
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_popover_popdown), self);
  gtk_box_append (box, button);
  return button;
}

OrrPalettePopover *
orr_palette_popover_new (OrrSession *session)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  GtkBox *buttons = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  OrrPalettePopover *self = g_object_new (ORR_TYPE_PALETTE_POPOVER, "child", box, NULL);

  self->session = session;
  self->list = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                     320, NULL));
  gtk_box_append (box, GTK_WIDGET (buttons));
  g_signal_connect_swapped (add_button (self, buttons, _("Add a Range"), NULL), "clicked",
                                        G_CALLBACK (on_add), self);
  g_signal_connect_swapped (add_button (self, buttons, _("Reset"), NULL), "clicked", G_CALLBACK (on_reset),
                                        self);
  add_button (self, buttons, _("Load…"), "win.load-palette");
  add_button (self, buttons, _("Save…"), "win.save-palette");
  g_signal_connect (self, "show", G_CALLBACK (update), NULL);
  return self;
}

static void
orr_palette_popover_class_init (OrrPalettePopoverClass *klass)
{
}

static void
orr_palette_popover_init (OrrPalettePopover *self)
{
}
