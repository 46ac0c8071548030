#include "model/orr-assign-joint.h"

#include "base/orr-error.h"
#include "base/orr-quantity.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-edit.h"
#include "model/orr-joints.h"
#include "model/orr-posing.h"

#include <glib/gi18n-lib.h>

/* A limit that was converted from radians may be off in its last digit. */
#define LEEWAY 1e-6

const OrrNode *
orr_joint_find_assigned (const OrrDocument *document, const char *assignment, GError **error)
{
  const OrrNode *root = orr_document_get_root (document), *found = NULL;
  g_autofree char *name = g_strndup (assignment, strcspn (assignment, "="));

  if (!strchr (assignment, '=') || orr_parameter_find (document, name, NULL))
    return NULL;
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      if (node->type != &orr_joint_type || !g_str_equal (orr_node_get (node, "name")->text, name))
        continue;
      if (found)
        {
          g_autofree char *path = orr_node_dup_path (found);

          orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                    _("Several joints are called “%s”; give a path, as in %s.value=0"), name, path);
          return NULL;
        }
      found = node;
    }
  return found;
}

gboolean
orr_joint_assign (OrrDocument *document, const OrrNode *joint, const char *text, GError **error)
{
  const char *name = orr_node_get (joint, "name")->text;
  const OrrNode *leader = orr_posing_get_leader (document, joint);
  OrrJoint now = orr_joint_read (joint);
  const char *unit = now.kind == ORR_JOINT_REVOLUTE ? "°" : "m";
  OrrAdjustment adjustment;
  double value;

  if (leader)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("The joint “%s” follows “%s”; set that one"), name,
                        orr_node_get (leader, "name")->text);
  if (!orr_quantity_parse (text, unit, &adjustment, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  value = orr_adjustment_apply (adjustment, now.start);
  if (value < now.low - LEEWAY || value > now.high + LEEWAY)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("The joint “%s” goes from %s to %s %s, and cannot be at %s %s"), name,
                        orr_number_format_rounded (now.low, 6).text,
                        orr_number_format_rounded (now.high, 6).text, unit,
                        orr_number_format_rounded (value, 6).text, unit);
  orr_edit_set (document, joint, "value", (OrrDatum){ .real = value }, FALSE);
  return TRUE;
}
