#include "orr-membership.h"
#include "orr-ui.h"
#include "orr-viewport-private.h"
#include "scene/orr-stance.h"

#include <glib/gi18n.h>

/* Name tags on what the others in a shared world run and have selected. */

#define MAX_TAGS_EACH 24
#define TAG_HEIGHT 20.0f
#define TAG_PADDING 7.0f
#define MAX_TEXT_WIDTH 200

/* As in the tree. White is legible on both. */
#define RUNNING_COLOR 0x1b7a4bffu
#define SELECTING_COLOR 0x8139a8ffu

/* FALSE unless it is wholly in front of the eye, and partly in view. */
static gboolean
find_outline (OrrViewport *self, OrrId id, graphene_rect_t *outline)
{
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), id);
  guint32 actor = node && node->parent ? orr_stage_find_actor (frame->stage, node) : ORR_NONE;
  g_autoptr (GArray) corners = actor != ORR_NONE ? orr_frame_list_corners (frame, actor) : NULL;
  OrrView view = orr_viewport_get_view (self);
  double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;

  for (guint i = 0; corners && i < corners->len; i++)
    {
      OrrVec pixel = orr_view_project (&view, g_array_index (corners, OrrVec, i));

      if (pixel.z <= 0)
        return FALSE;
      left = MIN (left, MAX (pixel.x, 0));
      top = MIN (top, MAX (pixel.y, 0));
      right = MAX (right, MIN (pixel.x, view.width));
      bottom = MAX (bottom, MIN (pixel.y, view.height));
    }
  if (left > right || top > bottom)
    return FALSE;
  graphene_rect_init (outline, (float) left, (float) top, (float) (right - left), (float) (bottom - top));
  graphene_rect_round_extents (outline, outline);
  graphene_rect_inset (outline, -3, -3);
  return TRUE;
}

static void
draw_tag (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, OrrColor color, float middle,
          float top)
{
  GskRoundedRect pill;
  graphene_rect_t box;
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, MAX_TEXT_WIDTH * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, NULL);
  graphene_rect_init (&box, roundf (middle - (float) width / 2 - TAG_PADDING), MAX (top, 0),
                      (float) width + 2 * TAG_PADDING, TAG_HEIGHT);
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&pill, &box, TAG_HEIGHT / 2));
  orr_snapshot_fill (snapshot, color, box.origin.x, box.origin.y, box.size.width, TAG_HEIGHT);
  gtk_snapshot_pop (snapshot);
  orr_snapshot_write (snapshot, layout, text, 0xffffffffu, box.origin.x + TAG_PADDING,
                      box.origin.y + TAG_HEIGHT / 2, MAX_TEXT_WIDTH);
}

static void
draw_frame (GtkSnapshot *snapshot, const graphene_rect_t *outline)
{
  GdkRGBA color = orr_to_rgba (SELECTING_COLOR);
  GskRoundedRect rounded;

  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&rounded, outline, 5),
                              (float[]){ 2, 2, 2, 2 }, (GdkRGBA[]){ color, color, color, color });
}

/* The owner's tag is above a model. Those of @rank others who have selected it come before this one, below.
 */
static void
draw_selected (OrrViewport *self, GtkSnapshot *snapshot, PangoLayout *layout, const OrrPeer *peer, OrrId id,
               guint rank)
{
  graphene_rect_t outline;
  float lowest = (float) gtk_widget_get_height (self->marks) - TAG_HEIGHT;

  if (!find_outline (self, id, &outline))
    return;
  draw_frame (snapshot, &outline);
  draw_tag (snapshot, layout, peer->name, SELECTING_COLOR, outline.origin.x + outline.size.width / 2,
            MIN (outline.origin.y + outline.size.height + 2 + (float) rank * (TAG_HEIGHT + 2), lowest));
}

static void
draw_owned (OrrViewport *self, GtkSnapshot *snapshot, PangoLayout *layout, const OrrPeer *peer)
{
  g_autofree char *text = g_strdup_printf (_("Run by %s"), peer->name);
  graphene_rect_t outline;

  for (guint i = 0; i < MIN (peer->owned->len, MAX_TAGS_EACH); i++)
    if (find_outline (self, g_array_index (peer->owned, OrrId, i), &outline))
      draw_tag (snapshot, layout, text, RUNNING_COLOR, outline.origin.x + outline.size.width / 2,
                outline.origin.y - TAG_HEIGHT - 2);
}

static guint
count_earlier (OrrMembership *membership, guint index, OrrId id)
{
  const OrrPeer *peers = (const OrrPeer *) orr_membership_get_peers (membership)->data;
  guint count = 0;

  for (guint i = 0; i < index; i++)
    count += !orr_membership_is_me (membership, &peers[i]) && orr_peer_has_selected (&peers[i], id);
  return count;
}

void
orr_viewport_draw_peers (OrrViewport *self, GtkSnapshot *snapshot)
{
  OrrMembership *membership = orr_membership_of (self->session);
  const GArray *peers = orr_membership_get_peers (membership);
  g_autoptr (PangoLayout) layout = NULL;

  if (peers->len == 0 || !orr_membership_is_live (membership))
    return;
  layout = gtk_widget_create_pango_layout (self->marks, NULL);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  for (guint i = 0; i < peers->len; i++)
    {
      const OrrPeer *peer = &g_array_index (peers, OrrPeer, i);

      if (orr_membership_is_me (membership, peer))
        continue;
      draw_owned (self, snapshot, layout, peer);
      for (guint j = 0; j < peer->selected->len; j++)
        draw_selected (self, snapshot, layout, peer, g_array_index (peer->selected, OrrId, j),
                       count_earlier (membership, i, g_array_index (peer->selected, OrrId, j)));
    }
}
