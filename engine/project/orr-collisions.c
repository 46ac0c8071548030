#include "project/orr-collisions.h"

#include "model/orr-colliders.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

void
orr_collisions_free (OrrCollisions *self)
{
  g_array_unref (self->found);
  g_string_chunk_free (self->texts);
  g_free (self);
}

OrrTime
orr_project_get_horizon (const OrrProject *self)
{
  const OrrNode *settings =
      orr_node_find_child (orr_document_get_root (orr_project_get_document (self)), &orr_simulation_type);
  double seconds = settings ? orr_node_get (settings, "until")->real : 0;

  if (seconds <= 0)
    seconds = 60 * (settings ? orr_node_get (settings, "speed")->real : 1);
  return MAX ((OrrTime) round (MIN (seconds * ORR_SECOND, (double) ORR_TIME_MAX)),
              orr_project_get_trace (self)->end);
}

gboolean
orr_collisions_tick_all (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  guint64 revision = orr_document_get_revision (document);

  orr_document_begin (document, _("Make All Models Collide"), ORR_ORIGIN_USER);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_model_type && !orr_placement_is_platform (node) &&
        orr_node_get (node, "collider")->integer == ORR_COLLIDER_SOLID &&
        !orr_model_may_collide (document, node->parent))
      orr_document_set (document, node, "collides", (OrrDatum){ .integer = TRUE });
  orr_document_commit (document);
  return revision != orr_document_get_revision (document);
}

guint
orr_collisions_count_contacts (const OrrCollisions *self)
{
  guint count = 0;

  for (guint i = 0; i < self->found->len; i++)
    count += orr_collisions_get (self, i)->clearance == 0;
  return count;
}

char *
orr_collisions_summarize (const OrrCollisions *self)
{
  guint n_contacts = orr_collisions_count_contacts (self), n_near = self->found->len - n_contacts;
  g_autoptr (GString) counts = g_string_new (NULL);

  if (self->n_solids < 2)
    return g_strdup (self->n_solids == 0 ? _("No model collides yet") : _("Only one shape collides"));
  if (n_contacts > 0)
    g_string_printf (counts, ngettext ("%'u collision", "%'u collisions", n_contacts), n_contacts);
  else
    g_string_assign (counts, _("No collisions"));
  if (n_near > 0)
    g_string_append_printf (counts, ngettext (", %'u close call", ", %'u close calls", n_near), n_near);
  /* Translators: as in “3 collisions in 10 s”. */
  return self->until > 0
      ? g_strdup_printf (_("%s in %s"), counts->str, orr_time_format_length (self->until).text)
      : g_strdup (counts->str);
}

char *
orr_collisions_qualify (const OrrCollisions *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->n_solids < 2)
    return NULL;
  if (self->is_cut)
    g_string_printf (text, _("The search stops at the first %'d."), ORR_MAX_COLLISIONS);
  else if (self->ending == ORR_ENDING_NONE)
    g_string_assign (text, _("What comes later was not searched."));
  else if (self->ending == ORR_ENDING_CONTACT)
    g_string_assign (text, _("The run stops at its first contact, so later ones are not found."));
  else if (self->ending >= ORR_ENDING_BUDGET)
    g_string_assign (text, _("The run stopped there, short of its end."));
  if (self->n_sampled > 0 && self->until > 0)
    g_string_append_printf (text->len > 0 ? g_string_append_c (text, ' ') : text,
                            _("Bindings were sampled every %s; a briefer move may be missed."),
                               orr_time_format_length (self->step).text);
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

char *
orr_collision_describe (const OrrCollision *self)
{
  return self->clearance > 0
      ? g_strdup_printf (_("%s is within %s m of %s"), self->names[0],
                            orr_number_format_rounded (self->clearance, 6).text, self->names[1])
      : g_strdup_printf (_("%s touches %s"), self->names[0], self->names[1]);
}

static const char *
get_last_name (const char *path)
{
  return strrchr (path, '/') ? strrchr (path, '/') + 1 : path;
}

char *
orr_collision_describe_briefly (const OrrCollision *self)
{
  return g_strdup_printf (self->clearance > 0 ? _("%s nears %s")
                                              : _("%s touches %s"), get_last_name (self->names[0]),
                                                   get_last_name (self->names[1]));
}

char *
orr_collision_describe_length (const OrrCollision *self)
{
  if (self->is_open)
    return g_strdup (_("to the end"));
  return g_strdup_printf (_("for %s"), orr_time_format_length (self->end - self->begin).text);
}
