#include "base/orr-array.h"
#include "orr-cli.h"
#include "orr-script.h"
#include "render/orr-offscreen.h"

#include <glib/gi18n.h>

/* Options as they were typed, before they are checked. */
typedef struct
{
  char *at, *from, *until, *size, *culling, *show, *measure;
  GStrv via, files;
  char *seed;
} Typed;

static void
typed_clear (Typed *self)
{
  g_free (self->at);
  g_free (self->from);
  g_free (self->until);
  g_free (self->size);
  g_free (self->culling);
  g_free (self->show);
  g_free (self->measure);
  g_free (self->seed);
  g_strfreev (self->via);
  g_strfreev (self->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, typed_clear)

gboolean
orr_fail_usage (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, args));
  va_end (args);
  return FALSE;
}

/* Text is taken as a file name is, so that it need not be in the locale's encoding. */
static void
add_options (GOptionContext *context, OrrTakes takes, OrrArguments *self, Typed *typed)
{
  /* The formatter takes each N_() for a level of nesting. */
  /* clang-format off */
  const struct
  {
    OrrTakes takes;
    GOptionEntry entry;
  } options[] = {
    { ORR_TAKES_AT, { "at", 0, 0, G_OPTION_ARG_FILENAME, &typed->at,
      N_("The time: 00:01:30:000, 90s, 250ms, 2h or end; by default the start, or a world’s present"), "T" } },
    { ORR_TAKES_VIA, { "via", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed->via,
      N_("Seek to this time first"), "T" } },
    { ORR_TAKES_OUTPUT, { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_("The file to write"), N_("FILE") } },
    { ORR_TAKES_VIEW, { "size", 0, 0, G_OPTION_ARG_STRING, &typed->size,
      N_("The picture’s size; by default 1280x720"), "WxH" } },
    { ORR_TAKES_VIEW, { "camera", 0, 0, G_OPTION_ARG_FILENAME, &self->camera,
      N_("A camera of the document; by default the first of one that runs, or else the whole scene is framed"), N_("NAME") } },
    { ORR_TAKES_VIEW, { "culling", 0, 0, G_OPTION_ARG_STRING, &typed->culling,
      N_("How what is out of view is found; by default automatic"), "none|spheres|boxes|octree" } },
    { ORR_TAKES_VIEW, { "cull-from", 0, 0, G_OPTION_ARG_FILENAME, &self->cull_from,
      N_("Cull with this camera instead, and show its frustum and what it drops"), N_("NAME") } },
    { ORR_TAKES_VIEW, { "show", 0, 0, G_OPTION_ARG_STRING, &typed->show,
      N_("Draw any of these over the picture"), "statistics,bounds,regions,tree" } },
    { ORR_TAKES_VIEW, { "tree", 0, 0, G_OPTION_ARG_FILENAME, &self->tree,
      N_("Show the DOP tree of this model alone"), N_("MODEL") } },
    { ORR_TAKES_VIEW, { "level", 0, 0, G_OPTION_ARG_INT, &self->level,
      N_("The level of the tree to show; by default 1, its root"), "N" } },
    { ORR_TAKES_VIEW, { "measure", 0, 0, G_OPTION_ARG_FILENAME, &typed->measure,
      N_("Draw the shortest line between two models"), "A,B" } },
    { ORR_TAKES_VIEW, { "dark", 0, 0, G_OPTION_ARG_NONE, &self->dark, N_("Use the dark colours"), NULL } },
    { ORR_TAKES_EXPORT, { "from", 0, 0, G_OPTION_ARG_FILENAME, &typed->from,
      N_("The start of a range; by default the start of the run"), "T" } },
    { ORR_TAKES_EXPORT, { "until", 0, 0, G_OPTION_ARG_FILENAME, &typed->until,
      N_("The end of a range; by default the end of the run"), "T" } },
    { ORR_TAKES_EXPORT, { "fps", 0, 0, G_OPTION_ARG_FILENAME, &self->export.fps,
      N_("Frames to a second of film; by default 30"), "N" } },
    { ORR_TAKES_EXPORT, { "speed", 0, 0, G_OPTION_ARG_FILENAME, &self->export.speed,
      N_("Simulated seconds to a second of film; by default one that suits the range"), "X" } },
    { ORR_TAKES_EXPORT, { "no-stamp", 0, 0, G_OPTION_ARG_NONE, &self->export.unstamped,
      N_("Leave the time out of a film’s corner"), NULL } },
    { ORR_TAKES_EXPORT, { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, &self->export.tolerance,
      N_("How far animation may stray from the run, such as 1mm"), N_("LENGTH") } },
    { ORR_TAKES_EXPORT, { "diagram", 0, 0, G_OPTION_ARG_FILENAME, &self->export.diagram,
      N_("The kind of diagram; by default the most telling"), "machine|couplings|sequence" } },
    { ORR_TAKES_EXPORT, { "of", 0, 0, G_OPTION_ARG_FILENAME, &self->export.of,
      N_("The model that a diagram or a state chart is of"), N_("PATH") } },
    { ORR_TAKES_EXPORT, { "filter", 0, 0, G_OPTION_ARG_FILENAME, &self->filter,
      N_("Only the events that match, as in the event table"), N_("WORDS") } },
    { ORR_TAKES_EXPORT, { "bookkeeping", 0, 0, G_OPTION_ARG_NONE, &self->bookkeeping,
      N_("Include the simulator’s own messages"), NULL } },
    { ORR_TAKES_RUN | ORR_TAKES_STUDY, { "replications", 0, 0, G_OPTION_ARG_STRING, &self->replications,
      N_("Run this many times with different seeds, for means and 95% intervals"), "N" } },
    { ORR_TAKES_RUN | ORR_TAKES_STUDY, { "warm-up", 0, 0, G_OPTION_ARG_FILENAME, &self->warm_up,
      N_("Leave the run up to this time out of the statistics"), "T" } },
    { ORR_TAKES_RUN | ORR_TAKES_STUDY, { "until", 0, 0, G_OPTION_ARG_FILENAME, &typed->until,
      N_("The time to run to; by default the end"), "T" } },
    { ORR_TAKES_UNTIL, { "until", 0, 0, G_OPTION_ARG_FILENAME, &typed->until,
      N_("The time to search to; by default the end, or a minute of a run that has none"), "T" } },
    { ORR_TAKES_INPUTS, { "events", 0, 0, G_OPTION_ARG_FILENAME, &self->events,
      N_("Inputs for the run, as lines of “time port value”"), "X.ev" } },
    { ORR_TAKES_RUN, { "log", 0, 0, G_OPTION_ARG_FILENAME, &self->log,
      N_("Write the run as a CD++ log"), N_("FILE") } },
    { ORR_TAKES_RUN, { "cells", 0, 0, G_OPTION_ARG_NONE, &self->prints_cells,
      N_("Print the value of every cell at the end, in place of the results"), NULL } },
    { ORR_TAKES_RUN, { "out", 0, 0, G_OPTION_ARG_FILENAME, &self->outputs,
      N_("Write what leaves the outermost models, as lines of “time port value”"), "X.out" } },
    { ORR_TAKES_RUN, { "record", 0, 0, G_OPTION_ARG_FILENAME, &self->record,
      N_("Write the run as a recording"), "X.orrun" } },
    { ORR_TAKES_RUN, { "break", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->breaks,
      N_("Stop at MODEL/STATE, MODEL/FROM->TO, “MODEL: CONDITION” or a condition"), N_("WHERE") } },
    { ORR_TAKES_RUN, { "stop-at-contact", 0, 0, G_OPTION_ARG_NONE, &self->stops_at_contact,
      N_("Stop when two solids first touch"), NULL } },
    { ORR_TAKES_EDITS, { "script", 0, 0, G_OPTION_ARG_FILENAME, &self->script,
      N_("Make the edits in this file, one to a line"), N_("FILE") } },
    { ORR_TAKES_EDITS, { "do", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->edits,
      N_("Then make this one, such as “group belt robot”"), N_("EDIT") } },
    { ORR_TAKES_CACHE, { "clear", 0, 0, G_OPTION_ARG_NONE, &self->cache.clear, N_("Delete every index"), NULL } },
    { ORR_TAKES_CACHE, { "folder", 0, 0, G_OPTION_ARG_FILENAME, &self->cache.folder,
      N_("Start afresh in this folder; an empty name is the usual one"), N_("FOLDER") } },
    { ORR_TAKES_CACHE, { "limit", 0, 0, G_OPTION_ARG_STRING, &self->cache.limit,
      N_("Keep no more than this, such as 500M or 20G"), N_("SIZE") } },
    { ORR_TAKES_CACHE, { "off", 0, 0, G_OPTION_ARG_NONE, &self->cache.off,
      N_("Keep all logs and runs in memory"), NULL } },
    { ORR_TAKES_CACHE, { "on", 0, 0, G_OPTION_ARG_NONE, &self->cache.on, N_("Use the disk again"), NULL } },
    { ORR_TAKES_MESHES, { "poses", 0, 0, G_OPTION_ARG_FILENAME, &self->collide.poses,
      N_("Where the second mesh is, as lines of “tx ty tz qw qx qy qz”"), N_("FILE") } },
    { ORR_TAKES_MESHES, { "ray", 0, 0, G_OPTION_ARG_STRING, &self->collide.ray,
      N_("Find where a ray first meets one mesh, from a point and along a direction"), N_("X,Y,Z,DX,DY,DZ") } },
    { ORR_TAKES_MESHES, { "all", 0, 0, G_OPTION_ARG_NONE, &self->collide.all,
      N_("Count all pairs of triangles that meet, rather than stop at the first"), NULL } },
    { ORR_TAKES_MESHES, { "distance", 0, 0, G_OPTION_ARG_NONE, &self->collide.distance,
      N_("Also measure how far apart they are at each pose"), NULL } },
    { ORR_TAKES_JSON, { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Print JSON"), NULL } },
    { ORR_TAKES_STRICT, { "strict", 0, 0, G_OPTION_ARG_NONE, &self->strict,
      N_("Fail on warnings too; in a run, on a violated property"), NULL } },
    { ORR_TAKES_MARKDOWN, { "markdown", 0, 0, G_OPTION_ARG_NONE, &self->markdown,
      N_("Print a reference page instead"), NULL } },
    { ORR_TAKES_FILE, { "model", 0, 0, G_OPTION_ARG_FILENAME, &self->model,
      N_("The log’s model, or none; by default one nearby that fits"), "X.ma" } },
    { ORR_TAKES_FILE, { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->settings,
      N_("Set a parameter or a property, such as lines=4 or life.hide-background=true"), N_("NAME=VALUE") } },
    { ORR_TAKES_FILE, { "seed", 0, 0, G_OPTION_ARG_STRING, &typed->seed,
      N_("The random seed; a log plays the same with any"), "N" } },
    { ~0u, { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed->files, NULL, NULL } },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].takes & takes)
      g_option_context_add_main_entries (context, (GOptionEntry[]){ options[i].entry, G_OPTION_ENTRY_NULL },
                                         GETTEXT_PACKAGE);
}

/* Leaves @out alone when @text is NULL. */
static gboolean
read_time (const char *option, const char *text, OrrTime *out, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return !text || orr_time_parse (text, out, &cause) ||
         orr_fail_usage (error, "--%s: %s", option, cause->message);
}

static gboolean
read_times (OrrArguments *self, const Typed *typed, GError **error)
{
  self->has_at = typed->at != NULL;
  self->has_range = typed->from || typed->until;
  self->has_until = typed->until != NULL;
  self->until = ORR_TIME_END;
  for (guint i = 0; typed->via && typed->via[i]; i++)
    if (!read_time ("via", typed->via[i], &g_array_index (g_array_set_size (self->via, i + 1), OrrTime, i),
                    error))
      return FALSE;
  if (!read_time ("at", typed->at, &self->at, error) ||
      !read_time ("from", typed->from, &self->from, error) ||
      !read_time ("until", typed->until, &self->until, error))
    return FALSE;
  if (self->has_at && self->has_range)
    return orr_fail_usage (error, "%s", _("Give either --at or a range, not both"));
  return self->from <= self->until || orr_fail_usage (error, "%s", _("--from is later than --until"));
}

static gboolean
read_shown (OrrArguments *self, const Typed *typed, GError **error)
{
  for (OrrSpan rest = orr_span (typed->show ? typed->show : ""); rest.start < rest.end;)
    {
      OrrSpan word = orr_span_split (&rest, ',');
      OrrShown part = orr_span_is (word, "statistics") ? ORR_SHOW_STATISTICS
                      : orr_span_is (word, "bounds")   ? ORR_SHOW_BOUNDS
                      : orr_span_is (word, "regions")  ? ORR_SHOW_REGIONS
                                                       : 0;

      if (orr_span_is (word, "tree"))
        self->tree = self->tree ? self->tree : g_strdup ("");
      else if (!part)
        return orr_fail_usage (
            error, "%s", _("--show takes statistics, bounds, regions or tree, with commas between them"));
      self->shown |= part;
    }
  if (self->level < 1 || (self->level > 1 && !self->tree))
    return orr_fail_usage (error, "%s",
                           _("--level takes a number from 1, and goes with --show tree or --tree"));
  if (typed->measure && g_strv_length (self->measured = g_strsplit (typed->measure, ",", 2)) != 2)
    return orr_fail_usage (error, "%s", _("--measure takes two models with a comma between them"));
  return TRUE;
}

static gboolean
read_view (OrrArguments *self, const Typed *typed, GError **error)
{
  const char *const *methods = orr_culling_list_names ();
  OrrSpan size = orr_span (typed->size ? g_strdelimit (typed->size, "X", 'x') : "1280x720");
  guint32 width, height;

  if (!orr_count_parse (orr_span_split (&size, 'x'), &width) || !orr_count_parse (size, &height) ||
      MIN (width, height) < 1 || MAX (width, height) > ORR_MAX_PICTURE_SIZE)
    return orr_fail_usage (error, _("--size takes a width and a height of up to %d, such as 1280x720"),
                                     ORR_MAX_PICTURE_SIZE);
  self->has_size = typed->size != NULL;
  self->width = (int) width;
  self->height = (int) height;
  while (typed->culling && !g_str_equal (typed->culling, methods[self->culling]))
    if (!methods[++self->culling])
      return orr_fail_usage (error, "%s", _("--culling takes none, spheres, boxes or octree"));
  return read_shown (self, typed, error);
}

static gboolean
read_seed (OrrArguments *self, const Typed *typed, GError **error)
{
  const OrrProperty *seed = &orr_simulation_type.properties[orr_type_find (&orr_simulation_type, "seed")];

  self->has_seed = typed->seed != NULL;
  return !typed->seed ||
         g_ascii_string_to_signed (typed->seed, 10, 0, (gint64) seed->max, &self->seed, NULL) ||
         orr_fail_usage (error, _("--seed takes a whole number from 0 to %.0f, not “%s”"), seed->max,
                                   typed->seed);
}

/* Leaves the file alone in @typed. */
static gboolean
take_models (OrrArguments *self, const OrrCommand *command, Typed *typed, GError **error)
{
  if (!typed->files || g_strv_length (typed->files) != 3)
    return orr_fail_usage (error, _("“%s” takes a file and two models"), command->name);
  self->measured = g_new0 (char *, 3);
  for (guint i = 0; i < 2; i++)
    self->measured[i] = g_steal_pointer (&typed->files[i + 1]);
  return TRUE;
}

static gboolean
read_meshes (OrrArguments *self, Typed *typed, const char *command, GError **error)
{
  const OrrCollideArguments *asked = &self->collide;
  guint count = typed->files ? g_strv_length (typed->files) : 0;

  if (asked->ray && (count != 1 || asked->poses || asked->all || asked->distance))
    return orr_fail_usage (error, "%s", _("--ray takes one mesh file, and no --poses, --all or --distance"));
  if (!asked->ray && count != 2)
    return orr_fail_usage (error, _("“%s” takes two mesh files"), command);
  self->collide.meshes = g_steal_pointer (&typed->files);
  return asked->poses || asked->ray ||
         orr_fail_usage (error, _("“%s” needs a file of poses: give --poses"), command);
}

static const char *
describe_operands (OrrTakes takes)
{
  if (takes & ORR_TAKES_WORLD)
    return "URL";
  if (takes & ORR_TAKES_MODELS)
    return _("FILE MODEL MODEL");
  if (takes & ORR_TAKES_MESHES)
    return _("MESH MESH");
  if (takes & ORR_TAKES_OTHER)
    return _("FILE FILE");
  if (takes & ORR_TAKES_FILE)
    return _("FILE");
  return takes & ORR_TAKES_JOURNAL ? _("[JOURNAL]") : "";
}

gboolean
orr_arguments_parse (OrrArguments *self, const OrrCommand *command, int argc, char **argv, GError **error)
{
  gboolean takes_file = (command->takes & (ORR_TAKES_FILE | ORR_TAKES_WORLD)) != 0;
  gboolean takes_journal = (command->takes & ORR_TAKES_JOURNAL) != 0;
  g_autofree char *usage = g_strconcat (command->name, " ", describe_operands (command->takes), NULL);
  g_autofree char *details = command->takes & ORR_TAKES_EDITS    ? orr_script_describe_verbs ()
                             : command->takes & ORR_TAKES_EXPORT ? orr_describe_formats ()
                                                                 : NULL;
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (Typed) typed = { 0 };

  self->via = orr_array_new (sizeof (OrrTime), NULL);
  self->level = 1;
  g_option_context_set_summary (context, _(command->summary));
  g_option_context_set_description (context, details);
  if (command->options)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  add_options (context, command->takes, self, &typed);
  if (!g_option_context_parse (context, &argc, &argv, error) ||
      ((command->takes & ORR_TAKES_MODELS) && !take_models (self, command, &typed, error)))
    return FALSE;
  if (command->takes & ORR_TAKES_MESHES)
    return read_meshes (self, &typed, command->name, error);
  if ((command->takes & ORR_TAKES_OTHER) && (!typed.files || g_strv_length (typed.files) != 2))
    return orr_fail_usage (error, _("“%s” takes two files"), command->name);
  if (command->takes & ORR_TAKES_OTHER)
    self->other = g_steal_pointer (&typed.files[1]);
  takes_file |= takes_journal && typed.files;
  if ((typed.files ? g_strv_length (typed.files) : 0) != (guint) takes_file)
    return orr_fail_usage (error,
                           takes_file ? _("“%s” takes one file") : _("“%s” takes no file"), command->name);
  self->file = typed.files ? g_strdup (typed.files[0]) : NULL;
  if ((command->takes & (ORR_TAKES_OUTPUT | ORR_MAY_LACK_OUTPUT)) == ORR_TAKES_OUTPUT && !self->output)
    return orr_fail_usage (error, _("“%s” needs a file to write: give -o"), command->name);
  for (guint i = 0; self->settings && self->settings[i]; i++)
    if (!strchr (self->settings[i], '='))
      return orr_fail_usage (error, "%s", _("--set takes NAME=VALUE"));
  return read_times (self, &typed, error) && read_view (self, &typed, error) &&
         read_seed (self, &typed, error);
}

void
orr_arguments_clear (OrrArguments *self)
{
  g_free (self->file);
  g_free (self->other);
  g_free (self->model);
  g_strfreev (self->settings);
  g_clear_pointer (&self->via, g_array_unref);
  g_free (self->output);
  g_free (self->camera);
  g_free (self->cull_from);
  g_strfreev (self->measured);
  g_free (self->tree);
  g_free (self->filter);
  g_strfreev (self->edits);
  g_free (self->script);
  g_free (self->events);
  g_free (self->log);
  g_free (self->record);
  g_free (self->outputs);
  g_free (self->replications);
  g_free (self->warm_up);
  g_strfreev (self->breaks);
  g_free (self->cache.folder);
  g_free (self->cache.limit);
  g_strfreev (self->collide.meshes);
  g_free (self->collide.poses);
  g_free (self->collide.ray);
  g_free (self->export.fps);
  g_free (self->export.speed);
  g_free (self->export.tolerance);
  g_free (self->export.diagram);
  g_free (self->export.of);
}
