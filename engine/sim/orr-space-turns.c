#include "sim/orr-spaces-private.h"

#include "base/orr-array.h"
#include "sim/orr-inquest-private.h"
#include "trace/orr-run-cells.h"

#include <glib/gi18n-lib.h>

/* The DEVS functions of a space. As a machine does, it takes its transition with its output, so that its rows
 * lie together. */

#define CELLS_PER_EFFORT 16 /* that take about as long as a transition of a machine */
#define MAX_TOIL 1024       /* before the kernel hands back */

void
orr_running_space_on_changed (gpointer data, guint slot, const guint32 *cells, const double *values,
                              guint count)
{
  OrrRunningSpace *self = data;

  orr_cell_pen_write (self->program->pen, self->channels[slot], cells, values,
                      orr_rulebook_get_width (self->program->book), count);
}

void
orr_running_space_on_left (gpointer data, guint32 link, const double *value)
{
  OrrRunningSpace *self = data;

  if (self->sim->inquest)
    {
      const OrrCellLink *outlet = &g_array_index (self->program->plan->links, OrrCellLink, link);

      orr_inquest_take_link (self->sim->inquest, outlet->cell, outlet->cell_port);
    }
  orr_esm_emit (
      self->sim, self->esm, self->program->ports[link],
      orr_cell_value_to_expr (value, orr_rulebook_get_width (self->program->book), &self->sim->scratch));
  orr_arena_reset (&self->sim->scratch);
}

static char *
describe (const OrrRunningSpace *self, const OrrCellMishap *mishap)
{
  g_autofree char *path = orr_sim_dup_path (self->sim, orr_esm_get_entity (self->sim, self->esm));

  return g_strdup_printf (_("“%s”, at %s: %s"), path, orr_time_format (mishap->time).text, mishap->message);
}

/* Takes @message. */
static void
end_run (const OrrRunningSpace *self, OrrEndingKind kind, char *message, OrrId rules)
{
  OrrCulprit culprit = { orr_esm_get_entity (self->sim, self->esm),
                         rules ? rules : self->esm->program->body->id };

  orr_sim_end (self->sim, kind, message, g_array_append_val (orr_array_new (sizeof culprit, NULL), culprit));
}

static void
warn (OrrRunningSpace *self, const OrrCellMishap *warning)
{
  OrrSim *sim = self->sim;
  char *message = describe (self, warning);

  self->has_warned = TRUE;
  g_ptr_array_add (sim->warnings, message);
  if (sim->recorder)
    orr_recorder_write_value (sim->recorder,
                              orr_recorder_add_channel (sim->recorder, orr_esm_get_entity (sim, self->esm),
                                                        ORR_EVENT_VARIABLE, ORR_WARNING_VARIABLE),
                              orr_expr_string (orr_span (message)));
}

/* Each cell earns the patience that a model does. */
static void
check_instant (const OrrRunningSpace *self)
{
  OrrSim *sim = self->sim;
  double n_cells = orr_cell_grid_count (&self->program->plan->grid);
  g_autofree char *path = NULL;

  if ((double) (self->n_counted - self->n_before) <= (double) sim->patience * (1 + n_cells / 1000) + n_cells)
    return;
  path = orr_sim_dup_path (sim, orr_esm_get_entity (sim, self->esm));
  end_run (
      self, ORR_ENDING_LOOP,
      g_strdup_printf (
          _("time stops passing at %s, in a zero-time loop: the cells of “%s” keep changing with a delay of 0"),
             orr_time_format (sim->now).text, path),
          0);
}

static void
count_turn (OrrRunningSpace *self)
{
  OrrSim *sim = self->sim;
  guint64 count = orr_lattice_count_transitions (self->lattice) - self->n_counted;

  if (self->instant != sim->now)
    self->n_before = self->n_counted;
  self->instant = sim->now;
  self->n_counted += count;
  sim->miscount += (gint64) count;
  if ((sim->toil += count / CELLS_PER_EFFORT) >= MAX_TOIL)
    orr_kernel_pause (sim->kernel);
}

/* @step is a place among the program's. A turn that fails has one too, so that it can be looked into. */
static void
end_turn (OrrRunningSpace *self, guint32 step)
{
  OrrSim *sim = self->sim;
  const OrrCellMishap *fault = orr_lattice_get_fault (self->lattice);

  count_turn (self);
  if (!self->has_warned && orr_lattice_get_warning (self->lattice))
    warn (self, orr_lattice_get_warning (self->lattice));
  /* Guards that read its cells are tried again. */
  if (sim->is_moving)
    orr_esm_conclude (sim, self->esm);
  if (sim->recorder)
    orr_recorder_write_step (sim->recorder, orr_esm_get_track (sim, self->esm, 0),
                             self->program->steps[step]);
  if (fault)
    end_run (self, ORR_ENDING_FAULT, describe (self, fault), fault->rules);
  else
    check_instant (self);
}

static void
settle (OrrRunningSpace *self)
{
  self->has_settled = TRUE;
  self->must_settle = FALSE;
  orr_lattice_settle (self->lattice, self->sim->now);
  end_turn (self, self->program->plan->links->len);
}

static void
receive (OrrRunningSpace *self, const OrrMessage *message)
{
  const OrrSpaceProgram *program = self->program;
  const GArray *links = message->port < program->fed->len ? program->fed->pdata[message->port] : NULL;
  OrrCellValue value;

  if (self->sim->inquest)
    orr_inquest_hear (self->sim->inquest, self->esm, message);
  orr_cell_value_from_expr (message->value, &value);
  for (guint i = 0; links && i < links->len && !orr_sim_has_failed (self->sim); i++)
    {
      guint32 link = g_array_index (links, guint32, i);

      if (program->pen)
        orr_cell_pen_write (program->pen, self->channels[orr_space_program_get_first_link (program) + link],
                            &g_array_index (program->plan->links, OrrCellLink, link).cell, value.parts,
                            value.width, 1);
      orr_lattice_receive (self->lattice, self->sim->now, link, &value);
      end_turn (self, link);
    }
}

/* The time advance. The kernel has counted a transition that was no cell's. */
static OrrTime
advance (OrrRunningSpace *self)
{
  OrrTime next;

  if (self->must_settle && !orr_sim_has_failed (self->sim))
    settle (self);
  self->sim->miscount--;
  next = orr_lattice_get_next (self->lattice);
  return next == G_MAXINT64 ? ORR_NEVER : next - self->sim->now;
}

static void
on_output (gpointer state, gpointer data)
{
  OrrRunningSpace *self = state;

  if (self->sim->inquest)
    orr_inquest_call (self->sim->inquest, self->esm, NULL);
  orr_lattice_publish (self->lattice, self->sim->now);
  self->must_settle = TRUE;
  if (!self->sim->inputs_first || !self->has_settled)
    settle (self);
}

static OrrTime
on_internal (gpointer state, gpointer data)
{
  return advance (state);
}

static OrrTime
on_external (gpointer state, gpointer data, G_GNUC_UNUSED OrrTime elapsed, const OrrMessage *bag)
{
  OrrRunningSpace *self = state;

  if (!self->has_settled)
    settle (self);
  for (; bag; bag = orr_message_next (bag))
    receive (self, bag);
  return advance (self);
}

static OrrTime
on_confluent (gpointer state, gpointer data, const OrrMessage *bag)
{
  ((OrrSim *) data)->miscount--;
  return on_external (state, data, 0, bag);
}

const OrrDynamics orr_space_dynamics = { on_output, on_internal, on_external, on_confluent };
