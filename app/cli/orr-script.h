#pragma once

#include "project/orr-project-edit.h"

/* The edits of the window, as lines of text such as "group cardreader auth". */
typedef struct
{
  OrrProject *project;
  OrrJob *job;
  char *clipboard;

  /* The line that is running. */
  const char *verb;
  char **words; /* those before the nodes, and after them any settings */
  char **settings;
  GPtrArray *nodes;
  OrrTreeEdit edit;
} OrrEditScript;

typedef struct
{
  const char *name;
  const char *usage; /* untranslated, like the summary */
  const char *summary;
  guint n_words;              /* that come first */
  guint min_nodes, max_nodes; /* that come next */
  gboolean takes_settings;    /* all the rest */
  gboolean (*run) (OrrEditScript *script, GError **error);
} OrrVerb;

#define ORR_MANY G_MAXUINT

/* Each ends with a NULL name. */
extern const OrrVerb orr_tree_verbs[];
extern const OrrVerb orr_scene_verbs[];
extern const OrrVerb orr_behavior_verbs[];
extern const OrrVerb orr_component_verbs[];
extern const OrrVerb orr_library_verbs[];
extern const OrrVerb orr_cell_verbs[];

/* Runs each line of @text as one step of undo, up to the first that fails. Messages call it @name. */
gboolean orr_script_run (OrrEditScript *self, const char *text, const char *name, GError **error);
void orr_script_clear (OrrEditScript *self);

/* A line for each verb. */
char *orr_script_describe_verbs (void);

/* For the verbs. */

static inline OrrDocument *
orr_script_get_document (const OrrEditScript *self)
{
  return orr_project_get_document (self->project);
}

/* The index of @word among @choices, which have bars between them; or -1 and an error. */
int orr_script_choose (const char *word, const char *choices, GError **error);
gboolean orr_script_read_number (const char *word, double *out, GError **error);
gboolean orr_script_read_vector (char **words, OrrVec *out, GError **error);

/* NAME=VALUE, for a parameter of @model if it has one of that name, and otherwise for a property. */
gboolean orr_script_apply_setting (OrrDocument *document, const OrrNode *model, const char *setting,
                                   GError **error);

/* Applies the line's settings to the new @node, and ends the open step or takes it back. */
gboolean orr_script_finish_adding (OrrEditScript *self, const OrrNode *node, GError **error);

/* Whether all its nodes are models. */
gboolean orr_script_require_models (const OrrEditScript *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrEditScript, orr_script_clear)
