#pragma once

#include "model/orr-node.h"

typedef enum
{
  ORR_CHANGE_INSERT,
  ORR_CHANGE_REMOVE,
  ORR_CHANGE_MOVE,
  ORR_CHANGE_SET
} OrrChangeKind;

typedef enum
{
  ORR_ORIGIN_USER,   /* can be undone */
  ORR_ORIGIN_UNDO,   /* an undo or a redo */
  ORR_ORIGIN_IMPORT, /* what a file or a log brings; it is no edit */
} OrrOrigin;

/* Where a node sits in the tree. */
typedef struct
{
  OrrId parent;
  char *key;
} OrrPlace;

/* One alteration of a document, with enough to make it or to take it back. An insertion or a removal is of
 * one node without children. */
typedef struct
{
  OrrChangeKind kind;
  OrrOrigin origin;
  OrrId id;
  const OrrType *type;
  OrrPlace old_place, new_place; /* all but a set */
  OrrNode *content;              /* an insertion or a removal: the node's values */
  const OrrProperty *property;   /* a set */
  OrrDatum old_value, new_value;
} OrrChange;

void orr_change_clear (OrrChange *self);

/* A new change that takes @self back. */
OrrChange orr_change_invert (const OrrChange *self);
