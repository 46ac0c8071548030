#include "formats/urdf/orr-urdf-limbs.h"

#include "base/orr-array.h"
#include "model/orr-chain.h"

/* What branches after this many joints is a hand. */
#define WHOLE_ARM 6

/* The most joints in a row from that of @link outward, up to any mimic joint. */
static guint
count_joints (const OrrUrdfLink *link)
{
  guint most = 0;

  if (link->joint->leader)
    return 0;
  for (guint i = 0; i < link->children->len; i++)
    {
      guint count = count_joints (link->children->pdata[i]);

      most = MAX (most, count);
    }
  return most + orr_urdf_joint_is_simple (link->joint);
}

static gboolean
has_moving_parts (const OrrUrdfLink *link)
{
  gboolean moves = link->joint->type != ORR_URDF_FIXED;

  for (guint i = 0; i < link->children->len && !moves; i++)
    moves = has_moving_parts (link->children->pdata[i]);
  return moves;
}

/* How surely ROS's habits of naming make it the point that does the work. */
static guint
rate_name (const OrrUrdfLink *link)
{
  static const char *const words[] = { "flange", "ee_", "_ee", "effector", "foot", "tool", "tip", "tcp" };
  g_autofree char *name = g_ascii_strdown (link->name, -1);
  guint rating = G_N_ELEMENTS (words);

  while (rating > 0 && !strstr (name, words[rating - 1]))
    rating--;
  return rating;
}

/* Among @link and those that are fixed to it: the best named, and then the outermost. */
static const OrrUrdfLink *
find_tool (const OrrUrdfLink *link)
{
  const OrrUrdfLink *best = link;

  for (guint i = link->children->len; i-- > 0;)
    {
      const OrrUrdfLink *child = link->children->pdata[i];
      const OrrUrdfLink *tool = child->joint->type == ORR_URDF_FIXED ? find_tool (child) : NULL;

      if (tool && rate_name (tool) >= rate_name (best))
        best = tool;
    }
  return best;
}

/* The children by which a limb that has come to its end so far goes on. Fingers are no part of it. */
static GPtrArray *
list_ways (OrrUrdfLimb limb)
{
  GPtrArray *ways = g_ptr_array_new ();
  OrrUrdfLink *last_moving = NULL;
  guint n_moving = 0;

  for (guint i = 0; i < limb.end->children->len; i++)
    {
      OrrUrdfLink *child = limb.end->children->pdata[i];

      if (!has_moving_parts (child))
        continue;
      n_moving++;
      last_moving = child;
      if (count_joints (child) > 1)
        g_ptr_array_add (ways, child);
    }
  if (n_moving == 1 && ways->len == 0 && !last_moving->joint->leader && !last_moving->joint->leads)
    g_ptr_array_add (ways, last_moving);
  if ((n_moving > 1 && limb.n_joints >= WHOLE_ARM) || limb.n_joints == ORR_CHAIN_MAX_JOINTS)
    g_ptr_array_set_size (ways, 0);
  return ways;
}

static void
follow (OrrUrdfLimb limb, GArray *limbs)
{
  g_autoptr (GPtrArray) ways = list_ways (limb);

  for (guint i = 0; i < ways->len; i++)
    {
      const OrrUrdfLink *next = ways->pdata[i];

      follow (orr_urdf_joint_is_loose (next->joint)
                  ? (OrrUrdfLimb){ next, next, 0 }
                  : (OrrUrdfLimb){ limb.base, next, limb.n_joints + orr_urdf_joint_is_simple (next->joint) },
              limbs);
    }
  if (ways->len == 0 && limb.n_joints > 1)
    g_array_append_vals (limbs, &(OrrUrdfLimb){ limb.base, find_tool (limb.end), limb.n_joints }, 1);
}

GArray *
orr_urdf_find_limbs (const OrrUrdf *robot)
{
  GArray *limbs = orr_array_new (sizeof (OrrUrdfLimb), NULL);

  follow ((OrrUrdfLimb){ NULL, robot->root, 0 }, limbs);
  return limbs;
}
