#include "orr-session-run.h"

#include "orr-membership.h"
#include "project/orr-ownership.h"

static const OrrRunEntity *
get_entity (OrrSession *self, guint32 entity)
{
  const OrrRun *run = orr_project_get_trace (orr_session_get_project (self))->run;

  return run && entity < run->entities->len ? orr_run_get_entity (run, entity) : NULL;
}

const OrrOutlook *
orr_session_get_outlook (OrrSession *self)
{
  OrrProject *project = orr_session_get_project (self);
  const OrrOutlook *outlook;

  if (!project || !orr_project_has_run (project) || orr_session_get_player (self)->direction)
    return NULL;
  outlook = orr_project_get_outlook (project, orr_session_find_entity (self, orr_session_get_subject (self)));
  orr_session_wake (self);
  return outlook;
}

static void
add_input (OrrSession *self, guint32 entity, OrrInput input)
{
  OrrOwnership *ownership = orr_membership_get_ownership (orr_membership_of (self));
  g_autoptr (GError) error = NULL;
  if (!get_entity (self, entity))
    return;
  input.entity = get_entity (self, entity)->key;
  if (!ownership)
    orr_pilot_add_input (orr_session_get_pilot (self), &input);
  else if (!orr_ownership_send (ownership, &input, &error))
    orr_session_notify (self, "%s", error->message);
  orr_session_changed (self, ORR_CHANGED_PLAYER);
}

void
orr_session_take (OrrSession *self, guint32 entity, OrrId transition)
{
  add_input (self, entity, (OrrInput){ .transition = transition });
}

void
orr_session_inject (OrrSession *self, guint32 entity, const char *port, const char *value)
{
  add_input (self, entity, (OrrInput){ .port = (char *) port, .value = (char *) value });
}

void
orr_session_select_in_run (OrrSession *self, guint32 entity, OrrId node)
{
  const OrrRunEntity *chosen = get_entity (self, entity);
  const OrrNode *found =
      orr_document_lookup (orr_session_get_document (self), node || !chosen ? node : chosen->node);

  if (found && found->parent)
    orr_session_reveal (self, found, NULL);
  if (chosen)
    orr_session_choose_entity (self, chosen->key);
}
