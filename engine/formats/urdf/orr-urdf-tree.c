/* Links must make one tree, and mimic joints must come to an end. */

#include "formats/urdf/orr-urdf-private.h"

static void
find_root (OrrUrdfReader *self)
{
  OrrUrdf *robot = self->robot;

  for (guint i = 0; i < robot->links->len; i++)
    {
      OrrUrdfLink *link = robot->links->pdata[i];

      if (!link->joint && robot->root)
        orr_urdf_fail (self, link->line,
                       _("a robot has one root, but no joint carries either “%s” or “%s”"),
                          robot->root->name, link->name);
      else if (!link->joint)
        robot->root = link;
    }
}

/* With one parent each, whatever never gets up to a root hangs from a loop. */
static void
measure_depth (OrrUrdfReader *self, const OrrUrdfLink *link)
{
  guint depth = 1;

  for (; link->joint && depth <= self->robot->links->len; depth++)
    link = link->joint->parent;
  if (link->joint)
    orr_urdf_fail (self, link->joint->line,
                   _("the joint “%s” closes a loop, but links must make a tree"), link->joint->name);
  self->robot->depth = MAX (self->robot->depth, depth);
}

static void
find_leader (OrrUrdfReader *self, OrrUrdfJoint *joint)
{
  if (!(joint->leader = g_hash_table_lookup (self->joints, joint->mimics)))
    orr_problems_add (self->robot->problems, ORR_SEVERITY_WARNING, self->robot->path, joint->line,
                      _("the joint “%s” moves by itself, since there is no joint “%s” to mimic"),
                         joint->name, joint->mimics);
  else if (!orr_urdf_joint_is_simple (joint) || !orr_urdf_joint_is_simple (joint->leader))
    {
      orr_losses_add (self->robot->losses, _("Fixed, planar and floating joints take no part in mimicking"),
                                              joint->name);
      joint->leader = NULL;
    }
}

static void
skip_middlemen (OrrUrdfReader *self, OrrUrdfJoint *joint)
{
  for (guint steps = 0; joint->leader->leader && steps < self->robot->joints->len; steps++)
    {
      joint->offset += joint->ratio * joint->leader->offset;
      joint->ratio *= joint->leader->ratio;
      joint->leader = joint->leader->leader;
    }
  if (joint->leader->leader)
    orr_urdf_fail (self, joint->line, _("the joints that “%s” mimics go round in a loop"), joint->name);
  else if (!(fabs (joint->ratio) + fabs (joint->offset) <= 1e6))
    orr_urdf_fail (self, joint->line,
                   _("the multiplier or offset of “%s” is past the limit of a million"), joint->name);
  joint->leader->leads = TRUE;
}

void
orr_urdf_connect (OrrUrdfReader *self)
{
  OrrUrdf *robot = self->robot;

  for (guint i = 0; i < robot->links->len && !self->error; i++)
    {
      const OrrUrdfLink *link = robot->links->pdata[i];

      measure_depth (self, link);
      if (robot->depth > ORR_URDF_MAX_DEPTH)
        orr_urdf_fail (self, link->line,
                       _("more links carry “%s” than the limit of %d"), link->name, ORR_URDF_MAX_DEPTH);
    }
  find_root (self);
  for (guint i = 0; i < robot->joints->len; i++)
    if (((OrrUrdfJoint *) robot->joints->pdata[i])->mimics)
      find_leader (self, robot->joints->pdata[i]);
  for (guint i = 0; i < robot->joints->len && !self->error; i++)
    if (((OrrUrdfJoint *) robot->joints->pdata[i])->leader)
      skip_middlemen (self, robot->joints->pdata[i]);
}
