#include "base/orr-text.h"
#include "orr-probe.h"
#include "orr-viewport-private.h"
#include "scene/orr-stance.h"

/* What the GUI tests may ask of the view that is in use:
 *
 *   model:PATH   the pixel of the top of a model; "model:PATH:N" for cell N
 *   body:PATH    one near that, where the gizmo is not in the way
 *   connector:MODEL.PORT
 *   handle:AXES  a handle of the gizmo, such as "x", "xy" or "xyz"
 *   grip:NAME:KIND
 *                the "pivot", "axis", "low", "high", "value", "point" or "tip" of a joint, point or
 * controller knob:+x      a knob of the axis widget viewport     its name, the card by the pointer and its
 * camera picture      how often it has been drawn, and how it was last */

static gboolean
locate_model (OrrViewport *self, const char *address, OrrVec *pixel)
{
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  OrrView view = orr_viewport_get_view (self);
  OrrSpan rest = orr_span (address);
  OrrSpan wanted = orr_span_split (&rest, ':');

  for (guint32 i = orr_stage_walk (frame->stage, ORR_NONE, ORR_NONE); i != ORR_NONE;
       i = orr_stage_walk (frame->stage, i, ORR_NONE))
    {
      const OrrActor *actor = orr_stage_get_actor (frame->stage, i);
      g_autofree char *path = orr_frame_dup_path (frame, i);
      OrrVec top = orr_box_get_center (actor->body);
      guint32 cell;

      if (!orr_span_is (wanted, path))
        continue;
      top.z = actor->body.max.z;
      if (actor->cells && orr_count_parse (rest, &cell))
        top = orr_cells_locate (actor->cells, cell);
      *pixel = orr_view_project (&view, orr_pose_apply (orr_frame_get_pose (frame, i), top));
      return TRUE;
    }
  return FALSE;
}

static gboolean
locate_body (OrrViewport *self, const char *address, OrrVec *pixel)
{
  if (!locate_model (self, address, pixel))
    return FALSE;
  while (orr_gizmo_pick (orr_viewport_get_gizmo (self), pixel->x, pixel->y) ||
         orr_gizmo_pick (orr_viewport_get_gizmo (self), pixel->x + 2, pixel->y))
    pixel->x--;
  return TRUE;
}

static gboolean
locate_grip (OrrViewport *self, const char *address, OrrVec *pixel)
{
  const GArray *grips = orr_viewport_get_rig (self)->grips;
  OrrSpan kind = orr_span (address);
  OrrSpan name = orr_span_split (&kind, ':');

  for (guint i = 0; i < grips->len; i++)
    {
      const OrrGrip *grip = &g_array_index (grips, OrrGrip, i);

      *pixel = grip->pixel;
      if (orr_span_is (kind, orr_grip_kind_get_name (grip->kind)) &&
          orr_span_is (
              name, orr_node_get (orr_document_lookup (orr_session_get_document (self->session), grip->node),
                                  "name")
                        ->text))
        return TRUE;
    }
  return FALSE;
}

static OrrAxes
read_axes (const char *letters)
{
  return (strchr (letters, 'x') ? ORR_AXES_X : 0) | (strchr (letters, 'y') ? ORR_AXES_Y : 0) |
         (strchr (letters, 'z') ? ORR_AXES_Z : 0);
}

static gboolean
is_asked (OrrViewport *self)
{
  return orr_viewport_get_project (self) && gtk_widget_has_css_class (GTK_WIDGET (self), "current");
}

static gboolean
locate (gpointer self, const char *name, double *x, double *y)
{
  const char *subject = strchr (name, ':');
  OrrVec pixel = { 0 };
  gboolean found;

  if (!subject++ || !is_asked (self))
    return FALSE;
  if (g_str_has_prefix (name, "knob:"))
    return orr_viewport_locate_knob (self, orr_axes_get_normal (read_axes (subject)), *subject == '+', x, y);
  found = (g_str_has_prefix (name, "model:") && locate_model (self, subject, &pixel)) ||
          (g_str_has_prefix (name, "body:") && locate_body (self, subject, &pixel)) ||
          (g_str_has_prefix (name, "connector:") && orr_viewport_locate_socket (self, subject, &pixel)) ||
          (g_str_has_prefix (name, "grip:") && locate_grip (self, subject, &pixel)) ||
          (g_str_has_prefix (name, "handle:") &&
           orr_gizmo_locate (orr_viewport_get_gizmo (self), read_axes (subject), &pixel));
  *x = pixel.x;
  *y = pixel.y;
  return found;
}

static char *
describe_picture (const OrrPicture *picture)
{
  return g_strdup_printf (
      "{\"renders\":%u,\"scenes\":%u,\"at_rest\":%d,\"level\":%u,\"drawn\":%" G_GUINT64_FORMAT
      ",\"culled\":%" G_GUINT64_FORMAT "}",
      picture->n_renders, picture->n_scenes, picture->is_at_rest && !picture->shot.moving,
      picture->governor.level, picture->counts.drawn, picture->counts.culled);
}

static char *
answer (gpointer widget, const char *question)
{
  OrrViewport *self = widget;
  OrrView view = orr_viewport_get_view (self);
  GString *out;

  if (g_str_equal (question, "picture") && is_asked (self))
    return describe_picture (&self->picture);
  if (!g_str_equal (question, "viewport") || !is_asked (self))
    return NULL;
  out = g_string_new ("{\"name\":");
  orr_text_append_json (out, gtk_label_get_text (GTK_LABEL (self->view_label)));
  orr_text_append_json (g_string_append (out, ",\"card\":"), gtk_widget_get_visible (self->card)
                                                                 ? gtk_label_get_text (GTK_LABEL (self->card))
                                                                 : "");
  g_string_append_printf (out, ",\"orthographic\":%d,\"heading\":%s,\"pitch\":%s,\"eye\":[%s,%s,%s]}",
                          view.orthographic, orr_number_format (self->outlook.camera.heading).text,
                          orr_number_format (self->outlook.camera.pitch).text,
                          orr_number_format (view.eye.x).text, orr_number_format (view.eye.y).text,
                          orr_number_format (view.eye.z).text);
  return g_string_free (out, FALSE);
}

void
orr_viewport_init_probe (OrrViewport *self)
{
  static const OrrProbe probe = { locate, answer };

  orr_probe_offer (self, &probe);
}
