#pragma once

#include "base/orr-time.h"

/* A random GK-DEVS model, as plain data and as a document. Any part may have behaviour and children at once.
 * Parts are numbered parents first, and part 0 is the scene. Delays are whole seconds, so that ties are
 * common. */

#define MAX_PARTS 24
#define MAX_WIRES 64
#define N_PHASES 3
#define N_PORTS 2 /* each way */
#define MODULUS 10007
#define FOR_EVER G_MAXINT64

typedef struct
{
  OrrTime delay;
  int port; /* that it sends on */
  gboolean sends_twice;
  int next;
  int jumps[N_PORTS]; /* the phase after an input on each port, or -1 to stay */
  double velocity[3], spin[3];
} Phase;

typedef struct
{
  int parent, end;
  int priority, own_priority;
  gboolean behaves;
  Phase phases[N_PHASES];
  double position[3], rotation[3];
} Part;

typedef struct
{
  int part, port;
  gboolean is_input;
} Pin;
typedef struct
{
  int holder;
  Pin from, to;
} Wire;

typedef struct
{
  Part parts[MAX_PARTS];
  Wire wires[MAX_WIRES];
  int n_parts, n_wires;
} Hierarchy;

/* The discrete state. Its sum depends on every step and message, and on their order. */
typedef struct
{
  const Part *part;
  int phase;
  gint64 sum;
  OrrTime left;
} Life;

static inline void
life_enter (Life *self, int phase)
{
  self->phase = phase;
  self->left = self->part->behaves ? self->part->phases[phase].delay : FOR_EVER;
}

static inline void
life_step (Life *self)
{
  self->sum = (self->sum * 31 + 7) % MODULUS;
  life_enter (self, self->part->phases[self->phase].next);
}

static inline void
life_receive (Life *self, OrrTime elapsed, int port, gint64 value)
{
  int jump = self->part->phases[self->phase].jumps[port];

  self->sum = (self->sum * 17 + value + port + 1) % MODULUS;
  if (jump >= 0)
    life_enter (self, jump);
  else if (self->left != FOR_EVER)
    self->left -= elapsed;
}

static inline gboolean
pin_equal (Pin a, Pin b)
{
  return a.part == b.part && a.port == b.port && a.is_input == b.is_input;
}

static inline int
pick (GRand *dice, int low, int high)
{
  return g_rand_int_range (dice, low, high + 1);
}

static inline void
make_phase (Phase *self, GRand *dice)
{
  static const OrrTime delays[] = {
    0, ORR_SECOND, ORR_SECOND, ORR_SECOND, 2 * ORR_SECOND, 2 * ORR_SECOND, 3 * ORR_SECOND, FOR_EVER
  };

  self->delay = delays[pick (dice, 0, G_N_ELEMENTS (delays) - 1)];
  self->port = pick (dice, 0, N_PORTS - 1);
  self->sends_twice = pick (dice, 0, 3) == 0;
  self->next = pick (dice, 0, N_PHASES - 1);
  for (int i = 0; i < N_PORTS; i++)
    self->jumps[i] = pick (dice, 0, 1) ? -1 : pick (dice, 0, N_PHASES - 1);
  for (int i = 0; i < 3; i++)
    {
      self->velocity[i] = pick (dice, -1, 1);
      self->spin[i] = 15 * pick (dice, -2, 2);
    }
}

static inline void
add_part (Hierarchy *self, GRand *dice, int parent, int depth)
{
  int number = self->n_parts++;
  Part *part = &self->parts[number];

  *part = (Part){ parent };
  if (number > 0)
    {
      part->priority = pick (dice, 0, 2) ? 0 : pick (dice, -2, 2);
      part->own_priority = pick (dice, 0, 2) ? 0 : pick (dice, -2, 2);
      part->behaves = pick (dice, 0, 3) > 0;
      for (int i = 0; i < N_PHASES; i++)
        make_phase (&part->phases[i], dice);
      if (part->phases[0].delay == 0)
        part->phases[0].delay = ORR_SECOND;
      for (int i = 0; i < 3; i++)
        {
          part->position[i] = pick (dice, -5, 5);
          part->rotation[i] = 30 * pick (dice, -3, 3);
        }
    }
  for (int n = depth == 4 ? 0 : pick (dice, depth == 0 ? 2 : 0, 3); n > 0 && self->n_parts < MAX_PARTS; n--)
    add_part (self, dice, number, depth + 1);
  part->end = self->n_parts;
}

static inline gboolean
leads_to (const Hierarchy *self, Pin from, Pin to)
{
  for (int i = 0; i < self->n_wires; i++)
    if (pin_equal (self->wires[i].from, from) && leads_to (self, self->wires[i].to, to))
      return TRUE;
  return pin_equal (from, to);
}

/* Any model below the holder, at any depth; or the holder itself, by a port of either direction. */
static inline Pin
pick_pin (const Hierarchy *self, GRand *dice, int holder, gboolean is_input)
{
  int part = pick (dice, MAX (holder, 1), self->parts[holder].end - 1);

  return (Pin){ part, pick (dice, 0, N_PORTS - 1), part == holder ? pick (dice, 0, 1) : is_input };
}

static inline void
make_hierarchy (Hierarchy *self, guint32 seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

  self->n_parts = self->n_wires = 0;
  add_part (self, dice, -1, 0);
  for (int holder = 0; holder < self->n_parts; holder++)
    for (int n = pick (dice, 1, self->parts[holder].end - holder + 2); n > 0 && self->n_wires < MAX_WIRES;
         n--)
      {
        Wire wire = { holder };

        wire.from = pick_pin (self, dice, holder, FALSE);
        wire.to = pick_pin (self, dice, holder, TRUE);
        if ((wire.from.part != holder || wire.to.part != holder) && !leads_to (self, wire.to, wire.from))
          self->wires[self->n_wires++] = wire;
      }
}

static inline void
write_phase (const Phase *self, int part, int number, GString *xml)
{
  g_string_append_printf (xml, "<state name='p%d' id='m%dp%d'/>", number, part, number);
  g_string_append_printf (xml, "<flow state='m%dp%d' of='position' rate='(%g, %g, %g)'/>", part, number,
                          self->velocity[0], self->velocity[1], self->velocity[2]);
  g_string_append_printf (xml, "<flow state='m%dp%d' of='rotation' rate='(%g, %g, %g)'/>", part, number,
                          self->spin[0], self->spin[1], self->spin[2]);
  if (self->delay != FOR_EVER)
    {
      g_string_append_printf (xml,
                              "<transition from='m%dp%d' to='m%dp%d' after='%d' action='out.o%d = total; ",
                              part, number, part, self->next, (int) (self->delay / ORR_SECOND), self->port);
      if (self->sends_twice)
        g_string_append_printf (xml, "out.o%d = total + 1; ", 1 - self->port);
      g_string_append_printf (xml, "total = (total * 31 + 7) %% %d'/>", MODULUS);
    }
  for (int port = 0; port < N_PORTS; port++)
    {
      g_string_append_printf (
          xml,
          "<transition from='m%dp%d' on='input' port='i%d' action='total = (total * 17 + value + %d) %% %d'",
          part, number, port, port + 1, MODULUS);
      if (self->jumps[port] >= 0)
        g_string_append_printf (xml, " to='m%dp%d'", part, self->jumps[port]);
      g_string_append (xml, "/>");
    }
}

static inline void
write_pin (Pin self, int holder, const char *side, GString *xml)
{
  if (self.part != holder)
    g_string_append_printf (xml, " %s='m%d'", side, self.part);
  g_string_append_printf (xml, " %s-port='%c%d'", side, self.is_input ? 'i' : 'o', self.port);
}

/* The elements of part @number, and of all that it holds. */
static inline void
write_part (const Hierarchy *self, int number, GString *xml)
{
  const Part *part = &self->parts[number];

  if (number > 0)
    g_string_append_printf (
        xml,
        "<model name='m%d' id='m%d' priority='%d' own-priority='%d' position='%g %g %g' rotation='%g %g %g' shape='box'>"
        "<port name='i0'/><port name='i1'/><port name='o0' direction='output'/><port name='o1' direction='output'/>",
        number, number, part->priority, part->own_priority, part->position[0], part->position[1],
        part->position[2], part->rotation[0], part->rotation[1], part->rotation[2]);
  if (part->behaves)
    g_string_append_printf (xml, "<variable name='total' type='integer' initial='%d'/>", number);
  for (int i = 0; part->behaves && i < N_PHASES; i++)
    write_phase (&part->phases[i], number, i, xml);
  for (int child = number + 1; child < part->end; child = self->parts[child].end)
    write_part (self, child, xml);
  for (int i = 0; i < self->n_wires; i++)
    if (self->wires[i].holder == number)
      {
        g_string_append (xml, "<coupling");
        write_pin (self->wires[i].from, number, "from", xml);
        write_pin (self->wires[i].to, number, "to", xml);
        g_string_append (xml, "/>");
      }
  if (number > 0)
    g_string_append (xml, "</model>\n");
}
