#include "base/orr-text.h"
#include "orr-probe.h"
#include "orr-tree-view-private.h"

/* For the GUI tests. "tree" lists the paths of the rows in view. "row:PATH" is the title of one, and
 * "arrow:", "eye:" and "lock:" are its controls. */

static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrTreeView *self = widget;
  OrrSpan wanted = orr_span (name);
  OrrSpan kind = orr_span_split (&wanted, ':');

  for (guint i = 0; i < self->rows->len; i++)
    {
      const OrrTreeRow *row = self->rows->pdata[i];
      const OrrNode *node = orr_tree_view_lookup (self, row->id);
      g_autofree char *path = node ? orr_node_dup_path (node) : NULL;
      GtkWidget *part = orr_span_is (kind, "row")     ? row->title
                        : orr_span_is (kind, "arrow") ? row->arrow
                        : orr_span_is (kind, "eye")   ? row->eye
                        : orr_span_is (kind, "lock")  ? row->lock
                                                      : NULL;
      graphene_rect_t bounds;

      if (!path || !part || !orr_span_is (wanted, path) || !gtk_widget_get_mapped (part) ||
          !gtk_widget_compute_bounds (part, widget, &bounds))
        continue;
      *x = bounds.origin.x + MIN (bounds.size.width / 2, 16);
      *y = bounds.origin.y + bounds.size.height / 2;
      return *y >= 0 && *y < self->height;
    }
  return FALSE;
}

static char *
answer (gpointer widget, const char *question)
{
  OrrTreeView *self = widget;
  const OrrNode *node;
  GString *out;

  if (!g_str_equal (question, "tree"))
    return NULL;
  out = g_string_new ("[");
  for (int y = self->row_height / 2; y < self->height && (node = orr_tree_view_get_node_at (self, y));
       y += self->row_height)
    {
      g_autofree char *path = orr_node_dup_path (node);

      orr_text_append_json (g_string_append (out, out->len > 1 ? "," : ""), path);
    }
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

void
orr_tree_view_init_probe (OrrTreeView *self)
{
  static const OrrProbe probe = { locate, answer };

  orr_probe_offer (self, &probe);
}
