#pragma once

#include "orr-test-scene.h"
#include "trace/orr-event-text.h"
#include "trace/orr-moment.h"
#include "trace/orr-recorder.h"

/* A run that is made up at random, with no simulator, beside a plain account of what is true in it. */

#define TALE_ENTITIES 12
#define TALE_PART_SIZE 2

typedef struct
{
  gboolean is_alive;
  guint32 parent;
  guint64 serial;
  int step; /* or -1 */
  OrrTime entered;
  OrrExprValue variable;
  OrrSegment motion; /* in place of the variable, if it has parts */
} TaleEntity;

typedef struct
{
  OrrPlayhead playhead;
  guint n_entities;
  TaleEntity entities[TALE_ENTITIES];
} TaleState;

typedef struct
{
  OrrProject *project;
  OrrPopulation *population;
  OrrRecorder *recorder;
  GRand *rand;
  OrrArena arena;
  struct
  {
    guint32 steps, life, variable, out, meeting;
  } channels[TALE_ENTITIES];
  guint64 n_made;
  TaleState now;
} Tale;

static const char *const tale_labels[] = { "open", "close", "count" };

static inline guint
tale_pick (Tale *self, guint count)
{
  return (guint) g_rand_int_range (self->rand, 0, (gint32) count);
}

static inline void
tale_add_entities (Tale *self)
{
  for (guint32 i = self->now.n_entities; i < self->population->entities->len; i++)
    {
      self->channels[i].steps = orr_recorder_add_channel (self->recorder, i, ORR_EVENT_STEP, "");
      self->channels[i].life = orr_recorder_add_channel (self->recorder, i, ORR_EVENT_LIFE, "");
      self->channels[i].variable = orr_recorder_add_channel (self->recorder, i, ORR_EVENT_VARIABLE, "v");
      self->channels[i].out = orr_recorder_add_channel (self->recorder, i, ORR_EVENT_OUTPUT, "out");
      self->channels[i].meeting = orr_recorder_add_channel (self->recorder, i, ORR_EVENT_MEETING, "c");
      self->now.entities[i] =
          (TaleEntity){ TRUE, orr_population_get (self->population, i)->parent, .step = -1 };
    }
  self->now.n_entities = self->population->entities->len;
}

/* Its entities are the scene, belt, arm and hand; then a part and its lid, again and again. */
static inline Tale *
tale_new (guint32 seed, gsize budget)
{
  Tale *self = g_new0 (Tale, 1);

  self->project = orr_test_open_scene (
      "<model name='part' definition='true' id='p'><model name='lid' id='l'/></model>"
      "<model name='belt' id='b'/><model name='arm' id='a'><model name='hand' id='h'/></model>");
  self->population = orr_population_new (orr_project_get_document (self->project), NULL);
  self->recorder = orr_recorder_new (self->population, budget);
  self->rand = g_rand_new_with_seed (seed);
  for (guint i = 0; i < G_N_ELEMENTS (tale_labels); i++)
    orr_recorder_add_step (
        self->recorder,
        &(OrrRunStep){ i + 1, i + 10, i < 2, (char *) (i ? "shut" : "ajar"), (char *) tale_labels[i] });
  tale_add_entities (self);
  orr_recorder_add_link (self->recorder, 1, "out", FALSE, 2, "in", TRUE);
  orr_recorder_add_link (self->recorder, 2, "in", TRUE, 3, "in", TRUE);
  orr_recorder_end_opening (self->recorder);
  return self;
}

static inline void
tale_free (Tale *self)
{
  orr_recorder_free (self->recorder);
  orr_population_free (self->population);
  orr_project_free (self->project);
  g_rand_free (self->rand);
  orr_arena_clear (&self->arena);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tale, tale_free)

static inline OrrExprValue
tale_make_value (Tale *self)
{
  static const char *const texts[] = { "", "5", "[1, 2]", "Größe" };
  static const double reals[] = { 0, -0.0, 3, -9999999, 1e7, 0.1, 1e300, INFINITY };
  OrrExprValue items[2];
  OrrExprField *fields;

  switch (tale_pick (self, 11))
    {
    case 0:
      return orr_expr_boolean (g_rand_boolean (self->rand));
    case 1:
      return orr_expr_integer ((gint64) g_rand_int (self->rand) * (g_rand_boolean (self->rand) ? 1 : -1) *
                                   1000003 >>
                               tale_pick (self, 53));
    case 2:
      return orr_expr_real (g_rand_double (self->rand));
    case 3:
      return orr_expr_real (reals[tale_pick (self, G_N_ELEMENTS (reals))]);
    case 4:
      return orr_expr_string (orr_span (texts[tale_pick (self, G_N_ELEMENTS (texts))]));
    case 5:
      return orr_expr_vector (g_rand_double (self->rand), 1, -2, &self->arena);
    case 6:
      return orr_expr_color (tale_pick (self, 1 << 24));
    case 7:
      return orr_expr_model (tale_pick (self, self->now.n_entities),
                             g_rand_int (self->rand) * G_GUINT64_CONSTANT (77));
    case 8:
      items[0] = tale_make_value (self);
      items[1] = tale_make_value (self);
      return orr_expr_array (items, tale_pick (self, 3), &self->arena);
    case 9:
      fields = orr_arena_alloc (&self->arena, 2 * sizeof *fields);
      fields[0] = (OrrExprField){ "weight", tale_make_value (self) };
      fields[1] = (OrrExprField){ "id", tale_make_value (self) };
      return (OrrExprValue){ ORR_EXPR_RECORD, 2, .fields = fields };
    default:
      return ORR_EXPR_NOTHING;
    }
}

static inline void
tale_make_part (Tale *self)
{
  guint32 slot = self->population->n_authored;

  while (slot < self->now.n_entities && self->now.entities[slot].is_alive)
    slot += TALE_PART_SIZE;
  if (slot == TALE_ENTITIES)
    return;
  if (slot == self->now.n_entities)
    {
      const OrrNode *root = orr_document_get_root (self->population->document);

      orr_population_add (self->population, orr_node_find_child (root, &orr_model_type), 0, NULL);
      tale_add_entities (self);
    }
  self->now.entities[slot] = (TaleEntity){ TRUE, tale_pick (self, 4), ++self->n_made, .step = -1 };
  self->now.entities[slot + 1] = (TaleEntity){ TRUE, slot, self->n_made, .step = -1 };
  orr_recorder_write_life (self->recorder, self->channels[slot].life, self->now.entities[slot].parent,
                           self->n_made);
}

/* A part or its lid is moved or destroyed. A lid goes with its part, wherever it is. */
static inline void
tale_change_life (Tale *self, guint32 index)
{
  TaleEntity *entity = &self->now.entities[index];
  gboolean is_part = index % TALE_PART_SIZE == 0;

  entity->is_alive = g_rand_boolean (self->rand);
  entity->parent = entity->is_alive ? tale_pick (self, 4) : ORR_NONE;
  orr_recorder_write_life (self->recorder, self->channels[index].life, entity->parent, entity->serial);
  if (is_part && !entity->is_alive)
    entity[1].is_alive = FALSE;
}

static inline void
tale_move (Tale *self, guint32 index)
{
  OrrSegment *motion = &self->now.entities[index].motion;

  *motion =
      (OrrSegment){ self->now.playhead.time, g_rand_double (self->rand), g_rand_boolean (self->rand) ? 1 : 3,
                    (guint8) (1 + tale_pick (self, ORR_SEGMENT_TERMS)) };
  for (guint i = 0; i < 3 * ORR_SEGMENT_TERMS; i++)
    motion->terms[i % 3][i / 3] = g_rand_double (self->rand);
  orr_recorder_write_segment (self->recorder, self->channels[index].variable, motion);
}

static inline void
tale_step (Tale *self, guint32 index)
{
  TaleEntity *entity = &self->now.entities[index];

  entity->step = (int) tale_pick (self, entity->step < 0 ? 2 : 3);
  if (entity->step < 2)
    entity->entered = self->now.playhead.time;
  orr_recorder_write_step (self->recorder, self->channels[index].steps, (guint32) entity->step);
}

/* One more thing happens. */
static inline void
tale_go_on (Tale *self)
{
  guint32 index = 1 + tale_pick (self, self->now.n_entities - 1);
  TaleEntity *entity = &self->now.entities[index];
  guint what = entity->is_alive ? tale_pick (self, 8) : 0;

  if (what == 0)
    orr_recorder_set_time (self->recorder,
                           self->now.playhead.time += tale_pick (self, 1 << tale_pick (self, 30)));
  else if (what == 1 && index >= self->population->n_authored)
    tale_change_life (self, index);
  else if (what == 1)
    tale_make_part (self);
  else if (what == 2)
    tale_move (self, index);
  else if (what == 3)
    {
      entity->motion.n_parts = 0;
      orr_recorder_write_value (self->recorder, self->channels[index].variable,
                                entity->variable = tale_make_value (self));
    }
  else if (what == 4)
    orr_recorder_write_value (self->recorder, self->channels[index].out, tale_make_value (self));
  else if (what == 5)
    orr_recorder_write_meeting (self->recorder, self->channels[index].meeting, 1, tale_make_value (self));
  else
    tale_step (self, index);
  self->now.playhead.row = orr_recorder_count_rows (self->recorder);
}

/* Every row, as the event table shows it. */
static inline char *
tale_describe (const OrrTrace *trace)
{
  GString *text = g_string_new (NULL);

  for (OrrRow row = 0; row < trace->n_rows; row++)
    for (OrrEventField field = 0; field < ORR_N_FIELDS; field++)
      {
        orr_event_append_field (text, trace, row, field);
        g_string_append_c (text, field + 1 < ORR_N_FIELDS ? '|' : '\n');
      }
  return g_string_free (text, FALSE);
}
