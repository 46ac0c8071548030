/* The states and variables that rules give to the models of a log are in no trace, and belong to the thread
 * of their project. So they are copied a slice at a time. */

#include "project/orr-drafter-private.h"

#include "trace/orr-packed.h"

/* A few milliseconds' worth. */
#define SLICE 20000

static void
write_state (OrrDrafterLine *self, const OrrActor *actor, OrrTime time, guint32 state)
{
  const char *name =
      orr_actor_name_look (actor, orr_actor_get_look (actor, MIN (state, actor->looks->len - 1)));

  orr_stylus_write (self->stylus, time, (OrrValue){ ORR_VALUE_TEXT, (guint32) strlen (name), .text = name });
}

static const char *
name_no_model (guint32 entity, gboolean *is_numbered, gpointer data)
{
  *is_numbered = FALSE;
  return "";
}

/* In the form that a run's values have, so that both are read alike. */
static void
write_variable (OrrDrafterLine *self, const OrrMachine *machine, guint index, OrrPlayhead playhead)
{
  g_auto (OrrArena) arena = { 0 };
  OrrOccasion occasion = { playhead.row, 0, ORR_NONE, MAX (playhead.time, 0) };
  OrrExprValue value = orr_script_read_variable (orr_machine_wake (machine), index, &occasion, &arena);
  g_autofree char *packed = g_malloc (orr_pack (NULL, value, name_no_model, NULL));

  orr_pack (packed, value, name_no_model, NULL);
  orr_stylus_write (self->stylus, playhead.time, orr_packed_get_value ((const OrrPacked *) packed));
}

static guint
find_variable (const OrrMachine *machine, const char *name)
{
  for (guint i = 0; i < orr_machine_count_variables (machine); i++)
    if (g_str_equal (orr_machine_name_variable (machine, i), name))
      return i;
  return ORR_NONE;
}

gboolean
orr_drafter_line_follow_rules (OrrDrafterLine *self, const OrrActor *actor, const OrrTopic *topic,
                               OrrRow n_known)
{
  const OrrMachine *machine = actor->machine;
  gboolean is_state = topic->shows == ORR_SHOWS_STATE;
  guint variable = is_state ? 0 : find_variable (machine, topic->name), count, last;
  const OrrLedger *happenings;

  if (!machine || actor->cells || variable == ORR_NONE || self->trace->n_rows == 0)
    return TRUE;
  happenings = is_state ? machine->changes : machine->takings;
  count = 1 + (happenings ? orr_ledger_count_below (happenings, n_known) : 0);
  last = MIN (count, self->n_written + SLICE);
  for (; self->n_written < last; self->n_written++)
    {
      const OrrHappening *happening =
          happenings && self->n_written > 0 ? orr_ledger_get (happenings, self->n_written - 1) : NULL;
      OrrPlayhead playhead = happening ? orr_trace_locate_row (self->trace, happening->row + 1)
                                       : (OrrPlayhead){ self->trace->start };

      if (is_state)
        write_state (self, actor, playhead.time, happening ? happening->index : machine->first[0]);
      else
        write_variable (self, machine, variable, playhead);
      self->end = playhead.time;
    }
  if (last < count)
    return FALSE;
  self->end = MAX (self->end, n_known < self->trace->n_rows ? orr_trace_locate_row (self->trace, n_known).time
                                                            : self->trace->end);
  return TRUE;
}
