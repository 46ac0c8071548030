#include "project/orr-check-poses.h"

#include "model/orr-parameters.h"
#include "model/orr-poses.h"

void
orr_check_poses (OrrCheck *self, const OrrNode *node)
{
  g_autoptr (GPtrArray) poses = NULL;
  OrrArm arm;

  if (node->type != &orr_model_type || orr_component_is_definition (node) ||
      !orr_component_get_body (self->document, node)->parameters ||
      !orr_arm_read (&arm, self->document, node))
    return;
  poses = orr_arm_list_poses (&arm);
  for (guint i = 0; i < poses->len; i++)
    {
      g_autofree char *fault = orr_arm_judge (&arm, poses->pdata[i]);

      if (fault)
        orr_check_report (self, ORR_SEVERITY_WARNING, node, NULL, "%s", fault);
    }
}
