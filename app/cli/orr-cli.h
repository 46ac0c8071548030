#pragma once

#include "project/orr-project.h"

enum
{
  ORR_EXIT_SUCCESS,
  ORR_EXIT_FAILURE,
  ORR_EXIT_USAGE,
  ORR_EXIT_COLLISIONS
};

/* The options that a command can take. */
typedef enum
{
  ORR_TAKES_FILE = 1 << 0, /* with --model, --set and --seed */
  ORR_TAKES_JSON = 1 << 1,
  ORR_TAKES_AT = 1 << 2,
  ORR_TAKES_VIA = 1 << 3,
  ORR_TAKES_OUTPUT = 1 << 4,
  ORR_TAKES_VIEW = 1 << 5,
  ORR_TAKES_EXPORT = 1 << 6,
  ORR_TAKES_STRICT = 1 << 7,
  ORR_TAKES_MARKDOWN = 1 << 8,
  ORR_TAKES_EDITS = 1 << 9,
  ORR_TAKES_JOURNAL = 1 << 10, /* or none */
  ORR_MAY_LACK_OUTPUT = 1 << 11,
  ORR_TAKES_MODELS = 1 << 20, /* two, after the file */
  ORR_TAKES_OTHER = 1 << 27,  /* a second file */
  ORR_TAKES_INPUTS = 1 << 12,
  ORR_TAKES_RUN = 1 << 13,
  ORR_TAKES_CACHE = 1 << 14,
  ORR_TAKES_MESHES = 1 << 15, /* two, and poses */
  ORR_TAKES_UNTIL = 1 << 16,
  ORR_TAKES_WORLD = 1 << 17, /* its address, as the file */
  ORR_TAKES_STUDY = 1 << 24, /* a length, a warm-up and replications */
} OrrTakes;

typedef struct
{
  gboolean clear, on, off;
  char *folder, *limit;
} OrrCacheArguments;

typedef struct
{
  GStrv meshes;
  char *poses, *ray;
  gboolean all, distance;
} OrrCollideArguments;

typedef struct
{
  char *fps, *speed, *tolerance, *diagram, *of;
  gboolean unstamped;
} OrrExportArguments;

/* A command's arguments, checked. */
typedef struct
{
  char *file, *other;
  char *model;
  GStrv settings;
  gint64 seed;
  gboolean has_seed;
  gboolean json, strict, markdown;
  gboolean has_at, has_range, has_until, has_size;
  OrrTime at, from, until;
  GArray *via; /* OrrTime */
  char *output;
  int width, height;
  char *camera;
  int culling;
  guint shown; /* OrrShown */
  char *cull_from;
  GStrv measured; /* two models, or NULL */
  char *tree;     /* the model whose tree is shown, "" for all, or NULL */
  int level;      /* of that, from 1 */
  gboolean dark;
  char *filter;
  gboolean bookkeeping;
  GStrv edits;
  char *script;
  char *events, *log, *record, *outputs;
  char *replications, *warm_up;
  gboolean prints_cells;
  GStrv breaks;
  gboolean stops_at_contact;
  OrrCacheArguments cache;
  OrrCollideArguments collide;
  OrrExportArguments export;
  OrrJob *job;
} OrrArguments;

typedef struct
{
  const char *name; /* one word or two */
  const char *summary;
  OrrTakes takes;
  /* Sets @error, or returns the exit status. An error of G_OPTION_ERROR is wrong usage. */
  int (*run) (const OrrArguments *arguments, GError **error);
  const GOptionEntry *options; /* that no other command has, or NULL */
} OrrCommand;

/* Ends with a NULL name. */
extern const OrrCommand orr_commands[];

/* @argv starts with the command's name. */
gboolean orr_arguments_parse (OrrArguments *self, const OrrCommand *command, int argc, char **argv,
                              GError **error);
void orr_arguments_clear (OrrArguments *self);

/* Opens the file as the options ask, without telling of its problems. With @alone, a log that is named itself
 * is read without its Cadmium twin, as its figures are defined. */
OrrProject *orr_open_quietly (const OrrArguments *arguments, gboolean alone, GError **error);

/* The same, and tells of them. */
OrrProject *orr_open_telling (const OrrArguments *arguments, gboolean alone, GError **error);

/* "file:line: warning: cause" */
char *orr_describe_problem (const OrrProblem *problem);
/* The first hundred warnings and errors. */
void orr_tell_problems (const GPtrArray *problems);
/* What is wrong with the scene at the playhead. */
void orr_tell_of_frame (OrrProject *project);
/* Whether any of those was an error. */
gboolean orr_has_told_errors (void);
/* Unless it is one of those again, as when it makes a run impossible. */
void orr_tell_failure (const GError *error);

/* Runs the models up to @until, unless there are none or a log is being played, and goes to --at. A run that
 * stops short is told of, and makes *@status a failure, though all before it can be shown. */
gboolean orr_simulate_as_needed (const OrrArguments *arguments, OrrProject *project, OrrTime until,
                                 int *status, GError **error);

int orr_run_collisions (const OrrArguments *arguments, GError **error);
int orr_run_models (const OrrArguments *arguments, GError **error);
int orr_run_cache (const OrrArguments *arguments, GError **error);
int orr_run_collide (const OrrArguments *arguments, GError **error);
int orr_run_measure (const OrrArguments *arguments, GError **error);
int orr_run_render (const OrrArguments *arguments, GError **error);
int orr_run_export (const OrrArguments *arguments, GError **error);
int orr_run_new (const OrrArguments *arguments, GError **error);
int orr_run_edit (const OrrArguments *arguments, GError **error);
int orr_run_recover (const OrrArguments *arguments, GError **error);

/* For the help of export. */
char *orr_describe_formats (void);

/* Sets @error to wrong usage, and returns FALSE. */
gboolean orr_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Runs @command with a progress line on a terminal, and lets an interrupt cancel it cleanly. */
int orr_run_watched (const OrrCommand *command, OrrArguments *arguments, GError **error);

/* Writes a line to standard error, in place of the progress line. */
void orr_tell (const char *message);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrArguments, orr_arguments_clear)
