#include "orr-scene-menus.h"

#include "orr-menus.h"
#include "orr-owning-menu.h"
#include "orr-why-menu.h"

#include <glib/gi18n.h>

GPtrArray *
orr_scene_list_cameras (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  GPtrArray *cameras = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_get_child (root, i)->type == &orr_camera_type)
      g_ptr_array_add (cameras, (gpointer) orr_node_get_child (root, i));
  return cameras;
}

/* Takes @part. */
static void
append_part (GMenu *menu, const char *submenu, GMenu *part)
{
  if (submenu)
    g_menu_append_submenu (menu, submenu, G_MENU_MODEL (part));
  else
    g_menu_append_section (menu, NULL, G_MENU_MODEL (part));
  g_object_unref (part);
}

GMenu *
orr_scene_menus_build_add (void)
{
  GMenu *menu = orr_menus_build ("add/1 add/2 add/3 add/7");

  append_part (menu, _("To the Selection"), orr_menus_build ("add/4 add/5 add/6 add/8 add/9"));
  return menu;
}

/* Appends an item for each camera, with its id as the target of @action. */
static GMenu *
append_cameras (GMenu *menu, const OrrDocument *document, const char *action, gboolean culls)
{
  g_autoptr (GPtrArray) cameras = orr_scene_list_cameras (document);

  for (guint i = 0; i < cameras->len; i++)
    {
      const OrrNode *camera = cameras->pdata[i];
      g_autoptr (GString) label = g_string_new (NULL);
      g_autofree char *detailed = g_strdup_printf ("%s::%" G_GINT64_MODIFIER "x", action, camera->id);

      g_string_printf (label, culls ? _("Cull From “%s”") : "%s", orr_node_get (camera, "name")->text);
      g_string_replace (label, "_", "__", 0);
      g_menu_append (menu, label->str, detailed);
    }
  return menu;
}

GMenu *
orr_scene_menus_build_view (OrrSession *session)
{
  const OrrDocument *document = orr_session_get_document (session);
  GMenu *menu = orr_menus_build ("view/1 view/2 view/3");
  GMenu *cameras, *culling, *last;

  if (!document)
    return menu;
  cameras = g_menu_new ();
  g_menu_append (cameras, _("Save This View as a Camera"), "win.add-camera");
  append_part (menu, NULL, append_cameras (cameras, document, "win.look-through", FALSE));
  culling = orr_menus_build ("view/4");
  append_part (culling, NULL, orr_menus_build ("view/5/Culling Method"));
  append_part (culling, NULL,
               append_cameras (orr_menus_build ("view/5/Cull From"), document, "win.cull-from", TRUE));
  last = g_menu_new ();
  append_part (last, _("Culling and Statistics"), culling);
  append_part (menu, NULL, last);
  return menu;
}

static GMenu *
build_cell (void)
{
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, _("Go to Its Last Change"), "win.last-change");
  g_menu_append (menu, _("Give Its Value a Look"), "win.add-value-look");
  g_menu_append (menu, _("Put It Back"), "win.put-cell-back");
  return menu;
}

GMenu *
orr_scene_menus_build_context (OrrSession *session)
{
  GMenu *menu;
  GMenu *more = g_menu_new ();

  append_part (more, _("Add"), orr_scene_menus_build_add ());
  if (orr_session_get_selected_cell (session) != ORR_NONE)
    menu = build_cell ();
  else if (orr_session_get_selection (session))
    {
      menu = orr_menus_build ("edit/2 edit/3 edit/4");
      append_part (more, _("Arrange"), orr_menus_build ("arrange"));
    }
  else
    menu = orr_menus_build ("edit/1 edit/2");
  append_part (more, _("View"), orr_scene_menus_build_view (session));
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (more));
  orr_why_menu_prepend (menu, session);
  orr_owning_menu_prepend (menu, session);
  g_object_unref (more);
  return menu;
}
