#pragma once

#include "model/orr-table-types.h"

/* What a document says about reading its table, apart from that document, for another thread. */

/* Its texts are empty where they are automatic. */
typedef struct
{
  char *name;
  OrrColumnRole role;
  char *model, *port, *unit;
} OrrColumnSetting;

typedef struct
{
  char *name;
  char *holder; /* the logged name of its model */
  gboolean slides;
} OrrSceneJoint;

typedef struct _OrrTableSettings
{
  gboolean is_given; /* the document has a table node, so its log is a table whatever it is called */
  OrrSeparator separator;
  OrrDecimalMark decimal;
  int header;
  OrrDateOrder dates;
  double interval;
  OrrTableMotion motion;
  char *model;
  GArray *columns; /* OrrColumnSetting */
  guint n_joints;

  /* What headings may name, by the name in folded case. They are empty until the scene is looked at. */
  GHashTable *models; /* their logged names */
  GHashTable *joints; /* OrrSceneJoint */
} OrrTableSettings;

/* @document may be NULL. This does not walk it. */
OrrTableSettings *orr_table_settings_new (const OrrDocument *document);
void orr_table_settings_free (OrrTableSettings *self);
void orr_table_settings_look_at_scene (OrrTableSettings *self, const OrrDocument *document);

/* Whether a table that was read with @a need not be read again for @b. */
gboolean orr_table_settings_equal (const OrrTableSettings *a, const OrrTableSettings *b);

/* NULL if there is none of that @name. It is borrowed until the next is put. */
OrrColumnSetting *orr_table_settings_find_column (const OrrTableSettings *self, const char *name);

/* Copies it in place of any of its name. One that is automatic in all is dropped. */
void orr_table_settings_put_column (OrrTableSettings *self, const OrrColumnSetting *column);

/* Within a step. */
void orr_table_settings_store (const OrrTableSettings *self, OrrDocument *document);

/* Looks @name up in the models or the joints. */
gconstpointer orr_table_settings_look_up (GHashTable *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTableSettings, orr_table_settings_free)
