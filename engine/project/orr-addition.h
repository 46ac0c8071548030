#pragma once

#include "project/orr-project.h"

/* A model to be made from a mesh file or a picture. What is left at zero is guessed. */
typedef struct
{
  const char *path; /* absolute */
  OrrShape shape;   /* mesh, floor plan, backdrop or terrain */

  OrrUpAxis up;
  double unit;          /* the metres in one unit of a mesh file */
  gboolean keep_origin; /* the file's origin goes to the position, so that parts of one thing fit together */

  double width;        /* of a picture, in metres */
  double height;       /* of terrain, from its lowest point to its highest */
  const char *texture; /* of terrain; absolute, or NULL */
} OrrAddition;

typedef struct
{
  const char *symbol;
  const char *label; /* untranslated */
  double metres;
} OrrUnit;

/* Ends with a NULL symbol. */
extern const OrrUnit orr_units[];

/* By its name: a mesh, a floor plan for any picture, or else automatic. */
OrrShape orr_addition_guess_shape (const char *path);

/* What must be read for it. The texts are borrowed. */
OrrRecipe orr_addition_get_recipe (const OrrAddition *self);

/* Below, @asset has a mesh and is from the same file, though maybe with another axis up or as another kind of
 * picture. */

/* Replaces the zeros. */
void orr_addition_guess (OrrAddition *self, const OrrAsset *asset);

/* The room that it will take, in metres about the file's origin. */
OrrBox orr_addition_measure (const OrrAddition *self, const OrrAsset *asset);

/* A square picture of how a mesh file will stand. @asset is from the recipe of an addition. */
OrrImage *orr_addition_sketch (const OrrAddition *self, const OrrAsset *asset, guint side);

/* The position to add them at when they are aimed at @point of the world: a round one, clear of other models.
 * The first scenery of an empty scene goes to the origin. */
OrrVec orr_project_find_place (OrrProject *self, const OrrAddition *additions, const GPtrArray *assets,
                               OrrVec point);

/* Adds a model for each of @additions, with the OrrAsset of the same index, as one step. They stand in a row
 * about
 * @position, which is in the world. Returns the models (OrrNode). */
GPtrArray *orr_project_add_assets (OrrProject *self, const OrrAddition *additions, const GPtrArray *assets,
                                   const OrrNode *parent, OrrVec position);

/* Reads one file and adds it. @parent may be the root, and @job NULL. */
const OrrNode *orr_project_add_file (OrrProject *self, const OrrAddition *addition, const OrrNode *parent,
                                     OrrVec position, OrrJob *job, GError **error);

/* Gives a model the size and the up axis that it would have if it were added now, as one step. */
void orr_project_resize_model (OrrProject *self, const OrrNode *model, const OrrAddition *addition,
                               const OrrAsset *asset);
