#include "orr-readout-list.h"

#include "base/orr-text.h"
#include "orr-inspector-rows.h"
#include "orr-probe.h"
#include "orr-why-menu.h"

#include <glib/gi18n.h>

#define MAX_ROWS 60

typedef struct
{
  OrrReadoutList *list;
  guint index;
  GtkWidget *box, *check, *name, *value, *detail, *button;
} Row;

struct _OrrReadoutList
{
  GtkBox parent_instance;
  OrrListTraits traits;
  GArray *readouts;
  GPtrArray *rows; /* Row */
  GtkWidget *hint;
  GtkWidget *editor; /* while it shows */
  OrrId edited;
};

G_DEFINE_FINAL_TYPE (OrrReadoutList, orr_readout_list, GTK_TYPE_BOX)

static const OrrReadout *
get_readout (OrrReadoutList *self, guint index)
{
  return &g_array_index (self->readouts, OrrReadout, index);
}

/* A handler may fill the list anew. */
static void
emit (Row *row, const char *signal)
{
  g_autoptr (GArray) readouts = g_array_ref (row->list->readouts);

  if (row->index < readouts->len)
    g_signal_emit_by_name (row->list, signal, get_readout (row->list, row->index));
}

static void
on_activated (Row *row)
{
  emit (row, "activated");
}

static void
on_pressed (Row *row)
{
  emit (row, "pressed");
}

static void
on_toggled (Row *row)
{
  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (row->check)) ==
      (get_readout (row->list, row->index)->tone == ORR_READOUT_IDLE))
    emit (row, "toggled");
}

static GtkWidget *
make_body (Row *row)
{
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *first = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *body = g_object_new (GTK_TYPE_BUTTON, "child", lines, "has-frame", FALSE, "hexpand", TRUE,
                                  "focus-on-click", FALSE, NULL);

  gtk_box_append (GTK_BOX (first), row->name = orr_make_label ("", NULL));
  gtk_box_append (GTK_BOX (first), row->value = orr_make_label ("", "numeric"));
  gtk_box_append (GTK_BOX (lines), first);
  gtk_box_append (GTK_BOX (lines), row->detail = orr_make_label ("", "subtitle"));
  g_object_set (row->value, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (row->value, "value");
  gtk_widget_add_css_class (body, "body");
  g_signal_connect_swapped (body, "clicked", G_CALLBACK (on_activated), row);
  return body;
}

static void
add_row (OrrReadoutList *self)
{
  Row *row = g_new0 (Row, 1);

  *row = (Row){ self, self->rows->len, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0) };
  if (self->traits & ORR_LIST_CHECKS)
    {
      gtk_box_append (GTK_BOX (row->box),
                      row->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "focus-on-click", FALSE, NULL));
      orr_set_accessible_name (row->check, _("Enabled"));
      g_signal_connect_swapped (row->check, "toggled", G_CALLBACK (on_toggled), row);
    }
  gtk_box_append (GTK_BOX (row->box), make_body (row));
  row->button = self->traits & ORR_LIST_REMOVES
      ? orr_make_icon_button ("window-close-symbolic", _("Remove")) : gtk_button_new_with_label (_("Take"));
  g_object_set (row->button, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (row->button, "act");
  gtk_widget_add_css_class (row->box, "readout");
  g_signal_connect_swapped (row->button, "clicked", G_CALLBACK (on_pressed), row);
  gtk_box_append (GTK_BOX (row->box), row->button);
  gtk_widget_insert_before (row->box, GTK_WIDGET (self), self->hint);
  g_ptr_array_add (self->rows, row);
}

static void
fill_row (Row *row, const OrrReadout *readout)
{
  static const char *const styles[] = { [ORR_READOUT_IDLE] = "idle", "ready", "hit", "faulty" };
  const char *value = readout->exact ? readout->exact : readout->value;
  g_autofree char *whole = g_strconcat (readout->name, value ? ": " : "", value ? value : "",
                                        readout->detail ? "\n" : NULL, readout->detail, NULL);

  orr_update_label (row->name, readout->name);
  orr_update_label (row->value, readout->value);
  orr_update_label (row->detail, readout->detail);
  orr_set_tooltip (row->box, whole);
  gtk_widget_set_visible (row->value, readout->value != NULL);
  gtk_widget_set_visible (row->detail, readout->detail != NULL);
  gtk_widget_set_visible (row->button,
                          (row->list->traits & ORR_LIST_REMOVES) || readout->tone == ORR_READOUT_READY);
  for (OrrReadoutTone tone = ORR_READOUT_IDLE; tone < G_N_ELEMENTS (styles); tone++)
    orr_set_style (row->box, styles[tone], tone == readout->tone);
  if (row->list->traits & ORR_LIST_EXPLAINS)
    orr_why_menu_offer (row->box, g_str_equal (readout->name, _("State")) ? "state" : readout->name);
  if (row->check)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (row->check), readout->tone != ORR_READOUT_IDLE);
}

static void
show_rows (OrrReadoutList *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (((Row *) self->rows->pdata[i])->box,
                            i < self->readouts->len &&
                                !(self->editor && get_readout (self, i)->node == self->edited));
  gtk_widget_set_visible (self->hint, !self->editor && *gtk_label_get_text (GTK_LABEL (self->hint)));
}

void
orr_readout_list_fill (OrrReadoutList *self, GArray *readouts, OrrMarking marking, const char *hint)
{
  g_autoptr (GArray) old = self->readouts;
  g_autofree char *rest =
      readouts->len > MAX_ROWS ? g_strdup_printf (_("and %'u more"), readouts->len - MAX_ROWS) : NULL;

  self->readouts = readouts;
  for (guint i = 0; i < MIN (readouts->len, MAX_ROWS); i++)
    {
      const OrrReadout *readout = get_readout (self, i),
                       *before = i < old->len ? &g_array_index (old, OrrReadout, i) : NULL;
      gboolean is_same =
          before && before->entity == readout->entity && g_str_equal (before->name, readout->name);
      gboolean differs =
          marking != ORR_MARK_NONE && is_same &&
          (g_strcmp0 (before->value, readout->value) != 0 || g_strcmp0 (before->exact, readout->exact) != 0);

      if (i == self->rows->len)
        add_row (self);
      fill_row (self->rows->pdata[i], readout);
      if (differs || !is_same || marking != ORR_MARK_MORE)
        orr_set_style (((Row *) self->rows->pdata[i])->box, "changed", differs);
    }
  orr_update_label (self->hint, readouts->len == 0 ? hint : rest);
  show_rows (self);
}

guint
orr_readout_list_count (OrrReadoutList *self)
{
  return self->readouts->len;
}

void
orr_readout_list_edit (OrrReadoutList *self, GtkWidget *editor, OrrId node)
{
  GtkWidget *next = self->hint, *old = self->editor;

  for (guint i = 0; i < MIN (self->readouts->len, self->rows->len); i++)
    if (get_readout (self, i)->node == node)
      next = ((Row *) self->rows->pdata[i])->box;
  self->editor = editor;
  self->edited = node;
  if (editor)
    gtk_widget_insert_before (editor, GTK_WIDGET (self), next);
  if (editor || old)
    gtk_widget_set_visible (editor ? editor : old, editor != NULL);
  show_rows (self);
}

/* "readouts:NAME" gives each as its name, value, detail and whether it is marked as changed. */
static char *
answer (gpointer self, const char *question)
{
  GString *out;

  if (!g_str_has_prefix (question, "readouts:") ||
      !g_str_equal (question + strlen ("readouts:"), gtk_widget_get_name (self)))
    return NULL;
  out = g_string_new ("[");
  for (guint i = 0; i < MIN (orr_readout_list_count (self), MAX_ROWS); i++)
    {
      const OrrReadout *readout = get_readout (self, i);

      orr_text_append_json (g_string_append (out, i > 0 ? ",[" : "["), readout->name);
      orr_text_append_json (g_string_append_c (out, ','), readout->value ? readout->value : "");
      orr_text_append_json (g_string_append_c (out, ','), readout->detail ? readout->detail : "");
      g_string_append_printf (
          out, ",%d]",
          gtk_widget_has_css_class (((Row *) ORR_READOUT_LIST (self)->rows->pdata[i])->box, "changed"));
    }
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

OrrReadoutList *
orr_readout_list_new (const char *name, OrrListTraits traits)
{
  static const OrrProbe probe = { .answer = answer };
  OrrReadoutList *self = g_object_new (ORR_TYPE_READOUT_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                       "spacing", 1, "name", name, NULL);

  self->traits = traits;
  orr_probe_offer (self, &probe);
  return self;
}

static void
orr_readout_list_finalize (GObject *object)
{
  g_array_unref (ORR_READOUT_LIST (object)->readouts);
  g_ptr_array_unref (ORR_READOUT_LIST (object)->rows);
  G_OBJECT_CLASS (orr_readout_list_parent_class)->finalize (object);
}

static void
orr_readout_list_class_init (OrrReadoutListClass *klass)
{
  static const char *const signals[] = { "activated", "pressed", "toggled" };

  G_OBJECT_CLASS (klass)->finalize = orr_readout_list_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], ORR_TYPE_READOUT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                  G_TYPE_POINTER);
}

static void
orr_readout_list_init (OrrReadoutList *self)
{
  self->readouts = orr_readouts_new ();
  self->rows = g_ptr_array_new_with_free_func (g_free);
  gtk_box_append (GTK_BOX (self), self->hint = orr_make_hint (""));
}
