#pragma once

#include "public/orrery.h"

#include <glib.h>

/* DEVStone (Glinsky and Wainer, 2005) as documents, with the structure that Cadmium gives it. */

typedef enum
{
  DEVSTONE_LI,
  DEVSTONE_HI,
  DEVSTONE_HO,
  DEVSTONE_HOMOD
} DevstoneFamily;

typedef struct
{
  DevstoneFamily family;
  guint width, depth;
} Devstone;

static inline const char *
devstone_get_family_name (DevstoneFamily family)
{
  return (const char *[]){ "LI", "HI", "HO", "HOmod" }[family];
}

/* Internal and external, by the closed forms. The generator's own is not among them. */
static inline guint64
devstone_count_transitions (Devstone self)
{
  guint64 n = self.width - 1, levels = self.depth - 1, triangle = n * (n + 1) / 2;

  if (self.family == DEVSTONE_HOMOD)
    return 2 * (1 + levels * (triangle + n * self.width) + n * (levels * (levels - 1) / 2) * (triangle + n));
  return 2 * (1 + levels * (self.family == DEVSTONE_LI ? n : triangle));
}

static inline void
devstone_output (OrreryModel *model, void *state)
{
  orrery_send_number (model, 0, 1);
}

static inline OrreryTime
devstone_external (OrreryModel *model, void *state, OrreryTime elapsed, const OrreryMessage *bag)
{
  return 0;
}

static inline OrreryTime
devstone_internal (OrreryModel *model, void *state)
{
  return ORRERY_NEVER;
}

/* The plugin "devstone". */
#define DEVSTONE_ATOMIC                                                                                      \
  (&(OrreryAtomic){ sizeof (OrreryAtomic), .output = devstone_output, .internal = devstone_internal,         \
                    .external = devstone_external })

/* The ends are named by the ids of models; an empty one is the holder. */
static inline void
devstone_couple (GString *xml, const char *from, const char *from_port, const char *to, const char *to_port,
                 const char *to_index)
{
  g_string_append (xml, "<coupling");
  if (*from)
    g_string_append_printf (xml, " from='%s'", from);
  if (*to)
    g_string_append_printf (xml, " to='%s'", to);
  g_string_append_printf (xml, " from-port='%s' to-port='%s' to-index='%s'/>\n", from_port, to_port,
                          to_index);
}

static inline void
devstone_add_row (GString *xml, const char *name, guint count)
{
  g_string_append_printf (xml, "<model name='%s' id='%s' instance-of='atomic' count='%u'/>\n", name, name,
                          count);
}

static inline void
devstone_add_rows (GString *xml, guint n, guint level, const char *inner)
{
  for (guint row = 1; row <= n + 1; row++)
    {
      g_autofree char *name = g_strdup_printf ("a%u-%u", level, row);
      g_autofree char *above = g_strdup_printf ("a%u-%u", level, row - 1);

      devstone_add_row (xml, name, row == 1 ? n : n + 2 - row);
      devstone_couple (xml, "", "in2", name, "in", row == 1 ? "" : "0");
      if (row == 1)
        devstone_couple (xml, name, "out", inner, "in2", "");
      else
        devstone_couple (xml, name, "out", above, "in", row == 2 ? "" : "index + 1");
    }
}

static inline void
devstone_add_level (Devstone self, guint level, GString *xml)
{
  g_autofree char *atomics = g_strdup_printf ("a%u", level);
  g_autofree char *inner = g_strdup_printf ("c%u", level - 1);

  g_string_append_printf (
      xml,
      "<model name='c%u' id='c%u'><port name='in'/><port name='in2'/><port name='out' direction='output'/><port name='out2' direction='output'/>\n",
      level, level);
  if (level == 1)
    devstone_add_row (xml, inner, 1);
  else
    devstone_add_level (self, level - 1, xml);
  devstone_couple (xml, "", "in", inner, "in", "");
  devstone_couple (xml, inner, "out", "", "out", "");
  if (level > 1 && self.family == DEVSTONE_HOMOD)
    devstone_add_rows (xml, self.width - 1, level, inner);
  else if (level > 1)
    {
      devstone_add_row (xml, atomics, self.width - 1);
      devstone_couple (xml, "", self.family == DEVSTONE_HO ? "in2" : "in", atomics, "in", "");
      if (self.family != DEVSTONE_LI)
        devstone_couple (xml, atomics, "out", atomics, "in", "index + 1");
      if (self.family == DEVSTONE_HO)
        {
          devstone_couple (xml, "", "in2", inner, "in2", "");
          devstone_couple (xml, atomics, "out", "", "out2", "");
        }
    }
  g_string_append (xml, "</model>\n");
}

/* The whole text of a document. Its atomic models are the plugin, or else machines. */
static inline char *
devstone_write (Devstone self, gboolean in_c)
{
  GString *xml = g_string_new (
      "<orrery><simulation formalism='parallel'/>\n"
      "<model name='generator' id='generator'><port name='out' direction='output'/><state name='ready' id='ready'/><state name='spent' id='spent'/>"
      "<transition from='ready' to='spent' action='out.out = 1'/></model>\n");
  g_autofree char *top = g_strdup_printf ("c%u", self.depth);

  g_string_append_printf (
      xml,
      "<model name='atomic' id='atomic' definition='true' plugin='%s'><port name='in'/><port name='out' direction='output'/>%s</model>\n",
      in_c ? "devstone" : "",
      in_c
          ? ""
          : "<state name='passive' id='passive'/><state name='active' id='active'/><transition from='passive' to='active' on='input'/>"
            "<transition from='active' to='passive' action='out.out = 1'/>");
  devstone_add_level (self, self.depth, xml);
  devstone_couple (xml, "generator", "out", top, "in", "");
  devstone_couple (xml, "generator", "out", top, "in2", "");
  return g_string_free (g_string_append (xml, "</orrery>\n"), FALSE);
}
