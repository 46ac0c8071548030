#pragma once

#include "literal-space.h"
#include "random-hierarchy.h"

/* Algorithms 1 to 6 of the GK-DEVS paper as they are written: a simulator for each model, and messages that
 * travel through the hierarchy. Beside them is a plain hierarchical simulator of Parallel DEVS.
 *
 * The paper leaves out what happens when an output comes back to its sender. It is taken after the internal
 * transition. */

typedef struct
{
  int port;
  gint64 value;
} Letter;

typedef struct
{
  Life life;
  double position[3], rotation[3]; /* at tL_s */
  OrrTime tL_s, tN_s, tN_M, tN_T;
  Matrix T, uT;
  double uG[N_CORNERS][3];
  Sphere BS_G, BS_M, BS_T;
  GArray *bag; /* Letter */
} Simulator;

/* An internal transition, as it is about to be taken. */
typedef struct
{
  OrrTime time;
  gint64 part, phase, sum;
} Firing;

typedef struct _Literal Literal;

struct _Literal
{
  const Hierarchy *model;
  gboolean is_parallel;
  Simulator simulators[MAX_PARTS];
  int sender;
  GArray *firings;
  guint64 n_messages;
  gboolean drawn[MAX_PARTS];
  void (*on_frame) (const Literal *self, OrrTime time, gpointer data);
  gpointer data;
};

#define FOR_CHILDREN(child, self, m)                                                                         \
  for (int (child) = (m) + 1; (child) < (self)->model->parts[m].end;                                         \
       (child) = (self)->model->parts[child].end)

static inline void
update_geometry (Literal *self, int m)
{
  Simulator *s = &self->simulators[m];

  s->uT = m == 0 ? s->T : matrix_multiply (self->simulators[self->model->parts[m].parent].uT, s->T);
  for (int i = 0; i < N_CORNERS; i++)
    place_corner (s->uT, i, s->uG[i]);
  s->BS_G = m == 0 ? (Sphere){ .radius = -1 } : sphere_around_corners (s->uG);
}

static inline void
update_from_children (Literal *self, int m)
{
  Simulator *s = &self->simulators[m];
  Sphere spheres[MAX_PARTS];
  int count = 0;

  s->tN_M = FOR_EVER;
  FOR_CHILDREN (child, self, m)
    {
      s->tN_M = MIN (s->tN_M, self->simulators[child].tN_T);
      spheres[count++] = self->simulators[child].BS_T;
    }
  s->BS_M = sphere_around_spheres (spheres, count);
}

static inline void
update_totals (Simulator *s)
{
  s->tN_T = MIN (s->tN_s, s->tN_M);
  s->BS_T = sphere_around_spheres ((Sphere[]){ s->BS_G, s->BS_M }, 2);
}

/* The continuous state at @t. Within a phase, its derivative is constant. */
static inline void
integrate (const Simulator *s, OrrTime t, double position[3], double rotation[3])
{
  const Phase *phase = &s->life.part->phases[s->life.phase];
  double e = s->life.part->behaves ? (double) (t - s->tL_s) / ORR_SECOND : 0;

  for (int i = 0; i < 3; i++)
    {
      position[i] = s->position[i] + phase->velocity[i] * e;
      rotation[i] = s->rotation[i] + phase->spin[i] * e;
    }
}

static inline void
finish_transition (Literal *self, int m, OrrTime t)
{
  Simulator *s = &self->simulators[m];

  s->tL_s = t;
  s->tN_s = s->life.left == FOR_EVER ? FOR_EVER : t + s->life.left;
  update_geometry (self, m);
  update_totals (s);
}

/* Algorithm 3. */
static inline void
when_receive_done (Literal *self, int m, OrrTime t)
{
  if (m < 0)
    return;
  g_assert_cmpint (self->simulators[m].tL_s, <=, t);
  update_from_children (self, m);
  update_totals (&self->simulators[m]);
  when_receive_done (self, self->model->parts[m].parent, t);
}

/* Algorithm 2. */
static inline void
when_receive_x (Literal *self, int m, Letter x, OrrTime t)
{
  Simulator *s = &self->simulators[m];

  g_assert_true (s->tL_s <= t && t <= s->tN_T);
  integrate (s, t, s->position, s->rotation);
  life_receive (&s->life, t - s->tL_s, x.port, x.value);
  self->n_messages++;
  finish_transition (self, m, t);
  when_receive_done (self, self->model->parts[m].parent, t);
}

/* Looks through the couplings at every hop. */
static inline void
send_y (Literal *self, Pin at, gint64 value, OrrTime t)
{
  Letter x = { at.port, value };

  if (at.is_input && self->model->parts[at.part].behaves)
    {
      if (self->is_parallel || at.part == self->sender)
        g_array_append_val (self->simulators[at.part].bag, x);
      else
        when_receive_x (self, at.part, x, t);
    }
  for (int i = 0; i < self->model->n_wires; i++)
    if (pin_equal (self->model->wires[i].from, at))
      send_y (self, self->model->wires[i].to, value, t);
}

static inline void
send_output (Literal *self, int m, OrrTime t)
{
  Life life = self->simulators[m].life;
  const Phase *phase = &life.part->phases[life.phase];

  g_array_append_vals (self->firings, &(Firing){ t, m, life.phase, life.sum }, 1);
  self->sender = m;
  send_y (self, (Pin){ m, phase->port }, life.sum, t);
  if (phase->sends_twice)
    send_y (self, (Pin){ m, 1 - phase->port }, life.sum + 1, t);
}

static inline void
take_internal (Literal *self, int m, OrrTime t)
{
  Simulator *s = &self->simulators[m];

  integrate (s, t, s->position, s->rotation);
  life_step (&s->life);
  finish_transition (self, m, t);
}

static inline void
take_bag (Literal *self, int m, OrrTime t)
{
  GArray *bag = self->simulators[m].bag;

  for (guint i = 0; i < bag->len; i++)
    when_receive_x (self, m, g_array_index (bag, Letter, i), t);
  g_array_set_size (bag, 0);
}

/* SELECT: of @m itself and its imminent children, the first with the highest priority that is not in @passed.
 * Or -1. */
static inline int
select_imminent (const Literal *self, int m, OrrTime t, guint32 passed)
{
  int chosen = self->simulators[m].tN_s == t && !(passed >> m & 1) ? m : -1;
  int best = self->model->parts[m].own_priority;

  FOR_CHILDREN (child, self, m)
    {
      if (self->simulators[child].tN_T == t && !(passed >> child & 1) &&
          (chosen < 0 || self->model->parts[child].priority > best))
        best = self->model->parts[chosen = child].priority;
    }
  return chosen;
}

/* Algorithm 1. */
static inline void
when_receive_star (Literal *self, int m, OrrTime t)
{
  int chosen = select_imminent (self, m, t, 0);

  g_assert_cmpint (t, ==, self->simulators[m].tN_T);
  if (chosen == m)
    {
      send_output (self, m, t);
      take_internal (self, m, t);
      take_bag (self, m, t);
    }
  else
    {
      when_receive_star (self, chosen, t);
      update_from_children (self, m);
    }
  update_totals (&self->simulators[m]);
}

/* Algorithm 4. */
static inline void
when_receive_advance (Literal *self, int m, OrrTime t)
{
  Simulator *s = &self->simulators[m];
  double position[3], rotation[3];

  g_assert_true (s->tL_s <= t && t <= s->tN_T);
  integrate (s, t, position, rotation);
  s->T = matrix_make (position, rotation);
  update_geometry (self, m);
  FOR_CHILDREN (child, self, m)
    when_receive_advance (self, child, t);
  update_from_children (self, m);
  update_totals (s);
}

/* Algorithm 5. */
static inline void
when_receive_render (Literal *self, int m, Containment cf)
{
  const Simulator *s = &self->simulators[m];
  Containment below = cf == CONTAIN ? CONTAIN : contain (s->BS_M);

  self->drawn[m] = cf == CONTAIN || contain (s->BS_G) != DISJOINT;
  FOR_CHILDREN (child, self, m)
    {
      Containment own = below == OVERLAP ? contain (self->simulators[child].BS_T) : below;

      if (own != DISJOINT)
        when_receive_render (self, child, own);
    }
}

/* Parallel DEVS: every imminent model gives its output. SELECT decides only the order within a bag. */
static inline void
when_receive_collect (Literal *self, int m, OrrTime t)
{
  guint32 passed = 0;

  for (int chosen; (chosen = select_imminent (self, m, t, passed)) >= 0; passed |= 1u << chosen)
    (chosen == m ? send_output : when_receive_collect) (self, chosen, t);
}

static inline void
when_receive_transition (Literal *self, int m, OrrTime t)
{
  if (self->simulators[m].tN_s == t)
    take_internal (self, m, t);
  take_bag (self, m, t);
  FOR_CHILDREN (child, self, m)
    when_receive_transition (self, child, t);
  update_from_children (self, m);
  update_totals (&self->simulators[m]);
}

static inline void
literal_init (Literal *self, const Hierarchy *model, gboolean is_parallel)
{
  *self = (Literal){ model, is_parallel, .firings = g_array_new (FALSE, FALSE, sizeof (Firing)) };
  for (int m = 0; m < model->n_parts; m++)
    {
      Simulator *s = &self->simulators[m];

      *s = (Simulator){ { &model->parts[m], .sum = m }, .bag = g_array_new (FALSE, FALSE, sizeof (Letter)) };
      life_enter (&s->life, 0);
      s->tN_s = s->life.left;
      memcpy (s->position, model->parts[m].position, sizeof s->position);
      memcpy (s->rotation, model->parts[m].rotation, sizeof s->rotation);
    }
  when_receive_advance (self, 0, 0);
}

static inline void
literal_clear (Literal *self)
{
  for (int m = 0; m < self->model->n_parts; m++)
    g_array_unref (self->simulators[m].bag);
  g_array_unref (self->firings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Literal, literal_clear)

/* Algorithm 6: events, continuous steps every @tci and frames every @tvi, before @tf. FALSE if it gave up
 * after @max_firings. */
static inline gboolean
literal_run (Literal *self, OrrTime tf, OrrTime tvi, OrrTime tci, guint max_firings)
{
  const Simulator *sm = &self->simulators[0];

  for (OrrTime tnv = tvi, t = tci; MIN (sm->tN_T, tnv) < tf;)
    {
      OrrTime tne = sm->tN_T;

      if (self->firings->len >= max_firings)
        return FALSE;
      for (; t < MIN (tne, tnv); t += tci)
        when_receive_advance (self, 0, t);
      when_receive_advance (self, 0, MIN (tne, tnv));
      if (tne <= tnv && self->is_parallel)
        {
          when_receive_collect (self, 0, tne);
          when_receive_transition (self, 0, tne);
        }
      else if (tne <= tnv)
        when_receive_star (self, 0, tne);
      else
        {
          memset (self->drawn, 0, sizeof self->drawn);
          if (contain (sm->BS_T) != DISJOINT)
            when_receive_render (self, 0, contain (sm->BS_T));
          if (self->on_frame)
            self->on_frame (self, tnv, self->data);
          tnv += tvi;
        }
    }
  return TRUE;
}
