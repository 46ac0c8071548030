#pragma once

#include "expr/orr-expr.h"
#include "formats/scxml/orr-scxml.h"
#include "model/orr-population.h"

/* A chart is written twice. The first time finds out which data, ports and functions it needs. All text that
 * these functions return belongs to the chart. */

/* A model of the population that the chart speaks of. */
typedef struct
{
  guint32 entity;
  const OrrNode *body;
  const char *path;
  const char *word;            /* unique, and fit for an id */
  const char *prefix;          /* of its states and events: the word and a dot, or "" in a chart of one */
  const char *state, *entered; /* the data that say which state it is in, and since when; or NULL */
  gboolean is_written;         /* it has a region */
  gboolean is_dormant;         /* a definition, whose region is never entered */
} OrrScxmlModel;

typedef struct
{
  const char *id;
  OrrScxmlModel *model;
  const OrrNode *node; /* that declares it, or NULL */
  const char *first;   /* its value */
  gboolean is_late;    /* its real first value is worked out at the start */
} OrrScxmlDatum;

typedef struct
{
  OrrScxmlModel *model;
  const char *name, *event;
  const char *latest; /* the datum that keeps its last value, or NULL */
  GPtrArray *targets; /* the OrrScxmlPort that it is coupled to */
} OrrScxmlPort;

typedef struct
{
  const OrrDocument *document;
  OrrPopulation *population;
  OrrLosses *losses;
  guint32 lone; /* the entity of its only machine, or ORR_NONE */

  GPtrArray *machines, *data, *ports; /* OrrScxmlModel, OrrScxmlDatum and OrrScxmlPort, in order */
  GString *offers;                    /* ECMAScript: the transitions on channels */
  GString *out;
  int depth;

  GStringChunk *texts;
  GHashTable *models;    /* by entity */
  GHashTable *namesakes; /* how many entities have each name */
  GHashTable *taken;     /* ids and events, each with the last number that was added to it */
  GHashTable *known;     /* ids, data and ports, by a key */
  GHashTable *scopes;
} OrrScxml;

/* orr-scxml-names.c */

void orr_scxml_init (OrrScxml *self, const OrrDocument *document, OrrLosses *losses);
void orr_scxml_clear (OrrScxml *self);
const char *orr_scxml_print (OrrScxml *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *orr_scxml_take (OrrScxml *self, char *text);

/* @name in the letters that XML, events and ECMAScript all allow. */
const char *orr_scxml_make_word (OrrScxml *self, const char *name);
/* @wish, with a number if it is taken. */
const char *orr_scxml_claim (OrrScxml *self, const char *wish);
/* The same, once for each @key. */
const char *orr_scxml_claim_once (OrrScxml *self, const char *key, const char *wish);

OrrScxmlModel *orr_scxml_get_model (OrrScxml *self, guint32 entity);
const char *orr_scxml_get_state_id (OrrScxml *self, const OrrScxmlModel *model, const OrrNode *state);
OrrScxmlPort *orr_scxml_get_port (OrrScxml *self, OrrScxmlModel *model, const char *name, gboolean is_input);

/* The datum of @model for @key, which starts as @first if it is new. */
OrrScxmlDatum *orr_scxml_declare (OrrScxml *self, OrrScxmlModel *model, gconstpointer key, const char *name,
                                  const char *first);

/* The names that @property of @node has; with NULL for it, those of the behaviour of the model @node. */
OrrExprScope *orr_scxml_get_scope (OrrScxml *self, const OrrNode *node, const char *property);

/* orr-scxml-markup.c. Attributes are names and values, up to a NULL name; a NULL value leaves one out. */

/* These leave the tag open for more attributes. */
void orr_scxml_open (OrrScxml *self, const char *tag, ...) G_GNUC_NULL_TERMINATED;
/* The properties of @node that are not as usual, as attributes in our namespace. */
void orr_scxml_annotate (OrrScxml *self, const OrrNode *node);
void orr_scxml_close (OrrScxml *self, const char *tag);

void orr_scxml_add_leaf (OrrScxml *self, const char *tag, ...) G_GNUC_NULL_TERMINATED;
void orr_scxml_add_assign (OrrScxml *self, const char *location, const char *value);
void orr_scxml_add_message (OrrScxml *self, const OrrScxmlPort *port, const char *value);
void orr_scxml_add_script (OrrScxml *self, const char *script);
/* @node as an element in our namespace. */
void orr_scxml_add_foreign (OrrScxml *self, const OrrNode *node);

/* orr-scxml-code.c */

/* Where an expression stands. */
typedef struct
{
  OrrScxml *chart;
  OrrScxmlModel *model;
  const char *value; /* what "value" is there */
} OrrScxmlSite;

#define ORR_SCXML_EVENT_VALUE "orr.value()"

/* NULL for a property that is empty. */
const char *orr_scxml_translate (OrrScxmlSite site, const OrrNode *node, const char *property);
/* The same for a condition. The text can be joined to others by &&. */
const char *orr_scxml_translate_test (OrrScxmlSite site, const OrrNode *node, const char *property);
/* Writes @source, as statements with the names that @property of @node has. */
void orr_scxml_add_statements (OrrScxmlSite site, const OrrNode *node, const char *property,
                               const char *source);

/* orr-scxml-terms.c */

const char *orr_scxml_quote (OrrScxml *self, const char *text);
const char *orr_scxml_spell (OrrScxml *self, OrrExprValue value);

/* orr-scxml-symbols.c */

OrrScxmlDatum *orr_scxml_declare_variable (OrrScxml *self, OrrScxmlModel *model, const OrrSymbol *variable);

/* orr-scxml-machine.c */

void orr_scxml_add_machine (OrrScxml *chart, OrrScxmlModel *model);

/* orr-scxml-cast.c */

/* Finds the machines that are asked for, and the couplings between them. */
gboolean orr_scxml_cast (OrrScxml *self, const OrrScxmlRequest *request, GError **error);

/* orr-scxml-library.c */

/* Notes in @needs, a set, the functions of ours that @text calls. */
void orr_scxml_library_require (GHashTable *needs, const char *text);
void orr_scxml_library_append (GHashTable *needs, GString *out);
gboolean orr_scxml_library_has (const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrScxml, orr_scxml_clear)
