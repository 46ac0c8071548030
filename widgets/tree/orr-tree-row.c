#include "orr-tree-row.h"

#include "base/orr-text.h"
#include "model/orr-classes.h"
#include "model/orr-describe.h"
#include "model/orr-runnable.h"
#include "orr-membership.h"

#include <glib/gi18n.h>

/* Laying out more of a name than any pane can show would only be slow. */
#define MAX_TITLE_LENGTH 200

static GtkWidget *
add_image (GtkWidget *box, const char *style)
{
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (image, style);
  gtk_box_append (GTK_BOX (box), image);
  return image;
}

OrrTreeRow *
orr_tree_row_new (GtkWidget *parent)
{
  OrrTreeRow *self = g_new0 (OrrTreeRow, 1);

  self->box = g_object_new (GTK_TYPE_BOX, "css-name", "treerow", "focusable", TRUE, "focus-on-click", FALSE,
                            "accessible-role", GTK_ACCESSIBLE_ROLE_TREE_ITEM, NULL);
  self->arrow = add_image (self->box, "arrow");
  self->icon = add_image (self->box, "kind");
  self->title = orr_make_label ("", NULL);
  gtk_label_set_single_line_mode (GTK_LABEL (self->title), TRUE);
  gtk_widget_set_hexpand (self->title, TRUE);
  gtk_box_append (GTK_BOX (self->box), self->title);
  self->note = orr_make_label ("", "note");
  gtk_label_set_max_width_chars (GTK_LABEL (self->note), 12);
  gtk_box_append (GTK_BOX (self->box), self->note);
  self->lock = add_image (self->box, "toggle");
  self->eye = add_image (self->box, "toggle");
  self->swatch = orr_swatch_new (10);
  gtk_box_append (GTK_BOX (self->box), self->swatch);
  gtk_widget_insert_after (self->box, parent, NULL);
  return self;
}

void
orr_tree_row_free (OrrTreeRow *self)
{
  gtk_widget_unparent (self->box);
  g_free (self);
}

static void
set_icon (GtkWidget *image, const char *name)
{
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (image)), name) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (image), name);
}

static gboolean
is_on (const OrrNode *node, const char *property)
{
  return orr_type_find (node->type, property) >= 0 && orr_node_get (node, property)->integer;
}

static gboolean
is_out_of_sight (const OrrNode *node)
{
  while (node && !is_on (node, "hidden"))
    node = node->parent;
  return node != NULL;
}

static void
show_toggles (OrrTreeRow *self, const OrrNode *node, gboolean hovered, gboolean is_read_only)
{
  gboolean locked = is_on (node, "locked");
  gboolean hidden = is_on (node, "hidden");

  /* For a viewer they only say how things are. */
  hovered &= !is_read_only;
  gtk_widget_set_can_target (self->lock, !is_read_only);
  gtk_widget_set_can_target (self->eye, !is_read_only);

  /* The eye keeps its place beside a lock, so that neither moves from under the pointer. */
  gtk_widget_set_visible (self->lock, orr_node_is_model (node) && (hovered || locked));
  gtk_widget_set_visible (self->eye,
                          orr_type_find (node->type, "hidden") >= 0 && (hovered || locked || hidden));
  gtk_widget_set_opacity (self->eye, hovered || hidden ? 1 : 0);
  set_icon (self->lock, locked ? "orr-locked-symbolic" : "orr-unlocked-symbolic");
  set_icon (self->eye, hidden ? "orr-hidden-symbolic" : "orr-shown-symbolic");
}

static void
show_note (OrrTreeRow *self, const OrrDocument *document, const OrrNode *node)
{
  const char *count = orr_type_find (node->type, "count") >= 0 ? orr_node_get (node, "count")->text : "";
  g_autofree char *text = *count ? g_strconcat ("×", count, NULL)
                          : *orr_node_get_class_name (node)
                              ? g_strdup (orr_classes_get_label (document, node))
                              : NULL;

  gtk_widget_set_visible (self->note, text != NULL);
  if (text)
    orr_update_label (self->note, text);
}

static GtkWidget *
add_tag (OrrTreeRow *self, const char *icon, const char *style)
{
  GtkWidget *tag = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, "css-classes",
                                 (const char *[]){ "peer", style, NULL }, NULL);

  set_icon (add_image (tag, "sign"), icon);
  gtk_box_append (GTK_BOX (tag), g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                               "max-width-chars", 10, "single-line-mode", TRUE, NULL));
  gtk_box_insert_child_after (GTK_BOX (self->box), tag, self->title);
  return tag;
}

/* @tag may be NULL if @names is empty. */
static void
show_tag (GtkWidget *tag, const char *format, const GString *names)
{
  g_autofree char *tooltip = names->len > 0 ? g_strdup_printf (format, names->str) : NULL;
  g_autofree char *first_name = g_strndup (names->str, strcspn (names->str, " ,"));
  g_autofree char *brief = g_strconcat (first_name, strchr (names->str, ',') ? " +" : NULL, NULL);

  if (!tag)
    return;
  gtk_widget_set_visible (tag, names->len > 0);
  orr_update_label (gtk_widget_get_last_child (tag), brief);
  orr_set_tooltip (tag, tooltip);
}

/* Who runs it, and who else has selected it. */
static void
show_peers (OrrTreeRow *self, OrrMembership *membership, const OrrNode *node)
{
  const GArray *peers = orr_membership_get_peers (membership);
  const OrrPeer *owner = orr_peers_find_owner (peers, node);
  gboolean is_top =
      !node->parent || !node->parent->parent || orr_peers_find_owner (peers, node->parent) != owner;
  g_autoptr (GString) runner = g_string_new (NULL);
  g_autoptr (GString) selectors = g_string_new (NULL);

  if (owner && is_top && orr_node_find_runnable (node) == node)
    g_string_assign (runner, orr_membership_is_me (membership, owner) ? _("you") : owner->name);
  for (guint i = 0; i < peers->len; i++)
    {
      const OrrPeer *peer = &g_array_index (peers, OrrPeer, i);

      if (!orr_membership_is_me (membership, peer) && orr_peer_has_selected (peer, node->id))
        g_string_append_printf (selectors, "%s%s", selectors->len > 0 ? ", " : "", peer->name);
    }
  if (runner->len > 0 && !self->owner)
    self->owner = add_tag (self, "orr-play-symbolic", "running");
  if (selectors->len > 0 && !self->selector)
    self->selector = add_tag (self, "orr-select-symbolic", "selecting");
  show_tag (self->owner, _("Run by %s"), runner);
  show_tag (self->selector, _("Selected by %s"), selectors);
}

static const char *
describe_tag (GtkWidget *tag)
{
  return tag && gtk_widget_get_visible (tag) ? orr_get_tooltip (tag) : NULL;
}

/* What sighted users get from its icons. */
static void
describe (OrrTreeRow *self, const OrrDocument *document, const OrrNode *node, const char *title)
{
  g_autofree char *trigger = orr_node_is_model (node) ? orr_describe_component (document, node)
                                                      : orr_describe_detail (document, node);
  g_autoptr (GString) text = g_string_new (_(node->type->label));
  const char *const details[] = { trigger, is_on (node, "hidden")
                                  ? _("hidden")      : NULL, is_on (node, "locked")
                                       ? _("locked") : NULL, describe_tag (self->owner),
                                            describe_tag (self->selector) };

  for (guint i = 0; i < G_N_ELEMENTS (details); i++)
    if (details[i] && *details[i])
      g_string_append_printf (text, ", %s", details[i]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->box), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) orr_node_get_depth (node), -1);
}

void
orr_tree_row_show (OrrTreeRow *self, OrrSession *session, OrrListing *listing, const OrrNode *node,
                   guint indent, gboolean hovered)
{
  g_autofree char *whole = orr_describe_title (orr_session_get_document (session), node);
  g_autofree char *title = orr_text_dup_excerpt (orr_span (whole), MAX_TITLE_LENGTH);
  gboolean can_open = orr_listing_can_open (listing, node);
  gboolean is_open = orr_listing_is_open (listing, node);
  gboolean is_selected = orr_session_is_selected (session, node);

  if (gtk_widget_get_margin_start (self->arrow) != (int) indent * ORR_TREE_INDENT)
    gtk_widget_set_margin_start (self->arrow, (int) indent * ORR_TREE_INDENT);
  set_icon (self->arrow, !can_open ? NULL : is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  set_icon (self->icon, orr_get_node_icon (node));
  orr_update_label (self->title, title);

  /* Models are often told apart by a number at the end. */
  gtk_label_set_ellipsize (GTK_LABEL (self->title),
                           orr_node_is_model (node) ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
  orr_set_style (self->box, "hovered", hovered);
  orr_set_style (self->box, "chosen", is_selected);
  orr_set_style (self->box, "faint", is_out_of_sight (node) || !orr_listing_matches (listing, node));
  show_toggles (self, node, hovered, orr_membership_is_read_only (orr_membership_of (session)));
  orr_tree_row_show_state (self, session, node);
  show_note (self, orr_session_get_document (session), node);
  show_peers (self, orr_membership_of (session), node);
  describe (self, orr_session_get_document (session), node, title);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->box), GTK_ACCESSIBLE_STATE_SELECTED, is_selected, -1);
  if (can_open)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self->box), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
  else
    gtk_accessible_reset_state (GTK_ACCESSIBLE (self->box), GTK_ACCESSIBLE_STATE_EXPANDED);
}

/* A model shows its colour at the playhead, and a state its own. */
void
orr_tree_row_show_state (OrrTreeRow *self, OrrSession *session, const OrrNode *node)
{
  const OrrFrame *frame = orr_project_get_frame (orr_session_get_project (session));
  guint32 index = orr_stage_find_actor (frame->stage, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (frame->stage, index) : NULL;
  const OrrLook *look = NULL;

  if (actor && node->type == &orr_state_type)
    look = orr_actor_find_look (actor, node->id);
  else if (actor && actor->node == node && !actor->cells && actor->looks->len > 1)
    look = orr_actor_get_look (actor, orr_frame_get_state (frame, index));
  gtk_widget_set_opacity (self->swatch, look ? 1 : 0);
  if (look)
    orr_swatch_set_color (self->swatch, orr_stage_get_swatch (frame->stage, actor, look));
}
