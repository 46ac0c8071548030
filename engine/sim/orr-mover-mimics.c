/* A joint that follows another gets each of that one's polynomials, scaled and shifted. */

#include "model/orr-posing.h"
#include "sim/orr-mover-private.h"

GHashTable *
orr_mimics_list (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  GHashTable *mimics = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      const OrrNode *leader = node->type == &orr_joint_type ? orr_posing_get_leader (document, node) : NULL;

      if (leader && !g_hash_table_contains (mimics, leader))
        g_hash_table_insert (mimics, (gpointer) leader, g_ptr_array_new ());
      if (leader)
        g_ptr_array_add (g_hash_table_lookup (mimics, leader), (gpointer) node);
    }
  return mimics;
}

/* The entity with @joint that is nearest to @leader, so that each instance keeps to its own; or ORR_NONE. */
static guint32
find_entity (const OrrPopulation *population, guint32 leader, const OrrNode *joint)
{
  guint32 around = leader;

  while (around != ORR_NONE && !orr_node_is_within (joint, orr_population_get (population, around)->body))
    around = orr_population_get (population, around)->parent;
  return around == ORR_NONE || orr_population_get (population, around)->body == joint->parent
             ? around
             : orr_population_find_inside (population, around, joint->parent);
}

static void
lead (OrrMover *self, const OrrTrack *leader, const OrrNode *joint, guint32 entity)
{
  OrrBody *body = orr_mover_get_body (self, entity);
  guint track = orr_motion_plan_find_joint (body->plan, joint);
  double terms[3][ORR_SEGMENT_TERMS] = { { orr_posing_follow (joint, leader->segment.terms[0][0]) } };

  for (guint i = 1; i < ORR_SEGMENT_TERMS; i++)
    terms[0][i] = leader->segment.terms[0][i] * orr_node_get (joint, "ratio")->real;
  if (track != ORR_NONE)
    orr_track_set (self, orr_body_get_track (self, body, track), terms, leader->end);
}

void
orr_track_lead_mimics (OrrMover *self, const OrrTrack *track)
{
  for (guint i = 0; i < track->mimics->len; i++)
    {
      guint32 entity = find_entity (self->host.population, track->body->entity, track->mimics->pdata[i]);

      if (entity != ORR_NONE)
        lead (self, track, track->mimics->pdata[i], entity);
    }
}
