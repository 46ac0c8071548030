#include "orr-table-preview.h"

#include "base/orr-text.h"
#include "orr-name-entry.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* A logger can write thousands of columns, and each takes some dozens of widgets. */
#define PAGE_COLUMNS 24
#define N_ROWS 20
#define MAX_CELL_LENGTH 60

/* The rows of the grid. */
enum
{
  ROW_ROLE,
  ROW_MODEL,
  ROW_PORT,
  ROW_UNIT,
  ROW_HEADING,
  ROW_FIRST_CELL
};

/* The properties of a column that are above its heading. */
static const char *const properties[] = { "role", "model", "port", "unit" };

struct _OrrTablePreview
{
  GtkBox parent_instance;
  GtkGrid *grid; /* its first column names the rows */
  GtkWidget *pager, *page_label, *previous, *next;
  OrrMapping *mapping;
  guint first; /* the column of the table that the page starts with */
  int n_shown;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (OrrTablePreview, orr_table_preview, GTK_TYPE_BOX)

static guint edited_signal;

static gpointer
get_widget (OrrTablePreview *self, int column, int row)
{
  return gtk_grid_get_child_at (self->grid, column, row);
}

/* What is set for the column that @control is in; and its row. */
static OrrColumnSetting
get_setting (OrrTablePreview *self, gpointer control, int *row)
{
  int column;

  gtk_grid_query_child (self->grid, control, &column, row, NULL, NULL);
  return orr_mapping_get_column (self->mapping, self->first + (guint) column - 1);
}

static void
put_setting (OrrTablePreview *self, const OrrColumnSetting *setting)
{
  orr_table_settings_put_column (self->mapping->settings, setting);
  g_signal_emit (self, edited_signal, 0);
}

static void
on_role_chosen (GtkDropDown *list, GParamSpec *unused, OrrTablePreview *self)
{
  OrrColumnSetting setting;

  if (self->is_showing || !gtk_widget_get_mapped (GTK_WIDGET (list)))
    return;
  setting = get_setting (self, list, NULL);
  setting.role = (OrrColumnRole) gtk_drop_down_get_selected (list);
  put_setting (self, &setting);
}

static void
on_name_edited (OrrNameEntry *entry, char *text, OrrTablePreview *self)
{
  int row;
  OrrColumnSetting setting = get_setting (self, entry, &row);

  *(row == ROW_MODEL ? &setting.model : row == ROW_PORT ? &setting.port : &setting.unit) = text;
  put_setting (self, &setting);
}

static GtkWidget *
make_control (OrrTablePreview *self, int row)
{
  GtkStringList *labels;
  GtkWidget *control;

  if (row != ROW_ROLE)
    {
      control = g_object_new (ORR_TYPE_NAME_ENTRY, NULL);
      g_signal_connect (control, "edited", G_CALLBACK (on_name_edited), self);
      return control;
    }
  labels = gtk_string_list_new (NULL);
  for (const OrrChoice *role = orr_column_roles; role->name; role++)
    gtk_string_list_append (labels, _(role->label));
  control = gtk_drop_down_new (G_LIST_MODEL (labels), NULL);
  g_signal_connect (control, "notify::selected", G_CALLBACK (on_role_chosen), self);
  return control;
}

static void
add_labels (OrrTablePreview *self, int column)
{
  for (int row = ROW_HEADING; row < ROW_FIRST_CELL + N_ROWS; row++)
    {
      GtkWidget *label = orr_make_label ("", row == ROW_HEADING ? "table-heading" : "table-cell");

      gtk_label_set_max_width_chars (GTK_LABEL (label), 24);
      gtk_label_set_single_line_mode (GTK_LABEL (label), TRUE);
      gtk_label_set_xalign (GTK_LABEL (label), column == 0);
      gtk_widget_set_hexpand (label, column > 0);
      orr_set_style (label, "line-number", column == 0);
      gtk_grid_attach (self->grid, label, column, row, 1, 1);
    }
}

static void
add_column (OrrTablePreview *self)
{
  int column = ++self->n_shown;

  for (int row = 0; row < ROW_HEADING; row++)
    {
      GtkWidget *control = make_control (self, row);

      gtk_widget_add_css_class (control, "column-control");
      gtk_grid_attach (self->grid, control, column, row, 1, 1);
    }
  add_labels (self, column);
}

static void
show_name (OrrTablePreview *self, OrrNameEntry *entry, const OrrHeading *meaning, int row, const char *given,
           const char *guess)
{
  GStrv choices = orr_mapping_list_choices (self->mapping, meaning->role, properties[row]);
  gboolean matters = row == ROW_UNIT ? choices[0] != NULL : meaning->role >= ORR_COLUMN_VALUE;

  orr_name_entry_show (entry, given, matters ? guess : NULL, choices);
  gtk_widget_set_child_visible (GTK_WIDGET (entry), matters || *given);
}

static const char *
guess_model (const OrrTablePlan *plan, const OrrHeading *meaning)
{
  return orr_table_plan_find (plan, ORR_COLUMN_NAME) != ORR_NONE ? _("By row")
: meaning->model                                                   ? meaning->model
                                                                 : plan->model;
}

static void
show_controls (OrrTablePreview *self, int column, guint index)
{
  const OrrTableColumn *source = orr_table_plan_get_column (self->mapping->plan, index);
  const OrrHeading *meaning = &source->meaning;
  OrrColumnSetting setting = orr_mapping_get_column (self->mapping, index);

  gtk_drop_down_set_selected (get_widget (self, column, ROW_ROLE), meaning->role);
  show_name (self, get_widget (self, column, ROW_MODEL), meaning, ROW_MODEL, setting.model,
             guess_model (self->mapping->plan, meaning));
  show_name (self, get_widget (self, column, ROW_PORT), meaning, ROW_PORT, setting.port, meaning->port);
  show_name (self, get_widget (self, column, ROW_UNIT), meaning, ROW_UNIT, setting.unit,
             meaning->unit ? meaning->unit : _("Automatic"));
  for (int row = 0; row < ROW_HEADING; row++)
    {
      g_autofree char *name = g_strdup_printf ("%s:%s", properties[row], source->key);

      gtk_widget_set_name (get_widget (self, column, row), name);
    }
}

static void
show_text (GtkWidget *label, const char *text, gboolean is_ignored)
{
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), MAX_CELL_LENGTH);

  orr_update_label (label, excerpt);
  gtk_label_set_width_chars (GTK_LABEL (label), (int) MIN (g_utf8_strlen (excerpt, -1), 24));
  orr_set_style (label, "ignored", is_ignored);
}

static void
show_cells (OrrTablePreview *self, int column, guint index)
{
  const OrrTablePlan *plan = self->mapping->plan;
  const OrrTableColumn *source = orr_table_plan_get_column (plan, index);
  gboolean is_ignored = source->meaning.role == ORR_COLUMN_IGNORED;

  show_text (get_widget (self, column, ROW_HEADING), *source->heading ? source->heading : source->key,
             is_ignored);
  for (guint row = 0; row < MIN (N_ROWS, plan->rows->len); row++)
    show_text (get_widget (self, column, ROW_FIRST_CELL + (int) row),
               orr_table_plan_get_cell (plan, row, index), is_ignored);
}

/* Numbers it, and marks it if it is at fault. */
static void
show_row (OrrTablePreview *self, guint row)
{
  const GArray *rows = self->mapping->plan->rows;
  guint line = row < rows->len ? g_array_index (rows, OrrTableRow, row).line : 0;
  const OrrProblem *problem = line ? orr_mapping_find_problem (self->mapping, line) : NULL;
  g_autofree char *number = g_strdup_printf ("%u", line);

  show_text (get_widget (self, 0, ROW_FIRST_CELL + (int) row), number, FALSE);
  for (int column = 0; column <= self->n_shown; column++)
    {
      GtkWidget *label = get_widget (self, column, ROW_FIRST_CELL + (int) row);

      gtk_widget_set_visible (label, line > 0);
      orr_set_style (label, "faulty", problem != NULL);
      orr_set_tooltip (label, problem ? problem->message : NULL);
    }
}

static void
show_pager (OrrTablePreview *self, guint count)
{
  guint last = self->first + (guint) self->n_shown;
  g_autofree char *text = g_strdup_printf (_("Columns %u–%u of %u"), self->first + 1, last, count);

  orr_update_label (self->page_label, text);
  gtk_widget_set_visible (self->pager, count > PAGE_COLUMNS);
  gtk_widget_set_sensitive (self->previous, self->first > 0);
  gtk_widget_set_sensitive (self->next, last < count);
}

void
orr_table_preview_show (OrrTablePreview *self, OrrMapping *mapping)
{
  guint count = mapping->plan->columns->len;
  int wanted;

  self->mapping = mapping;
  self->first = self->first < count ? self->first : 0;
  wanted = (int) MIN (count - self->first, PAGE_COLUMNS);
  self->is_showing = TRUE;
  while (self->n_shown > wanted)
    gtk_grid_remove_column (self->grid, self->n_shown--);
  while (self->n_shown < wanted)
    add_column (self);
  for (int i = 0; i < wanted; i++)
    {
      show_controls (self, i + 1, self->first + (guint) i);
      show_cells (self, i + 1, self->first + (guint) i);
    }
  self->is_showing = FALSE;
  for (guint row = 0; row < N_ROWS; row++)
    show_row (self, row);
  show_pager (self, count);
}

static void
turn_page (GtkWidget *button, OrrTablePreview *self)
{
  self->first = button == self->next ? self->first + PAGE_COLUMNS : self->first - PAGE_COLUMNS;
  orr_table_preview_show (self, self->mapping);
}

static void
add_pager (OrrTablePreview *self)
{
  self->pager = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, "margin-top", 6, NULL);
  self->previous = orr_make_icon_button ("go-previous-symbolic", _("Earlier Columns"));
  self->page_label = gtk_label_new (NULL);
  self->next = orr_make_icon_button ("go-next-symbolic", _("Later Columns"));
  gtk_box_append (GTK_BOX (self->pager), self->previous);
  gtk_box_append (GTK_BOX (self->pager), self->page_label);
  gtk_box_append (GTK_BOX (self->pager), self->next);
  gtk_box_append (GTK_BOX (self), self->pager);
  g_signal_connect (self->previous, "clicked", G_CALLBACK (turn_page), self);
  g_signal_connect (self->next, "clicked", G_CALLBACK (turn_page), self);
}

static void
orr_table_preview_class_init (OrrTablePreviewClass *klass)
{
  edited_signal =
      g_signal_new ("edited", ORR_TYPE_TABLE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_table_preview_init (OrrTablePreview *self)
{
  GtkWidget *viewport, *scroller;

  self->grid = GTK_GRID (gtk_grid_new ());
  viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", self->grid, "scroll-to-focus", TRUE, NULL);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vexpand", TRUE, "overlay-scrolling",
                           FALSE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class (scroller, "table-preview");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), scroller);
  for (int row = 0; row < ROW_HEADING; row++)
    {
      const OrrProperty *property =
          &orr_column_type.properties[orr_type_find (&orr_column_type, properties[row])];
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _(property->label), "xalign", 1.0, NULL);

      gtk_widget_add_css_class (label, "row-name");
      orr_set_tooltip (label, _(property->help));
      gtk_grid_attach (self->grid, label, 0, row, 1, 1);
    }
  add_labels (self, 0);
  add_pager (self);
}
