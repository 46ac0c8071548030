#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "model/orr-transplant.h"

/* The library of components: the documents of the program's own folder, and of the user's. It belongs to one
 * thread. See docs/components.md. */

typedef struct
{
  const char *key; /* the name of its definition */
  char *title;     /* these three are translated */
  const char *group, *help;
  const char *path;
  gboolean is_own; /* the user's */
  OrrDocument *document;
  const OrrNode *definition;
} OrrStockItem;

typedef struct
{
  GPtrArray *components; /* OrrStockItem, by group and then by rank */
  GPtrArray *problems;   /* with the files that could not be read */
  char *folder;

  /* Private. */
  GPtrArray *projects;
  guint64 stamp; /* of the user's files */
} OrrStock;

/* @folder has those that come with the program. Never NULL. */
OrrStock *orr_stock_new (const char *folder);
void orr_stock_free (OrrStock *self);

char *orr_stock_dup_own_folder (void);

/* Whether the user's files have changed since it was read. */
gboolean orr_stock_is_stale (const OrrStock *self);

/* By its key or its title, in any case. */
const OrrStockItem *orr_stock_find (const OrrStock *self, const char *name, GError **error);

const OrrStockItem *orr_stock_find_titled (const OrrStock *self, const char *title);

/* That which the definition of @model was copied from. */
const OrrStockItem *orr_stock_find_origin (const OrrStock *self, const OrrDocument *document,
                                           const OrrNode *model, GError **error);

/* Whether each word of @query is in its title, group or help. */
gboolean orr_stock_item_matches (const OrrStockItem *self, const char *query);

/* The label of the step that adds it. */
char *orr_stock_item_name_step (const OrrStockItem *self);

/* Adds an instance to @parent, at a free end of @anchor, which may be NULL, or else in a free place near
 * @point of the world. One step of undo. */
gboolean orr_stock_item_add (const OrrStockItem *self, OrrTreeEdit *edit, const OrrNode *parent,
                             const OrrNode *anchor, OrrVec point, GError **error);

/* These alter the user's folder. The stock has to be made anew afterwards. */

/* Whether one can be given @title, in place of @replaced, which may be NULL. */
gboolean orr_stock_check_title (const OrrStock *self, const char *title, const OrrStockItem *replaced,
                                GError **error);

/* Writes @model with its files, in place of the user's own of that title if there is one. @scratch is a copy
 * of its document, and is altered. @losses may be NULL. */
gboolean orr_stock_save (const OrrStock *self, OrrDocument *scratch, const OrrNode *model,
                         const OrrCaption *caption, OrrLosses *losses, OrrJob *job, GError **error);

/* Its key stays, so documents still know it. */
gboolean orr_stock_rename (const OrrStock *self, const OrrStockItem *component, const char *title,
                           GError **error);
gboolean orr_stock_remove (const OrrStock *self, const OrrStockItem *component, GError **error);

static inline const OrrStockItem *
orr_stock_get (const OrrStock *self, guint index)
{
  return self->components->pdata[index];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStock, orr_stock_free)
