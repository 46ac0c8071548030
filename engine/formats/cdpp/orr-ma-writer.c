#include "formats/cdpp/orr-ma-exporter.h"

#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-path.h"
#include "cells/orr-cell-value.h"
#include "formats/cdpp/orr-ma-classes.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-cell-reading.h"
#include "model/orr-couplings.h"
#include "model/orr-names.h"
#include "sim/orr-events.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrMaExporter out;
  const OrrPopulation *population;
  guint32 top;
  const char **names; /* for each entity; NULL for mere scenery */
} Writer;

char *
orr_ma_dup_word (const char *name)
{
  char *word = g_ascii_strdown (*name ? name : "_", -1);

  for (char *p = word; *p; p++)
    if (!g_ascii_isalnum (*p) && *p != '-' && (guchar) *p < 0x80)
      *p = '_';
  return word;
}

const char *
orr_ma_claim_name (OrrMaExporter *self, const char *wish)
{
  g_autofree char *word = orr_ma_dup_word (wish);
  double number;
  char *name = g_strconcat (orr_number_parse (orr_span (word), &number) ? "m" : "", word, NULL);

  for (guint n = g_hash_table_size (self->taken); g_hash_table_contains (self->taken, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", word, n);
    }
  g_hash_table_add (self->taken, name);
  return name;
}

GString *
orr_ma_open_file (OrrMaExporter *self, const char *part, const char *extension, const char **name)
{
  char *whole = g_strconcat (self->stem, part ? "-" : "", part ? part : "", extension, NULL);
  GString *text = g_string_new (NULL);

  g_hash_table_insert (self->files, whole, text);
  *name = whole;
  return text;
}

static const OrrEntity *
get (const Writer *self, guint32 entity)
{
  return orr_population_get (self->population, entity);
}

static void
lose (const Writer *self, guint32 entity, const char *kind)
{
  g_autofree char *path = entity > 0 ? orr_population_dup_path (self->population, entity) : NULL;

  orr_losses_add (self->out.losses, kind, path);
}

static gboolean
takes_part (const Writer *self, guint32 entity)
{
  const OrrNode *body = get (self, entity)->body;

  if (body->type != &orr_cell_space_type)
    return orr_model_has_behavior (body) || orr_node_find_child (body, &orr_port_type) ||
           orr_node_find_child (body, &orr_cpp_class_type);
  if (!orr_cell_space_has_rules (body))
    lose (self, entity, _("Cell spaces without rules are left out"));
  return orr_cell_space_has_rules (body);
}

static int
compare_priorities (gconstpointer a, gconstpointer b, gpointer writer)
{
  gint64 first = orr_node_get (get (writer, *(const guint32 *) a)->node, "priority")->integer;
  gint64 second = orr_node_get (get (writer, *(const guint32 *) b)->node, "priority")->integer;

  return (first < second) - (first > second);
}

/* Those (guint32) that take part, as SELECT orders them. */
static GArray *
list_children (const Writer *self, guint32 parent)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 child = parent + 1; child < get (self, parent)->end; child = get (self, child)->end)
    if (self->names[child])
      g_array_append_val (children, child);
  g_array_sort_with_data (children, compare_priorities, (gpointer) self);
  return children;
}

static gboolean
is_atomic (const Writer *self, guint32 entity)
{
  guint32 child = entity + 1;

  while (child < get (self, entity)->end && !self->names[child])
    child = get (self, child)->end;
  return child == get (self, entity)->end && get (self, entity)->body->type == &orr_model_type;
}

/* The scene is [top], unless all that takes part is one model of that name. */
static void
choose_names (Writer *self)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GArray) outermost = NULL;

  for (guint32 e = self->population->n_authored; e-- > 1;)
    if (self->names[e] || takes_part (self, e))
      self->names[e] = self->names[get (self, e)->parent] = "";
  outermost = list_children (self, 0);
  if (outermost->len == 1 && !is_atomic (self, self->top = g_array_index (outermost, guint32, 0)) &&
      g_ascii_strcasecmp (orr_node_get (get (self, self->top)->node, "name")->text, "top") == 0)
    self->names[0] = NULL;
  else
    self->top = 0;
  for (guint32 e = self->top; e < self->population->n_authored; e++)
    if (self->names[e])
      {
        g_string_assign (name, e > 0 ? orr_node_get (get (self, e)->node, "name")->text : "top");
        if (get (self, e)->count > 0)
          g_string_append_printf (name, "_%u", get (self, e)->index);
        self->names[e] = orr_ma_claim_name (&self->out, name->str);
      }
}

static void
write_components (Writer *self, guint32 parent)
{
  g_autoptr (GArray) children = list_children (self, parent);

  for (guint i = 0; i < children->len; i++)
    {
      guint32 child = g_array_index (children, guint32, i);
      const OrrNode *body = get (self, child)->body, *class = orr_node_find_child (body, &orr_cpp_class_type);
      const char *written = orr_node_get (class ? class : body, "name")->text;
      g_autofree char *word = orr_ma_dup_word (written);

      g_string_append_printf (self->out.text, "components : %s", self->names[child]);
      if (is_atomic (self, child))
        g_string_append_printf (self->out.text, "@%s",
                                g_ascii_strcasecmp (word, written) == 0 ? written : word);
      g_string_append_c (self->out.text, '\n');
    }
}

static void
write_ports (Writer *self, const OrrNode *body)
{
  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_port_type)
      {
        OrrEnd end = orr_port_get_end (orr_node_get_child (body, i));
        g_autofree char *word = orr_ma_dup_word (end.port);

        g_string_append_printf (self->out.text, "%s : %s\n", end.is_input ? "in" : "out", word);
      }
}

/* "port" or "port@child", for each model that this side of @coupling stands for. */
static GPtrArray *
list_ends (const Writer *self, guint32 scope, const OrrNode *coupling, OrrSide side)
{
  OrrEnd end = orr_coupling_get_end (self->population->document, coupling, side);
  g_autofree char *port = end.model ? orr_ma_dup_word (end.port) : NULL;
  GPtrArray *ends = g_ptr_array_new_with_free_func (g_free);

  if (end.model == coupling->parent && end.is_input == (side == ORR_SIDE_SOURCE))
    g_ptr_array_add (ends, g_strdup (port));
  for (guint32 child = scope + 1; child < get (self, scope)->end; child = get (self, child)->end)
    if (get (self, child)->node == end.model && self->names[child])
      g_ptr_array_add (ends, g_strconcat (port, "@", self->names[child], NULL));
  return ends;
}

static void
write_link (Writer *self, guint32 scope, const OrrNode *coupling)
{
  g_autoptr (GPtrArray) sources = list_ends (self, scope, coupling, ORR_SIDE_SOURCE);
  g_autoptr (GPtrArray) targets = list_ends (self, scope, coupling, ORR_SIDE_TARGET);
  g_autofree char *title = orr_coupling_describe (self->population->document, coupling);

  if (sources->len == 0 || targets->len == 0 || orr_coupling_is_indexed (coupling))
    {
      orr_losses_add (
          self->out.losses,
          _("Couplings are left out if they skip a level, choose replicas, or meet a parent’s own behaviour"),
             title);
      return;
    }
  for (guint s = 0; s < sources->len; s++)
    for (guint t = 0; t < targets->len; t++)
      g_string_append_printf (self->out.text, "link : %s %s\n", (char *) sources->pdata[s],
                              (char *) targets->pdata[t]);
}

static void
write_coupled (Writer *self, guint32 entity)
{
  const OrrNode *body = get (self, entity)->body;

  write_components (self, entity);
  write_ports (self, body);
  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_coupling_type)
      write_link (self, entity, orr_node_get_child (body, i));
  if (orr_model_has_behavior (body))
    lose (self, entity, _("The own behaviour of a model that holds others is left out"));
}

static void
write_parameter (Writer *self, guint32 entity, const OrrNode *parameter, OrrExprValue value,
                 gboolean is_built_in)
{
  const char *name = orr_node_get (parameter, "name")->text;
  g_autofree char *key = orr_ma_dup_word (is_built_in ? orr_ma_class_get_key (name) : name);
  double number = value.kind == ORR_EXPR_REAL ? value.real : (double) value.integer;
  g_autofree char *text = value.kind == ORR_EXPR_STRING ? orr_span_dup (orr_expr_get_text (value)) : NULL;

  if (value.kind == ORR_EXPR_REAL || value.kind == ORR_EXPR_INTEGER || value.kind == ORR_EXPR_BOOLEAN)
    text = g_strdup (g_str_equal (orr_node_get (parameter, "unit")->text, "s") && number >= 0 &&
                             number * ORR_SECOND <= (double) ORR_TIME_MAX
                         ? orr_time_format ((OrrTime) llround (number * ORR_SECOND)).text
                         : orr_number_format (number).text);
  if (text && g_ascii_isalpha (*key) && (value.kind != ORR_EXPR_STRING || !strpbrk (text, "\n%#[:")))
    g_string_append_printf (self->out.text, "%s : %s\n", key, text);
  else
    lose (self, entity, _("Parameters are left out unless they are numbers or plain words"));
}

static void
write_atomic (Writer *self, guint32 entity)
{
  const OrrNode *body = get (self, entity)->body;
  gboolean is_built_in = orr_ma_class_is_built_in (body);

  if (!is_built_in && (orr_model_has_behavior (body) || !orr_node_find_child (body, &orr_cpp_class_type)))
    lose (self, entity, _("Machines are left out; each is named as a class, which needs writing in C++"));
  for (guint i = 0; body->parameters && i < body->parameters->len; i++)
    write_parameter (
        self, entity, body->parameters->pdata[i],
        g_array_index (self->population->values, OrrExprValue, get (self, entity)->parameters + i),
        is_built_in);
}

/* Returns the name of the file, or NULL. */
static const char *
write_events (Writer *self)
{
  g_autoptr (GArray) inputs = orr_events_list (self->population, NULL);
  const char *name = NULL;
  GString *text = NULL;

  for (guint i = 0; i < inputs->len; i++)
    {
      const OrrInput *input = &g_array_index (inputs, OrrInput, i);
      g_autofree char *port = orr_ma_dup_word (input->port);
      OrrCellValue value;

      if (input->entity != get (self, self->top)->key || !orr_cell_value_parse (input->value, &value))
        {
          orr_losses_add (self->out.losses,
                          _("Events are left out unless they bring numbers to the model “top”"), port);
          continue;
        }
      text = text ? text : orr_ma_open_file (&self->out, NULL, ".ev", &name);
      g_string_append_printf (text, "%s %s %s\n", orr_time_format (input->time).text, port, input->value);
    }
  return name;
}

/* A .ma has no place for its events and its stop time, so a comment gives the command. */
static void
write_heading (Writer *self, const char *path)
{
  const OrrNode *settings = orr_node_find_child (get (self, 0)->body, &orr_simulation_type);
  double until = settings ? orr_node_get (settings, "until")->real : 0;
  g_autofree char *name = g_strdelimit (g_filename_display_basename (path), "\n", ' ');
  g_autoptr (GString) heading = g_string_new (NULL);
  const char *events = write_events (self);

  g_string_printf (heading, "%% cd++ -m%s%s%s%s%s\n", name, events ? " -e" : "", events ? events : "",
                   until > 0 ? " -t" : "",
                   until > 0 ? orr_time_format ((OrrTime) llround (until * ORR_SECOND)).text : "");
  if (g_hash_table_size (self->out.macros) > 0)
    g_string_append_printf (heading, "#include(%s.inc)\n", self->out.stem);
  g_string_prepend (self->out.text, heading->str);
}

static void
write_sections (Writer *self)
{
  for (guint32 e = self->top; e < self->population->n_authored; e++)
    {
      if (!self->names[e])
        continue;
      g_string_append_printf (self->out.text, "\n[%s]\n", self->names[e]);
      if (get (self, e)->body->type == &orr_cell_space_type)
        {
          write_ports (self, get (self, e)->body);
          orr_ma_export_space (&self->out, get (self, e)->body, self->names[e]);
        }
      else if (is_atomic (self, e))
        write_atomic (self, e);
      else
        write_coupled (self, e);
    }
}

/* The model comes last, so that one who watches it finds the rest in place. */
static gboolean
save_files (const OrrMaExporter *self, const char *path, GError **error)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  GHashTableIter files;
  gpointer name, text;

  g_hash_table_iter_init (&files, self->files);
  while (g_hash_table_iter_next (&files, &name, &text))
    {
      g_autofree char *beside = g_build_filename (folder, name, NULL);

      if (!orr_output_save (beside, ((GString *) text)->str, ((GString *) text)->len, error))
        return FALSE;
    }
  return orr_output_save (path, self->text->str, self->text->len, error);
}

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

gboolean
orr_ma_write (const OrrDocument *document, const char *path, OrrLosses *losses, GError **error)
{
  g_autoptr (OrrPopulation) population = orr_population_new (document, NULL);
  g_autofree char *stem = g_strdelimit (orr_path_dup_stem (path), " \t\n%#:()[]\\", '_');
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, string_free);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree const char **names = g_new0 (const char *, population->n_authored);
  Writer self = { { losses, stem, text, files, taken, macros }, population, 0, names };

  choose_names (&self);
  if (!names[self.top])
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                     _("there is nothing to write: no model has ports, behaviour or cell rules"));
  orr_losses_add (losses, _("Places, looks and all else of the scene are left out"), NULL);
  write_sections (&self);
  write_heading (&self, path);
  return save_files (&self.out, path, error);
}
