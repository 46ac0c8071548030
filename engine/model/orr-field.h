#pragma once

#include "model/orr-document.h"

/* An attribute of a declared class. Equal declarations are one field, which lasts as long as the program, so
 * its address stands for it in every document and thread. A node keeps its value as text, among its extras,
 * even if that is not of the field's kind. */
typedef struct
{
  const char *name;
  const char *key;     /* among the extras */
  const char *initial; /* or NULL */
  OrrKind kind;        /* as declared; paths and references are edited as text */
  OrrProperty property;
  OrrType type; /* has that property alone, for what edits properties */
} OrrField;

/* @declaration is a <field> of a class whose objects may be of @base. */
const OrrField *orr_field_intern (const OrrNode *declaration, const OrrType *base);

/* What @node has, or else the default. NULL if neither is there. */
char *orr_field_dup_text (const OrrField *self, const OrrNode *node);

/* Within a step. NULL brings back the default. */
void orr_field_set_text (const OrrField *self, OrrDocument *document, const OrrNode *node, const char *text);

/* Text in @out is borrowed from @text. The error says what was expected. */
gboolean orr_field_parse (const OrrField *self, const char *text, OrrDatum *out, GError **error);
char *orr_field_format (const OrrField *self, OrrDatum value);

/* One step of undo, or part of the one that is open. */
void orr_field_edit (const OrrField *self, OrrDocument *document, const OrrNode *node, OrrDatum value);
