#include "visual/orr-visual-books.h"

#include "visual/orr-visual.h"

#define SLICE (64 * ORR_CHUNK_ROWS)

typedef struct
{
  OrrBooks *books;
  const OrrDocument *document;
  const OrrTrace *trace;
  OrrRow n_rows;
} Source;

static const char *
name_state (const Source *self, const OrrMachine *machine, guint state)
{
  if (machine->automatic)
    return state == ORR_STATE_ACTIVE ? "active" : "passive";
  return orr_node_get (orr_document_lookup (self->document, g_array_index (machine->states, OrrId, state)),
                       "name")
      ->text;
}

static guint
count_changes (const Source *self, const OrrMachine *machine)
{
  return machine->changes ? orr_happenings_count (machine->changes, self->n_rows) : 0;
}

static void
book_model (const Source *self, const OrrMachine *machine, guint n_states, OrrFolio *folio)
{
  g_autofree OrrAccountLine **lines = g_new (OrrAccountLine *, n_states);

  for (guint i = 0; i < n_states; i++)
    lines[i] = orr_account_intern_line (folio->account, ORR_STAT_STATE, name_state (self, machine, i));
  orr_books_note_state (self->books, folio, lines[machine->first[0]], self->trace->start);
  for (guint i = 0, count = count_changes (self, machine); i < count; i++)
    {
      const OrrHappening *change = orr_happenings_get (machine->changes, i);

      orr_books_note_state (self->books, folio, lines[change->index],
                            orr_trace_get_time (self->trace, change->row));
    }
}

/* How many cells are in each state. */
static void
book_cells (const Source *self, const OrrMachine *machine, guint n_states, OrrFolio *folio)
{
  g_autofree OrrMeter **meters = g_new (OrrMeter *, n_states);
  g_autofree guint32 *states = g_memdup2 (machine->first, machine->n_cells * sizeof (guint32));

  for (guint i = 0; i < n_states; i++)
    {
      g_autofree char *name = g_strconcat ("state = ", name_state (self, machine, i), NULL);

      meters[i] = orr_books_add_meter (self->books, folio,
                                       orr_account_intern_line (folio->account, ORR_STAT_CELLS, name));
      orr_meter_set (meters[i], 0, 0);
    }
  for (guint32 cell = 0; cell < machine->n_cells; cell++)
    orr_meter_set (meters[states[cell]], meters[states[cell]]->latest + 1, 0);
  for (guint i = 0, count = count_changes (self, machine); i < count; i++)
    {
      const OrrHappening *change = orr_happenings_get (machine->changes, i);
      OrrTime time = orr_trace_get_time (self->trace, change->row);

      orr_meter_set (meters[states[change->cell]], meters[states[change->cell]]->latest - 1, time);
      orr_meter_set (meters[change->index], meters[change->index]->latest + 1, time);
      states[change->cell] = change->index;
    }
}

static void
book_node (const Source *self, OrrVisual *visual, const OrrNode *node)
{
  guint32 model = orr_visual_get_model (visual, node->id);
  OrrFolio *folio = model != ORR_NONE ? orr_books_get_folio (self->books, model) : NULL;
  const OrrMachine *machine = orr_visual_get_machine (visual, node->id);
  guint n_states = !machine ? 0 : machine->automatic ? 2 : machine->states->len;

  if (!folio || !folio->account || folio->account->node)
    return;
  folio->account->node = node->id;
  if (n_states == 0 || machine->n_cells == 0)
    return;
  if (!orr_trace_get_model (self->trace, model)->space)
    book_model (self, machine, n_states, folio);
  else if (!machine->automatic)
    book_cells (self, machine, n_states, folio);
}

gboolean
orr_visual_book_states (OrrBooks *books, const OrrDocument *document, const OrrTrace *trace,
                        const OrrTopology *topology, OrrRow n_rows, OrrJob *job, GError **error)
{
  g_autoptr (OrrVisual) visual = orr_visual_new (document, trace, topology);
  const OrrNode *root = orr_document_get_root (document);
  Source source = { books, document, trace, n_rows };

  for (OrrRow row = 0; row < n_rows && orr_job_check (job, NULL);)
    {
      row += MIN (SLICE, n_rows - row);
      orr_visual_advance (visual, row);
    }
  for (const OrrNode *node = root; node && orr_job_check (job, NULL); node = orr_node_walk (node, root))
    if (orr_node_is_model (node))
      book_node (&source, visual, node);
  return orr_job_check (job, error);
}
