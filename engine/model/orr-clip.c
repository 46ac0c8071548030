#include "model/orr-tree-edit-private.h"
#include "model/orr-xml.h"

#include <glib/gi18n-lib.h>

/* Paths are written from here, so that they lead to the same files from any document. */
#define CLIP_FOLDER "/"

gboolean
orr_clip_is_marked (const OrrNode *node, const char *mark)
{
  return node->type != &orr_foreign_type && strstr (orr_node_get (node, "#attributes")->text, mark);
}

static void
add_tops (const OrrNode *context, GPtrArray *tops)
{
  for (guint i = 0; i < orr_node_count_children (context); i++)
    {
      const OrrNode *node = orr_node_get_child (context, i);

      if (orr_clip_is_marked (node, ORR_CLIP_CONTEXT))
        add_tops (node, tops);
      else if (orr_clip_can_hold (node))
        g_ptr_array_add (tops, (gpointer) node);
    }
}

GPtrArray *
orr_clip_list_tops (const OrrDocument *clip)
{
  GPtrArray *tops = g_ptr_array_new ();

  add_tops (orr_document_get_root (clip), tops);
  return tops;
}

char *
orr_clip_write (const OrrDocument *clip)
{
  return g_string_free (orr_xml_write (clip, CLIP_FOLDER), FALSE);
}

/* The text of a document that holds @text, if that is bare elements. */
static char *
wrap_elements (const GPtrArray *registry, const char *text)
{
  g_autofree char *name = g_strndup (text + 1, strcspn (text + 1, " \t\r\n/>"));
  const OrrType *type = orr_registry_find (registry, name);
  const char *holder;

  if (!type || type == &orr_scene_type)
    return g_strdup (text);
  if (orr_type_can_hold (&orr_scene_type, type))
    return g_strconcat ("<orrery>", text, "</orrery>", NULL);
  holder = orr_type_can_hold (&orr_model_type, type) ? orr_model_type.name : orr_cell_space_type.name;
  return g_strdup_printf ("<orrery><%s" ORR_CLIP_CONTEXT ">%s</%s></orrery>", holder, text, holder);
}

OrrDocument *
orr_clip_read (const GPtrArray *registry, const char *text, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) ignored = orr_problems_new ();
  const char *start = text + strspn (text, " \t\r\n");
  g_autofree char *whole = *start == '<' ? wrap_elements (registry, start) : NULL;

  if (whole)
    return orr_xml_parse (orr_span (whole), _("The clipboard"),
                                               strstr (text, ORR_CLIP_CONTEXT) ? CLIP_FOLDER : folder,
                                               ignored, error);
  orr_refuse (error, _("The clipboard holds nothing from Orrery"));
  return NULL;
}
