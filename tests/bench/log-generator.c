#include "log-generator.h"

#include "base/orr-number.h"
#include "base/orr-output.h"

#define BUFFER_SIZE (1 << 20)
#define N_LINES 8     /* coupled models under the top */
#define N_STATIONS 12 /* atomic models in each */

typedef struct
{
  const LogShape *shape;
  OrrOutput *output;
  GError *error;
  guint64 written;
  guint64 random;
  guint64 now; /* in milliseconds */
  char time[32];
  GPtrArray *names;
  char *end;
  char buffer[BUFFER_SIZE + 1024];
} Generator;

static guint
draw (Generator *self, guint limit)
{
  self->random = self->random * G_GUINT64_CONSTANT (6364136223846793005) + 1;
  return (guint) ((self->random >> 32) * limit >> 32);
}

/* printf would take longer than all that is measured. */
static char *
write_digits (char *out, guint64 number, int width)
{
  while (width < 18 && number >= (guint64) orr_power_of_ten (width))
    width++;
  for (int i = width; i-- > 0; number /= 10)
    out[i] = (char) ('0' + number % 10);
  out[width] = '\0';
  return out + width;
}

static char *
write_fixed (char *out, guint64 mantissa, int decimals)
{
  guint64 unit = (guint64) orr_power_of_ten (decimals);

  return write_digits (stpcpy (write_digits (out, mantissa / unit, 1), "."), mantissa % unit, decimals);
}

static void
write_clock (const Generator *self, char *out, guint64 ms)
{
  out = stpcpy (write_digits (out, ms / 3600000, 2), ":");
  out = stpcpy (write_digits (out, ms / 60000 % 60, 2), ":");
  out = stpcpy (write_digits (out, ms / 1000 % 60, 2), ":");
  stpcpy (write_digits (out, ms % 1000, 3), self->shape->dialect == LOG_LOPEZ ? ":0" : "");
}

static void
set_time (Generator *self, guint64 ms)
{
  self->now = ms;
  if (self->shape->dialect == LOG_CSV)
    write_fixed (self->time, ms, 3);
  else
    write_clock (self, self->time, ms);
}

/* A third of the values are small states, and the rest are measurements that hardly ever repeat. */
static void
write_number (Generator *self, char *out)
{
  guint mantissa = draw (self, 3) == 0 ? draw (self, 5) * 100000 : draw (self, 10000000);

  write_fixed (stpcpy (out, mantissa < 1000000 ? "     " : "    "), mantissa, 5);
}

/* A population, and the shares of it that are susceptible, infected and recovered. */
static void
write_tuple (Generator *self, char *out)
{
  gboolean lopez = self->shape->dialect == LOG_LOPEZ;
  int digits = (int) self->shape->digits;
  guint whole = (guint) orr_power_of_ten (digits);
  guint ill = draw (self, whole);
  guint recovered = draw (self, ill + 1);
  guint shares[] = { whole - ill, ill - recovered, recovered };

  out = stpcpy (out, lopez ? "[100" : "<100");
  for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
    out = write_fixed (stpcpy (out, lopez ? ", " : ","), shares[i], digits);
  stpcpy (out, lopez ? "]" : ">");
}

static void
flush (Generator *self)
{
  gsize size = (gsize) (self->end - self->buffer);

  if (!self->error)
    orr_output_write (self->output, self->buffer, size, &self->error);
  self->end = self->buffer;
}

static void
put_line (Generator *self, const char *const *parts)
{
  const char *start = self->end;

  for (; *parts; parts++)
    self->end = stpcpy (self->end, *parts);
  *self->end++ = '\n';
  self->written += (guint64) (self->end - start);
  if (self->end - self->buffer >= BUFFER_SIZE)
    flush (self);
  if (self->shape->restless)
    set_time (self, self->now + 1 + draw (self, 20));
}

#define PUT_LINE(self, ...) put_line (self, (const char *[]){ __VA_ARGS__, NULL })

/* @port and @value may be NULL. */
static void
put_message (Generator *self, const char *kind, const char *from, const char *port, const char *value,
             const char *to)
{
  gboolean lopez = self->shape->dialect == LOG_LOPEZ;

  PUT_LINE (self, lopez ? "0 / L / " : "Mensaje ", kind, " / ", self->time, " / ", from, port ? " / " : "",
            port ? port : "", value ? " / " : "", value ? value : "", lopez ? " / " : " para ", to);
}

static void
put_cell (Generator *self, guint cell, gboolean is_first_step)
{
  const char *name = self->names->pdata[cell];
  const char *separator = self->shape->commas ? "," : ";";
  char value[96], id[16];

  (self->shape->digits ? write_tuple : write_number) (self, value);
  switch (self->shape->dialect)
    {
    case LOG_CLASSIC:
      put_message (self, is_first_step ? "I" : "*", "field(02)", NULL, NULL, name);
      put_message (self, "Y", name, "out", value, "field(02)");
      put_message (self, "D", name, NULL, "...", "field(02)");
      name = self->names->pdata[(cell + 1) % self->names->len];
      put_message (self, "X", "field(02)", "neighborchange", value, name);
      put_message (self, "D", name, NULL, "00:00:00:100", "field(02)");
      break;
    case LOG_LOPEZ:
      put_message (self, "Y", name, "out_people", value, "field(02)");
      write_number (self, value);
      put_message (self, "Y", name, "out", value, "field(02)");
      break;
    case LOG_CSV:
      write_digits (id, cell + 1, 1);

      /* A lone number makes the shortest lines that Cadmium writes: states only, such as "<23.683>". */
      if (self->shape->digits == 0)
        stpcpy (write_fixed (stpcpy (value, "<"), draw (self, 100000), 3), ">");
      else
        PUT_LINE (self, self->time, separator, id, separator, name, separator, "outputNeighborhood",
                  separator, value);
      PUT_LINE (self, self->time, separator, id, separator, name, separator, separator, value);
      break;
    default:
      PUT_LINE (self, "State for model field_", name, " is ", value);
    }
}

/* One station passes a job to the next, which for the last of a line is in the next line. */
static void
put_job (Generator *self)
{
  guint line = draw (self, N_LINES);
  guint station = draw (self, N_STATIONS);
  gboolean leaves = station + 1 == N_STATIONS;
  char **from = (char **) self->names->pdata + line * (N_STATIONS + 1);
  char **to = (char **) self->names->pdata + (line + (guint) leaves) % N_LINES * (N_STATIONS + 1);
  const char *receiver = to[1 + (station + 1) % N_STATIONS];
  char value[32], wait[32];

  write_number (self, value);
  write_clock (self, wait, draw (self, 60000));
  put_message (self, "*", "Root(00)", NULL, NULL, "top(01)");
  put_message (self, "*", "top(01)", NULL, NULL, *from);
  put_message (self, "*", *from, NULL, NULL, from[1 + station]);
  put_message (self, "Y", from[1 + station], "done", value, *from);
  put_message (self, "D", from[1 + station], NULL, "...", *from);
  if (leaves)
    {
      put_message (self, "Y", *from, "out", value, "top(01)");
      put_message (self, "X", "top(01)", "in", value, *to);
    }
  put_message (self, "X", *to, "job", value, receiver);
  put_message (self, "D", receiver, NULL, wait, *to);
  put_message (self, "D", *to, NULL, wait, "top(01)");
  put_message (self, "D", "top(01)", NULL, wait, "Root(00)");
}

static GPtrArray *
make_names (const LogShape *shape)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  guint spread = MAX (shape->spread, 1);

  for (guint i = 0; shape->dialect == LOG_COUPLED && i < N_LINES * (N_STATIONS + 1); i++)
    g_ptr_array_add (names,
                     g_strdup_printf ("%s%u(%02u)", i % (N_STATIONS + 1) ? "station" : "line", i, i + 2));
  for (guint i = 0; i < shape->side * shape->side; i++)
    g_ptr_array_add (names, g_strdup_printf (shape->dialect <= LOG_LOPEZ ? "field(%u,%u)(%02u)" : "(%u,%u)",
                                             i / shape->side * spread, i % shape->side * spread, i + 3));
  return names;
}

/* Every cell reports at the start, and after that a different third of them at each step. */
static void
put_step (Generator *self, guint64 size)
{
  gboolean is_first = self->now == 0;

  if (self->shape->dialect == LOG_COUPLED)
    {
      put_job (self);
      set_time (self, self->now + draw (self, 2000));
      return;
    }
  if (self->shape->dialect == LOG_CADMIUM_STATES)
    PUT_LINE (self, self->time);
  for (guint cell = 0; cell < self->names->len && self->written < size; cell++)
    if (is_first || draw (self, 3) == 0)
      put_cell (self, cell, is_first);
  set_time (self, self->now + 100);
}

gboolean
log_generate_awkward (LogQuirk quirk, guint count, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      guint ms = quirk == LOG_ONE_INSTANT ? 1000 * ((guint) (i > 0) + (i + 1 == count)) : i;

      g_string_append_printf (text, "Mensaje Y / 00:%02u:%02u:%03u / ", ms / 60000, ms / 1000 % 60,
                              ms % 1000);
      if (quirk == LOG_DISTINCT_CELL_VALUES)
        g_string_append_printf (text, "field(%u,%u)(03) / out / job%u para field(02)\n", i / 100 % 100,
                                i % 100, i);
      else
        g_string_append_printf (text,
                                quirk == LOG_DISTINCT_VALUES  ? "pump%u(02) / out / job%u para top(01)\n"
                                : quirk == LOG_DISTINCT_PORTS ? "pump%u(02) / out%u / 1 para top(01)\n"
                                                              : "pump%u(02) / out / %u para top(01)\n",
                                i % 10, i);
    }
  return g_file_set_contents_full (path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE, 0666,
                                   error);
}

gboolean
log_generate (const LogShape *shape, guint64 size, const char *path, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_autoptr (GPtrArray) names = make_names (shape);
  g_autofree Generator *self = g_new0 (Generator, 1);

  if (!output)
    return FALSE;
  self->shape = shape;
  self->output = output;
  self->names = names;
  self->end = self->buffer;
  if (shape->dialect == LOG_CSV)
    PUT_LINE (self, shape->commas ? "time,model_id,model_name,port_name,data"
                                  : "sep=;\ntime;model_id;model_name;port_name;data");
  for (guint64 goal = shape->jumps_back ? size / 2 : size; self->written < size && !self->error; goal = size)
    for (set_time (self, 0); self->written < goal && !self->error;)
      put_step (self, goal);
  flush (self);
  if (!self->error)
    return orr_output_commit (output, error);
  g_propagate_error (error, self->error);
  return FALSE;
}
