#pragma once

#include "model/orr-placement.h"
#include "model/orr-tree-edit.h"
#include "orr-test-scene.h"

static inline OrrDocument *
parse_scene (const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery>", elements, "</orrery>", NULL);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  OrrDocument *document = orr_xml_parse (orr_span (text), "scene", "/scenes", problems, &error);

  g_assert_no_error (error);
  return document;
}

/* The first nodes with these names, which have commas between them. */
static inline GPtrArray *
find_all (const OrrDocument *document, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, ",", -1);
  GPtrArray *nodes = g_ptr_array_new ();
  const OrrNode *root = orr_document_get_root (document);

  for (char **name = each; *name; name++)
    {
      const OrrNode *node = root;

      while (node && (orr_type_find (node->type, "name") < 0 ||
                      !g_str_equal (orr_node_get (node, "name")->text, *name)))
        node = orr_node_walk (node, root);
      g_assert_nonnull (node);
      g_ptr_array_add (nodes, (gpointer) node);
    }
  return nodes;
}

static inline const OrrNode *
find_one (const OrrDocument *document, const char *name)
{
  g_autoptr (GPtrArray) nodes = find_all (document, name);

  return nodes->pdata[0];
}

static inline void
append_outline (GString *out, const OrrDocument *document, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    {
      const OrrNode *node = orr_node_get_child (parent, i);

      g_string_append (out, i > 0 ? "," : "");
      g_string_append (out, orr_type_find (node->type, "name") >= 0 ? orr_node_get (node, "name")->text
                                                                    : node->type->name);
      for (guint p = 0; p < node->type->n_properties; p++)
        if (node->type->properties[p].kind == ORR_KIND_REFERENCE && node->values[p].id)
          {
            const OrrNode *target = orr_document_lookup (document, node->values[p].id);

            g_assert_nonnull (target);
            g_assert_true (target->type != &orr_state_type || target->parent == orr_node_get_model (node));
            g_string_append_printf (out, ":%s", orr_node_get (target, "name")->text);
          }
      if (orr_node_count_children (node) == 0)
        continue;
      append_outline (g_string_append_c (out, '('), document, node);
      g_string_append_c (out, ')');
    }
}

/* Such as "a(idle,busy,rule:idle:busy),b": names, what they refer to, and what they hold. */
#define assert_outline(document, expected)                                                                   \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr (GString) outline = g_string_new (NULL);                                                       \
    append_outline (outline, document, orr_document_get_root (document));                                    \
    g_assert_cmpstr (outline->str, ==, expected);                                                            \
  }                                                                                                          \
  G_STMT_END

static inline void
assert_reopens (const OrrDocument *document)
{
  g_autoptr (GString) text = orr_xml_write (document, "/scenes");
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrDocument) again = orr_xml_parse (orr_span (text->str), "again", "/scenes", problems, &error);
  g_autoptr (GString) same = again ? orr_xml_write (again, "/scenes") : NULL;

  g_assert_no_error (error);
  g_assert_cmpstr (same ? same->str : NULL, ==, text->str);
}

/* By where it takes three points, since one turn has several spellings. */
static inline void
assert_pose (const OrrNode *model, OrrPose expected)
{
  static const OrrVec points[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    g_assert_cmpfloat (
        orr_vec_length (orr_vec_sub (orr_pose_apply (orr_placement_get_world (model), points[i]),
                                     orr_pose_apply (expected, points[i]))),
        <, 1e-4);
}
