#include "world/orr-messages.h"

#include "base/orr-array.h"
#include "world/orr-reading-values.h"

/* So that joining a busy world stays quick. */
#define MAX_WAITING_REVISIONS 4096

static gboolean
is_needed (const OrrFact *change, gboolean only_messages)
{
  if (orr_fact_is_reading (change))
    return !only_messages || (change->value && strstr (change->name, "output:"));
  return change->value && g_str_equal (change->name, ORR_EVENT_INPUT_NAME);
}

OrrDispatch *
orr_dispatch_new (const OrrRevision *revision, const OrrFact *changes, gboolean only_messages)
{
  OrrDispatch dispatch = { revision->number, revision->client, revision->time };

  for (guint i = 0; i < revision->count; i++)
    if (is_needed (&changes[i], only_messages))
      {
        dispatch.facts = dispatch.facts ? dispatch.facts : orr_facts_new ();
        orr_facts_add (dispatch.facts, changes[i].object, changes[i].name, changes[i].value);
      }
  return dispatch.facts ? g_memdup2 (&dispatch, sizeof dispatch) : NULL;
}

void
orr_dispatch_free (OrrDispatch *self)
{
  orr_facts_free (self->facts);
  g_free (self);
}

GPtrArray *
orr_store_read_messages (OrrStore *self, gint64 until, OrrTime now, GError **error)
{
  gint64 after = orr_store_find_revision (self, now - ORR_MESSAGE_PATIENCE, error);
  g_autoptr (OrrRevisions) found =
      after < 0
          ? NULL
          : orr_store_read_revisions (self, MAX (after, until - MAX_WAITING_REVISIONS), 0, until, error);
  GPtrArray *messages = found ? g_ptr_array_new_with_free_func ((GDestroyNotify) orr_dispatch_free) : NULL;

  for (guint i = 0; found && i < found->revisions->len; i++)
    {
      const OrrRevision *revision = &g_array_index (found->revisions, OrrRevision, i);
      OrrDispatch *dispatch =
          revision->count ? orr_dispatch_new (revision, orr_facts_get (found->changes, revision->first), TRUE)
                          : NULL;

      if (dispatch)
        g_ptr_array_add (messages, dispatch);
    }
  return messages;
}

/* The time, the model's key, the transition or 0, the port and the expression. */
char *
orr_input_format (const OrrInput *input)
{
  GString *text = g_string_new (NULL);

  orr_word_append_time (text, input->time);
  orr_word_append_id (g_string_append_c (text, ' '), input->entity);
  orr_word_append_id (g_string_append_c (text, ' '), input->transition);
  orr_word_append_value (g_string_append_c (text, ' '),
                         orr_expr_string (orr_span (input->port ? input->port : "")), NULL);
  if (input->value)
    g_string_append (g_string_append_c (text, ' '), input->value);
  return g_string_free (text, FALSE);
}

gboolean
orr_input_parse (const char *text, OrrArena *arena, OrrInput *input)
{
  OrrSpan rest = orr_span (text);
  OrrExprValue port;

  *input = (OrrInput){ .after = ORR_NONE };
  if (!orr_word_take_time (&rest, &input->time) || !orr_word_take_digits (&rest, 16, &input->entity) ||
      !orr_word_take_digits (&rest, 16, &input->transition) ||
      !orr_word_take_value (&rest, NULL, arena, &port) || port.kind != ORR_EXPR_STRING)
    return FALSE;
  input->port = port.length > 0 ? (char *) port.text : NULL;
  input->value = (char *) orr_arena_dup (arena, rest.start);
  return TRUE;
}

static gint64
get_field (OrrExprValue record, const char *name, gint64 otherwise)
{
  const OrrExprField *field = orr_expr_find_field (record, name);

  return field && field->value.kind != ORR_EXPR_UNDEFINED ? field->value.integer : otherwise;
}

OrrTenure
orr_tenure_read (const OrrFactMap *facts, OrrId object)
{
  const OrrFact *fact = orr_fact_map_find (facts, object, ORR_FACT_READING "owner");
  g_autoptr (GArray) lines = fact ? orr_array_new (sizeof (OrrReadingLine), NULL) : NULL;
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;

  if (fact)
    orr_lines_add (lines, fact, TRUE);
  if (!fact || lines->len == 0 || !orr_line_read ((OrrReadingLine *) lines->data, NULL, &arena, &reading) ||
      reading.value.kind != ORR_EXPR_RECORD)
    return (OrrTenure){ 0 };
  return (OrrTenure){ (guint64) get_field (reading.value, "client", 0),
                      MAX (get_field (reading.value, "until", ORR_TIME_END), 0),
                      get_field (reading.value, "heard", 0), get_field (reading.value, "rests", 0) != 0 };
}

OrrReading
orr_tenure_describe (const OrrTenure *self, OrrId object, OrrTime now, OrrArena *arena)
{
  const OrrExprField fields[] = {
    { "client", orr_expr_integer ((gint64) self->client) },

    { "heard", orr_expr_integer (self->heard) },
    { "until", orr_expr_integer (self->until) },
    { "rests", orr_expr_boolean (self->rests) },
  };

  return (OrrReading){ now,
                       { object, object },
                       ORR_READING_TENURE,
                       "",
                       orr_expr_record (fields, self->until == ORR_TIME_END ? 2 : 4, arena) };
}
