#include "formats/cdpp/orr-ma-importer.h"

#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/cdpp/orr-ev.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

/* How a script ran the model. */
typedef struct
{
  gboolean is_found;
  char *events;
  OrrTime stop;
} Command;

static char *
dup_option (const char *line, char letter)
{
  g_autofree char *pattern = g_strdup_printf ("(?:^|\\s)-%c\\s*(?|\"([^\"]*)\"|([^\\s-]\\S*))", letter);
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, line, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static void
read_command (const char *model, const char *line, Command *command)
{
  g_autofree char *named = strstr (line, "-m") ? dup_option (line, 'm') : NULL;
  g_autofree char *path = named ? orr_ma_resolve_file (model, named) : NULL;
  g_autofree char *events = NULL, *stop = NULL;

  if (g_strcmp0 (path, model) != 0)
    return;
  events = dup_option (line, 'e');
  stop = dup_option (line, 't');

  /* CD++'s drawlog takes -m too. */
  if (!events && !stop)
    return;
  *command = (Command){ TRUE, events ? orr_ma_resolve_file (model, events) : NULL };
  if (stop && orr_time_parse_logged (orr_span (stop), &command->stop) != ORR_TIME_VALID)
    command->stop = 0;
}

static Command
find_command (const char *model, const GPtrArray *beside)
{
  Command command = { 0 };

  for (guint i = 0; i < beside->len && !command.is_found; i++)
    if (orr_path_has_extension (beside->pdata[i], ".bat") || orr_path_has_extension (beside->pdata[i], ".sh"))
      {
        g_autofree char *content = orr_text_load (beside->pdata[i], NULL);
        g_auto (GStrv) lines = g_strsplit (content ? content : "", "\n", -1);

        for (char **line = lines; *line && !command.is_found; line++)
          if (**line != '#' && g_ascii_strncasecmp (*line, "rem ", 4) != 0 && !strstr (*line, "drawlog"))
            read_command (model, *line, &command);
      }
  return command;
}

/* NULL unless it has events, and all are for the inputs of @top. */
static GArray *
read_events (const OrrMaImporter *self, const OrrNode *top, const char *path)
{
  g_autoptr (OrrPopulation) population = orr_population_new (self->document, NULL);
  g_autoptr (GArray) inputs = orr_ev_read (path, population, NULL);

  for (guint i = 0; inputs && i < inputs->len; i++)
    if (g_array_index (inputs, OrrInput, i).entity != top->id)
      return NULL;
  return inputs && inputs->len > 0 ? g_steal_pointer (&inputs) : NULL;
}

/* The only file of events that fits, or else the one that is named most like the model. */
static char *
find_events (const OrrMaImporter *self, const OrrNode *top, const GPtrArray *beside)
{
  const char *best = NULL;
  double best_likeness = -1;

  for (guint i = 0; i < beside->len; i++)
    {
      g_autoptr (GArray) inputs =
          orr_path_has_extension (beside->pdata[i], ".ev") ? read_events (self, top, beside->pdata[i]) : NULL;
      double likeness = inputs ? orr_path_compare_names (beside->pdata[i], self->origin->path) : -1;

      if (likeness > best_likeness)
        {
          best = beside->pdata[i];
          best_likeness = likeness;
        }
    }
  return g_strdup (best);
}

static void
add_events (const OrrMaImporter *self, const OrrNode *top, const char *path)
{
  g_autoptr (GArray) inputs = read_events (self, top, path);

  if (!inputs)
    return;
  for (guint i = 0; i < inputs->len; i++)
    {
      const OrrInput *input = &g_array_index (inputs, OrrInput, i);

      orr_ma_add (self, top, &orr_event_type, orr_number_format (i).text, 0, "at",
                  orr_time_format (input->time).text, "port", input->port, "value", input->value, NULL);
    }
  self->origin->events = g_strdup (path);
  g_ptr_array_add (self->origin->files, g_strdup (path));
}

void
orr_ma_import_run (const OrrMaImporter *self)
{
  const OrrNode *root = orr_document_get_root (self->document);
  const OrrNode *top = orr_ma_get_model (self, self->outline->components->pdata[0]);
  g_autofree char *folder = orr_path_dup_folder (self->origin->path);
  g_autoptr (GPtrArray) beside = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  Command command = find_command (self->origin->path, beside);
  g_autofree char *events = command.is_found ? command.events : find_events (self, top, beside);

  if (events && top->type == &orr_model_type)
    add_events (self, top, events);

  /* The settings are the user's from then on. */
  if (command.stop > 0 && !orr_node_find_child (root, &orr_simulation_type))
    {
      OrrNode *settings =
          orr_node_new (&orr_simulation_type, ~orr_ma_derive_id (root, &orr_simulation_type, ""));

      orr_node_init (settings, "until", (OrrDatum){ .real = (double) command.stop / ORR_SECOND });
      orr_edit_insert (self->document, settings, root);
    }
}
