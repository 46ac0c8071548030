#pragma once

#include "scene-chance.h"

/* A random scene in which models move in every way that they can. */

#define CIRCUS_MODELS 36
#define CIRCUS_SECONDS 12

typedef struct
{
  GRand *random;
  GString *text;
  GPtrArray *paths; /* of the models so far, as expressions */
} Circus;

static inline int
circus_roll (Circus *self, int n)
{
  return g_rand_int_range (self->random, 0, n);
}

/* @format takes three numbers. */
static inline void
circus_add_vector (Circus *self, const char *format, double low, double high)
{
  OrrVec v = pick_vector (self->random, low, high);

  g_string_append_printf (self->text, format, v.x, v.y, v.z);
}

static inline void
circus_add_motion (Circus *self)
{
  static const char *const motions[] = {
    "<flow of='position' rate='(%.2f, %.2f, %.2f)'/>",
    "<flow of='position' rate='(%.2f * cos(time), %.2f, %.2f * time / 4)'/>",
    "<flow of='rotation' rate='(%.2f, %.2f, %.2f) * 30'/>",
    "<joint name='j' axis='%.2f 1 %.2f' pivot='%.2f 1 0'/><flow of='j' rate='50'/>",
    "<joint name='j' kind='prismatic' axis='%.2f %.2f 1'/><flow of='j' rate='%.2f'/>",
    "<state name='s'/><transition after='2.5' action='glide(self, (%.2f, %.2f, %.2f) * uniform(-9, 9), 4s)'/>",
    "<state name='s'/><transition after='1.5' action='place(self, (%.2f, %.2f, %.2f) * uniform(-9, 9))'/>",
    "<binding property='position' expression='(%.2f, %.2f, %.2f) * time'/>",
    "<binding property='position' expression='(%.2f, %.2f, %.2f) * 20'/>",
    "<binding property='rotation' expression='(%.2f, %.2f, %.2f) * time * 20'/>",
    "<binding property='size' expression='(2 + %.2f, 2 + %.2f, 2 + %.2f) * (0.2 + time / 4)'/>",
    "<binding property='visible' expression='sin(time + %.2f) &gt; %.2f * %.2f'/>",
    ("<state id='@a' name='a'/><state id='@b' name='b' color='#ff0000' hidden='true'/><transition from='@a' to='@b' "
     "after='2'/><transition from='@b' to='@a' after='1'/><animation port='state' text='hi' end='%.2f %.2f %.2f' length='2'/>"
     "<animation port='state' effect='pulse' length='2'/>"),
    "<port name='out' direction='output'/><state name='s'/><transition after='1.2' action='out.out = %.2f + %.2f + %.2f'/>",
  };
  g_autoptr (GString) motion = g_string_new (motions[circus_roll (self, G_N_ELEMENTS (motions))]);
  g_autofree char *prefix = g_strdup_printf ("s%zu", self->text->len);

  g_string_replace (motion, "@", prefix, 0);
  circus_add_vector (self, motion->str, -1, 1);
}

/* @path is NULL within a definition. */
static inline void
circus_add_model (Circus *self, const char *path, guint depth)
{
  static const char *const shapes[] = {
    "", "", "shape='none'", "shape='box'", "shape='cone'", "shape='sphere'"
  };
  gsize number = self->text->len;
  char *own = path ? g_strdup_printf ("%s.m%zu", path, number) : NULL;

  g_string_append_printf (self->text, "<model id='m%zu' name='m%zu' %s", number, number,
                          shapes[circus_roll (self, G_N_ELEMENTS (shapes))]);
  circus_add_vector (self, " position='%.2f %.2f %.2f'", -24.0 / (1 + 3 * depth), 24.0 / (1 + 3 * depth));
  if (circus_roll (self, 2))
    circus_add_vector (self, " rotation='%.0f %.0f %.0f'", -180, 180);
  if (circus_roll (self, 2))
    circus_add_vector (self, " size='%.3f %.3f %.3f'", circus_roll (self, 3) ? 0.1 : -4, 4);
  g_string_append (self->text, circus_roll (self, 30) ? ">" : " hidden='true'>");
  if (circus_roll (self, 3))
    circus_add_motion (self);
  if (own)
    g_ptr_array_add (self->paths, own);
  for (int n = depth < 3 ? circus_roll (self, 3) : 0; n > 0; n--)
    circus_add_model (self, own, depth + 1);
  g_string_append (self->text, "</model>");
}

static inline const char *
circus_choose (Circus *self)
{
  return circus_roll (self, 6) ? self->paths->pdata[circus_roll (self, (int) self->paths->len)] : "scene";
}

/* It makes a tray with a crumb on it, hands them on twice and destroys them. An authored ball rides along. */
static inline void
circus_add_juggler (Circus *self, guint number)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = g_strdup_printf ("j%u", number);
  const char *hosts[4];

  for (guint i = 0; i < G_N_ELEMENTS (hosts); i++)
    hosts[i] = circus_choose (self);
  g_string_printf (
      text,
      "<model name='@ball' position='3 %u 0'><model name='dot' position='0 0 2'/></model>"
      "<model id='@' name='@' position='%u -9 0'><variable name='t' type='model'/><variable name='c' type='model'/>"
      "<port name='out' direction='output'/><port name='in' direction='input'/>"
      "<state id='@a' name='a'/><state id='@b' name='b'/><state id='@c' name='c'/><state id='@d' name='d'/>"
      "<transition from='@a' to='@b' after='uniform(0.2, 1)' action='t = create(tray, %s); c = create(crumb, t); out.out = 1'/>"
      "<transition from='@b' to='@c' after='uniform(0, 1)' action='attach(t, %s); glide(t, (2, 1, 0), 5s); attach(scene.@ball, c)'/>"
      "<transition from='@c' to='@d' after='uniform(0, 1)' action='attach(c, %s); attach(t, c); place(c, (0, 4, 1))'/>"
      "<transition from='@d' to='@a' after='uniform(0, 1)' action='attach(scene.@ball, %s); destroy(c)'/></model>"
      "<coupling from='@' from-port='out' to='post' to-port='in'/>",
      3 * number, 3 * number, hosts[0], hosts[1], hosts[2], hosts[3]);
  g_string_replace (text, "@", name, 0);
  g_string_append (self->text, text->str);
}

/* It stands at @middle. With @is_crowded, it has enough bystanders to count as a crowd. */
static inline OrrProject *
circus_open (GRand *random, OrrVec middle, gboolean is_crowded)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Circus self = { random, text, paths };

  g_string_printf (text, "<playback travel='%d'/><model name='ring' shape='none' position='%.0f %.0f %.0f'>",
                   circus_roll (&self, 2), middle.x, middle.y, middle.z);
  while (paths->len < CIRCUS_MODELS)
    circus_add_model (&self, "scene.ring", 0);
  g_string_append_printf (
      text, "<model name='bystander' shape='box' position='-90 40 0' count='%d' spacing='2 0 0'/></model>",
      is_crowded ? ORR_STAGE_CROWD : 2);
  g_string_append (
      text,
      "<model id='post' name='post'><port name='in' direction='input'/><state name='s'/>"
      "<transition on='input' port='in'/><flow of='position' rate='(1, 1, 0)'/></model>"
      "<model name='crumb' definition='true' position='1 0 1' shape='sphere'/>"
      "<model name='drop' definition='true'><state name='s'/><flow of='position' rate='(3, time, 1)'/>"
      "<transition after='uniform(2, 5)' action='destroy(self)'/></model>"
      "<model name='fountain' position='9 9 3' rotation='10 0 40'><variable name='d' type='model'/><state name='s'/>"
      "<transition after='0.08' action='d = create(drop, self); place(d, (uniform(-30, 30), 0, 0))'/></model>"
      "<model name='tray' definition='true' position='0 2 0'>");
  circus_add_model (&self, NULL, 2);
  g_string_append (text, "</model>");
  for (guint i = 0; i < 4; i++)
    circus_add_juggler (&self, i);
  return orr_test_open_scene (text->str);
}
