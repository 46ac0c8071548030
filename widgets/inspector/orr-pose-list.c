#include "orr-pose-list.h"

#include "model/orr-placement.h"
#include "model/orr-poses.h"
#include "orr-inspector-rows.h"
#include "project/orr-outfit.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

#define MAX_ROWS 64

typedef struct
{
  OrrPoseList *owner;
  OrrId pose;
  GtkWidget *box, *name, *teach, *go, *remove, *fault;
  gboolean is_typed_in;
} Row;

struct _OrrPoseList
{
  AdwBin parent_instance;
  OrrSession *session;
  OrrSection *section;
  GtkWidget *list, *hint, *outfit;
  OrrId model;
  Row rows[MAX_ROWS]; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (OrrPoseList, orr_pose_list, ADW_TYPE_BIN)

/* NULL unless the arm may be edited now. */
static OrrDocument *
read_arm (OrrPoseList *self, OrrArm *arm)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return document && !orr_document_is_editing (document) &&
                 orr_arm_read (arm, document, orr_document_lookup (document, self->model))
             ? document
             : NULL;
}

static void
on_clicked (GtkWidget *button, Row *self)
{
  OrrArm arm;
  OrrDocument *document = read_arm (self->owner, &arm);
  const OrrNode *pose = document ? orr_document_lookup (document, self->pose) : NULL;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GError) error = NULL;

  if (!pose)
    return;
  g_ptr_array_add (nodes, (gpointer) pose);
  if (button == self->teach)
    orr_arm_teach (&arm, document, pose);
  else if (button == self->go)
    orr_arm_go_to (&arm, document, pose, &error);
  else
    orr_tree_edit_delete (&edit, nodes, &error);
  if (error || edit.note)
    orr_session_notify (self->owner->session, "%s", error ? error->message : edit.note);
}

static void
on_typed (Row *self)
{
  self->is_typed_in = TRUE;
}

static void
show_name (Row *self, const char *name)
{
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->name)), name))
    gtk_editable_set_text (GTK_EDITABLE (self->name), name);
  self->is_typed_in = FALSE;
}

static void
finish_typing (Row *self)
{
  OrrArm arm;
  OrrDocument *document = self->is_typed_in ? read_arm (self->owner, &arm) : NULL;
  const OrrNode *pose = document ? orr_document_lookup (document, self->pose) : NULL;
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GError) error = NULL;

  if (!pose)
    return;
  if (!orr_tree_edit_rename (&edit, pose, name, &error))
    orr_session_notify (self->owner->session, "%s", error->message);
  show_name (self, orr_node_get (pose, "name")->text);
}

static void
on_added (OrrPoseList *self)
{
  OrrArm arm;
  OrrDocument *document = read_arm (self, &arm);

  if (document)
    orr_arm_add_pose (&arm, document);
}

static GtkWidget *
add_button (Row *self, GtkBox *line, GtkWidget *button, const char *tooltip)
{
  orr_set_tooltip (button, tooltip);
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_box_append (line, button);
  return button;
}

static void
make_row (OrrPoseList *owner, Row *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  *self = (Row){ owner, .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2),
                 .name = g_object_new (GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 5, "hexpand",
                                       TRUE, "enable-undo", FALSE, NULL),
                 .fault = orr_make_hint ("") };
  gtk_box_append (line, self->name);
  self->teach = add_button (
      self, line, gtk_button_new_with_label (_("Teach")), _("Save how the arm stands now as this pose"));
  self->go = add_button (self, line, gtk_button_new_with_label (_("Go To")), _("Put the arm in this pose"));
  self->remove = add_button (
      self, line, orr_make_icon_button ("user-trash-symbolic", _("Delete the Pose")), _("Delete the Pose"));
  orr_set_accessible_name (self->name, _("Name of the pose"));
  orr_set_style (self->fault, "dim-label", FALSE);
  orr_set_style (self->fault, "error", TRUE);
  g_signal_connect_swapped (self->name, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->name, "activate", G_CALLBACK (finish_typing), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (finish_typing), self);
  gtk_widget_add_controller (self->name, focus);
  gtk_box_append (GTK_BOX (self->box), GTK_WIDGET (line));
  gtk_box_append (GTK_BOX (self->box), self->fault);
  gtk_box_append (GTK_BOX (owner->list), self->box);
}

static void
name_widget (GtkWidget *widget, const char *role, const char *name)
{
  g_autofree char *whole = g_strconcat (role, ":", name, NULL);

  if (!g_str_equal (gtk_widget_get_name (widget), whole))
    gtk_widget_set_name (widget, whole);
}

static void
show_row (Row *self, const OrrArm *arm, const OrrNode *pose)
{
  const char *name = orr_node_get (pose, "name")->text;
  g_autofree char *fault = orr_arm_judge (arm, pose);

  if (self->pose != pose->id || !self->is_typed_in)
    show_name (self, name);
  self->pose = pose->id;
  name_widget (self->name, "pose", name);
  name_widget (self->teach, "teach", name);
  name_widget (self->go, "go-to", name);
  if (fault)
    *fault = g_ascii_toupper (*fault);
  orr_update_label (self->fault, fault ? fault : "");
  gtk_widget_set_visible (self->fault, fault != NULL);
  gtk_widget_set_sensitive (self->go, !fault);
}

void
orr_pose_list_show (OrrPoseList *self, const OrrNode *model)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  OrrArm arm;
  gboolean has_arm =
      orr_arm_read (&arm, document, model) || orr_arm_read (&arm, document, orr_posing_find_arm (model));
  g_autoptr (GPtrArray) poses = has_arm ? orr_arm_list_poses (&arm) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), has_arm);
  self->model = has_arm ? arm.model->id : 0;
  if (!has_arm)
    return;
  for (guint i = 0; i < MAX_ROWS && (i < poses->len || self->rows[i].box); i++)
    {
      if (!self->rows[i].box)
        make_row (self, &self->rows[i]);
      if (i < poses->len)
        show_row (&self->rows[i], &arm, poses->pdata[i]);
      gtk_widget_set_visible (self->rows[i].box, i < poses->len);
    }
  gtk_widget_set_visible (self->list, poses->len > 0);
  gtk_widget_set_visible (self->hint, poses->len == 0);
  gtk_widget_set_visible (self->outfit, orr_outfit_applies (document, arm.model));
  gtk_widget_set_sensitive (GTK_WIDGET (self), !orr_placement_is_locked (arm.model));
}

OrrPoseList *
orr_pose_list_new (OrrSession *session)
{
  OrrPoseList *self = g_object_new (ORR_TYPE_POSE_LIST, "visible", FALSE, NULL);

  self->session = session;
  return self;
}

static void
orr_pose_list_class_init (OrrPoseListClass *klass)
{
}

static void
orr_pose_list_init (OrrPoseList *self)
{
  GtkWidget *add;

  self->section = orr_section_new (_("Taught Poses"));
  self->list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  self->hint = orr_make_hint (_("Drag the tool or the joints, then press + to save the pose."));
  self->outfit = g_object_new (GTK_TYPE_BUTTON, "label",
                               _("Make a Pick-and-Place Robot"), "action-name", "win.make-robot", "name",
                                  "make-robot", "margin-top", 4, NULL);
  add = orr_section_add_button (self->section, "list-add-symbolic", _("Add a Pose"), NULL);
  gtk_widget_set_name (add, "add-pose");
  g_signal_connect_swapped (add, "clicked", G_CALLBACK (on_added), self);
  orr_section_append (self->section, self->list);
  orr_section_append (self->section, self->hint);
  orr_section_append (self->section, self->outfit);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section));
}
