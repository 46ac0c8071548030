#include "model/orr-waypoints.h"

#include "base/orr-array.h"
#include "base/orr-number.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-fixed-value.h"
#include "model/orr-parameters.h"

gboolean
orr_parameter_is_path (const OrrNode *node)
{
  return node->type == &orr_parameter_type && orr_parameter_get_type (node).kind == ORR_EXPR_ARRAY;
}

GArray *
orr_waypoints_read (const OrrDocument *document, const OrrNode *model, const OrrNode *parameter)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue path = orr_fixed_value_find_parameter (document, model, parameter, &arena);
  GArray *points = orr_array_new (sizeof (OrrVec), NULL);

  for (guint i = 0; path.kind == ORR_EXPR_ARRAY && i < path.length; i++)
    {
      if (path.items[i].kind != ORR_EXPR_VECTOR)
        return g_array_set_size (points, 0);
      g_array_append_vals (points, (OrrVec[]){ orr_vec_load (path.items[i].parts) }, 1);
    }
  return points;
}

void
orr_waypoint_append (GString *text, OrrVec place)
{
  const double parts[] = { place.x, place.y, place.z };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_string_append_printf (text, "%s%s", i ? ", " : "(",
                            orr_number_format (round (parts[i] * 1e5) / 1e5 + 0.0).text);
  g_string_append_c (text, ')');
}

static gboolean
is_near (const GArray *points, guint index, OrrVec place, double near)
{
  return index < points->len &&
         orr_vec_length (orr_vec_sub (g_array_index (points, OrrVec, index), place)) < near;
}

void
orr_waypoints_put (OrrDocument *document, const OrrNode *model, const OrrNode *parameter, guint index,
                   gboolean inserts, OrrVec place, double near)
{
  g_autoptr (GArray) points = orr_waypoints_read (document, model, parameter);
  g_autoptr (GString) text = g_string_new ("[");

  if (index >= points->len)
    return;
  if (!inserts)
    g_array_remove_index (points, index);
  if (points->len < 2 || !(is_near (points, index - 1, place, near) || is_near (points, index, place, near)))
    g_array_insert_val (points, index, place);
  for (guint i = 0; i < points->len; i++)
    orr_waypoint_append (i ? g_string_append (text, ", ") : text, g_array_index (points, OrrVec, i));
  orr_parameter_assign (document, model, parameter, g_string_append_c (text, ']')->str, NULL);
}
