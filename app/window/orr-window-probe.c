#include "base/orr-text.h"
#include "model/orr-xml.h"
#include "orr-probe.h"
#include "orr-window-private.h"
#include "project/orr-inspect.h"
#include "project/orr-pilot.h"

/* The action "probe" answers a question in its state, as JSON. It only looks: the tests act by real input.
 *
 *   status         what the window shows
 *   xml            the document as it would be saved in the root folder
 *   time:T         the pixel of a time on the timeline
 *   bounds:NAME    the rectangle of a widget of this window
 *   containing:X   the middle of a label with X in it
 *   anything else  the middle of the widget with that name, label or tooltip, in a popover or dialog too
 *
 * Widgets add places and questions of their own; see orr-probe.h. */

static gboolean
is_called (GtkWidget *widget, const char *name)
{
  if (g_str_has_prefix (name, "containing:"))
    return GTK_IS_LABEL (widget) &&
           strstr (gtk_label_get_text (GTK_LABEL (widget)), name + strlen ("containing:"));
  return g_strcmp0 (gtk_widget_get_name (widget), name) == 0 ||
         g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), name) == 0 ||
         g_strcmp0 (orr_get_tooltip (widget), name) == 0 ||
         (GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), name));
}

static gboolean
is_scrolled_away (GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  return scroller && gtk_widget_get_native (scroller) == gtk_widget_get_native (widget) &&
         gtk_widget_compute_bounds (widget, scroller, &bounds) &&
         (bounds.origin.y + bounds.size.height / 2 < 0 ||
          bounds.origin.y + bounds.size.height / 2 > (float) gtk_widget_get_height (scroller));
}

/* The last match, which is a popover's item rather than its button. */
static GtkWidget *
find_widget (GtkWidget *widget, const char *name)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  for (GtkWidget *child = gtk_widget_get_last_child (widget); child && !found;
       child = gtk_widget_get_prev_sibling (child))
    found = find_widget (child, name);
  return found ? found : is_called (widget, name) && !is_scrolled_away (widget) ? widget : NULL;
}

/* In the pixels of the widget's toplevel surface. */
static char *
describe_point (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double left, top;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT ((float) x, (float) y),
                                 &point))
    return g_strdup ("null");
  gtk_native_get_surface_transform (native, &left, &top);
  for (GdkSurface *surface = gtk_native_get_surface (native); GDK_IS_POPUP (surface);
       surface = gdk_popup_get_parent (GDK_POPUP (surface)))
    {
      left += gdk_popup_get_position_x (GDK_POPUP (surface));
      top += gdk_popup_get_position_y (GDK_POPUP (surface));
    }
  return g_strdup_printf ("[%d,%d]", (int) (point.x + left), (int) (point.y + top));
}

static char *
ask_widgets (GtkWidget *widget, const char *question)
{
  const OrrProbe *probe = orr_probe_find (widget);
  char *reply = NULL;
  double x, y;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (probe && probe->locate && probe->locate (widget, question, &x, &y))
    return describe_point (widget, x, y);
  if (probe && probe->answer)
    reply = probe->answer (widget, question);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !reply;
       child = gtk_widget_get_next_sibling (child))
    reply = ask_widgets (child, question);
  return reply;
}

static char *
describe_document (const OrrDocument *document)
{
  g_autoptr (GString) xml = orr_xml_write (document, "/");
  GString *out = g_string_new (NULL);

  orr_text_append_json (out, xml->str);
  return g_string_free (out, FALSE);
}

static char *
locate_widget (OrrWindow *self, const char *name)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
      GtkWidget *widget =
          ORR_IS_WINDOW (window) && window != GTK_WIDGET (self) ? NULL : find_widget (window, name);

      if (widget && gtk_widget_get_width (widget) > 0)
        return describe_point (widget, MIN (gtk_widget_get_width (widget) / 2.0, 40),
                               gtk_widget_get_height (widget) / 2.0);
    }
  return g_strdup ("null");
}

static char *
describe_bounds (GtkWidget *widget)
{
  g_autofree char *corner = widget ? describe_point (widget, 0, 0) : NULL;

  return corner ? g_strdup_printf ("%.*s,%d,%d]", (int) strlen (corner) - 1, corner,
                                   gtk_widget_get_width (widget), gtk_widget_get_height (widget))
                : g_strdup ("null");
}

static char *
describe_status (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  const OrrNode *selection = orr_session_get_selection (self->session);
  g_autofree char *path = selection ? orr_node_dup_path (selection) : NULL;
  g_autoptr (GPtrArray) selected = orr_session_list_selection (self->session);
  g_autoptr (GString) frame =
      project ? orr_inspect_write_json (orr_project_get_frame (project)) : g_string_new ("null");
  OrrCamera camera = orr_scene_view_get_camera (self->scene);
  GString *out = g_string_new (NULL);

  orr_text_append_json (g_string_append (out, "{\"title\":"), gtk_window_get_title (GTK_WINDOW (self)));
  orr_text_append_json (g_string_append (out, ",\"selection\":"), path ? path : "");
  g_string_append (out, ",\"selected\":[");
  for (guint i = 0; i < selected->len; i++)
    {
      g_autofree char *each = orr_node_dup_path (selected->pdata[i]);

      orr_text_append_json (g_string_append (out, i > 0 ? "," : ""), each);
    }
  orr_text_append_json (g_string_append (out, "],\"card\":"), orr_scene_view_get_card (self->scene));
  orr_text_append_json (g_string_append (out, ",\"renderer\":"),
                        G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (self))));
  g_string_append_printf (out, ",\"has_run\":%d,\"running\":%d,\"time\":\"%s\"",
                          project && orr_project_has_run (project),
                          project && orr_pilot_is_busy (orr_session_get_pilot (self->session)),
                          orr_time_format (project ? orr_project_get_playhead (project).time : 0).text);
  g_string_append_printf (
      out, ",\"busy\":%d,\"direction\":%d,\"row\":%u,\"rows\":%u,\"camera\":[%s,%s,%s],\"frame\":%s}",
      orr_worker_get_title (self->worker) != NULL, orr_session_get_player (self->session)->direction,
      project ? orr_project_get_playhead (project).row : 0,
      project ? orr_project_get_trace (project)->n_rows : 0, orr_number_format (camera.target.x).text,
      orr_number_format (camera.heading).text, orr_number_format (camera.distance).text, frame->str);
  return g_string_free (out, FALSE);
}

static void
answer (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const char *question = g_variant_get_string (parameter, NULL);
  char *reply;
  OrrTime time;

  if (g_str_equal (question, "status"))
    reply = describe_status (self);
  else if (g_str_has_prefix (question, "bounds:"))
    reply = describe_bounds (find_widget (GTK_WIDGET (self), question + strlen ("bounds:")));
  else if (g_str_has_prefix (question, "time:") && orr_window_get_project (self) &&
           orr_time_parse (question + strlen ("time:"), &time, NULL))
    reply = describe_point (GTK_WIDGET (self->timeline), orr_timeline_get_x (self->timeline, time), 10);
  else if (g_str_equal (question, "xml") && orr_window_get_project (self))
    reply = describe_document (orr_session_get_document (self->session));
  else if (!(reply = ask_widgets (GTK_WIDGET (self), question)))
    reply = locate_widget (self, question);
  g_simple_action_set_state (action, g_variant_new_take_string (reply));
}

void
orr_window_init_probe (OrrWindow *self)
{
  static const GActionEntry probe = { "probe", answer, "s", "''" };

  if (g_getenv ("ORRERY_TEST_PROBE"))
    g_action_map_add_action_entries (G_ACTION_MAP (self), &probe, 1, self);
}
