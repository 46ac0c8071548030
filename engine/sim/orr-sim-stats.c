#include "sim/orr-sim-stats.h"

#include "model/orr-measures.h"
#include "sim/orr-sim-books.h"

static char *
dup_path (guint32 entity, gconstpointer population)
{
  return entity > 0 ? orr_population_dup_path (population, entity) : g_strdup ("");
}

static void
add_folios (OrrSim *self, guint32 end)
{
  for (guint32 i = self->books->folios->len; i < end; i++)
    {
      const OrrEntity *entity = orr_population_get (self->population, i);
      gboolean is_made = i >= self->population->n_authored;

      orr_books_add_folio (self->books, &(OrrFolioOwner){ entity->node, entity->body, is_made,
                                                          is_made && self->ties[i].made == i, dup_path,
                                                          self->population });
    }
}

void
orr_sim_book_births (OrrSim *self, guint32 first, guint32 end)
{
  add_folios (self, end);
  for (guint32 i = first; i < end; i++)
    if (self->esms[i].flags & ORR_ESM_ALIVE)
      orr_books_note_birth (self->books, orr_books_get_folio (self->books, i), self->now);
}

void
orr_sim_open_books (OrrSim *self)
{
  GHashTableIter iter;
  const OrrProgram *program;

  self->books = orr_books_new (orr_document_get_warm_up (self->document), NULL, self->population->n_authored);
  orr_sim_book_births (self, 0, self->population->entities->len);

  /* Expressions then tell the host of each setting. The symbols are this run's own. */
  g_hash_table_iter_init (&iter, self->programs);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &program))
    for (guint i = 0; i < program->n_variables; i++)
      if (orr_node_get_measured (program->slots[i].node) != ORR_MEASURED_NOT)
        ((OrrSymbol *) program->slots[i].symbol)->is_measured = TRUE;
}

/* A folio's memos lie by number, and for each number by kind, with receiving on a channel last. */
#define RECEIVING (ORR_STAT_CHANNEL + 1)

static inline gpointer *
find_memo (OrrFolio *folio, guint kind, guint32 number)
{
  guint place = number * RECEIVING + kind - 1;

  if (G_LIKELY (place < ORR_FOLIO_MEMOS))
    return &folio->memos[place];
  if ((place -= ORR_FOLIO_MEMOS) >= folio->more_memos->len)
    g_ptr_array_set_size (folio->more_memos, (int) place + 1);
  return &folio->more_memos->pdata[place];
}

static inline OrrAccountLine *
find_line (const OrrSim *self, const OrrEsm *esm, OrrFolio *folio, OrrStatKind kind, guint32 number)
{
  gpointer *memo = find_memo (folio, kind, number);

  if (G_UNLIKELY (!*memo))
    *memo = orr_account_intern_line (
        folio->account, kind,
        kind == ORR_STAT_STATE
            ? orr_node_get (esm->program->phases[number].node, "name")->text
            : orr_routes_get_port_name (self->routes, esm->program->body, number, kind == ORR_STAT_INPUT));
  return *memo;
}

/* Gives @nowhere for one that does not count. */
static OrrAccountLine *
find_meeting_line (const OrrSim *self, const OrrEsm *esm, const OrrArc *arc, OrrAccountLine *nowhere)
{
  const OrrNode *channel = g_array_index (esm->program->channels, OrrChannelPlan, arc->port).node;
  guint32 entity = orr_esm_get_entity (self, esm);
  OrrStatKind kind;
  const OrrNode *port = orr_channel_find_counted_port (self->document, channel, &kind);
  OrrAccount *account;

  if (port)
    entity = orr_population_find_holder (self->population, entity, channel->parent);
  account = entity != ORR_NONE ? orr_books_get_folio (self->books, entity)->account : NULL;
  if (!account || (arc->cause == ORR_CAUSE_RECEIVE) != (kind == ORR_STAT_INPUT))
    return nowhere;
  return orr_account_intern_line (account, kind, orr_node_get (port ? port : channel, "name")->text);
}

void
orr_sim_book_meeting (OrrSim *self, const OrrEsm *esm, const OrrArc *arc)
{
  OrrFolio *folio = orr_books_get_folio (self->books, orr_esm_get_entity (self, esm));
  gpointer *memo;

  if (!folio->account)
    return;
  memo = find_memo (folio, arc->cause == ORR_CAUSE_SEND ? ORR_STAT_CHANNEL : RECEIVING, arc->port);
  if (G_UNLIKELY (!*memo))
    *memo = find_meeting_line (self, esm, arc, orr_sim_take (self, sizeof (OrrAccountLine)));
  ((OrrAccountLine *) *memo)->count += self->now >= self->books->from;
}

void
orr_sim_book_state (OrrSim *self, const OrrEsm *esm)
{
  OrrFolio *folio = orr_books_get_folio (self->books, orr_esm_get_entity (self, esm));

  if (folio->is_alive && !esm->program->space && orr_esm_get_phase (esm)->node)
    orr_books_note_state (self->books, folio, find_line (self, esm, folio, ORR_STAT_STATE, esm->phase),
                          self->now);
}

void
orr_sim_book_message (OrrSim *self, const OrrEsm *esm, OrrStatKind kind, guint32 number)
{
  OrrFolio *folio = orr_books_get_folio (self->books, orr_esm_get_entity (self, esm));

  if (folio->is_alive)
    find_line (self, esm, folio, kind, number)->count += self->now >= self->books->from;
}

void
orr_sim_book_bag (OrrSim *self, const OrrEsm *esm, const OrrMessage *bag)
{
  for (; bag; bag = orr_message_next (bag))
    if (bag->port < ORR_FIRST_CONTACT_PORT)
      orr_sim_book_message (self, esm, ORR_STAT_INPUT, bag->port);
}

void
orr_sim_book_motion (guint32 entity, const char *name, const OrrSegment *segment, gpointer data)
{
  OrrSim *self = data;
  const OrrProgram *program = self->esms[entity].program;
  const OrrFolio *folio =
      self->books && program->is_moving ? orr_books_get_folio (self->books, entity) : NULL;

  for (guint i = 0; folio && folio->is_alive && segment->n_parts == 1 && i < program->n_variables; i++)
    {
      OrrMeter *meter = folio->meters->pdata[i];

      if (meter && program->slots[i].is_flowing && g_str_equal (meter->line->name, name))
        orr_meter_follow (meter, segment, 0, self->now);
    }
}

void
orr_sim_keep_stats (OrrSim *self)
{
  if (self->books)
    return;
  orr_sim_open_books (self);
  self->is_observed = TRUE;
  for (guint32 i = 0; i < self->population->entities->len; i++)
    if (self->esms[i].flags & ORR_ESM_RUNNING)
      orr_sim_book_state (self, &self->esms[i]);
}

OrrStats *
orr_sim_get_stats (const OrrSim *self)
{
  OrrStats *stats = self->books ? orr_books_report (self->books, self->now) : orr_stats_new (0, self->now);

  stats->seed = (gint64) self->seed;
  return stats;
}
