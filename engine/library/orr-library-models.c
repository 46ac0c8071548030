#include "expr/orr-expr-format.h"
#include "library/orr-library.h"
#include "sim/orr-native.h"

#include <glib/gi18n-lib.h>

/* What an atomic model in C may call. An OrreryModel is its OrrEsm, and an OrreryMessage is an OrrMessage. */

typedef struct
{
  OrrMessage message;
  OrrArena memory;
} KeptMessage;

static inline OrrEsm *
get_esm (const OrreryModel *model)
{
  return (OrrEsm *) model;
}

static inline OrrSim *
get_sim (const OrreryModel *model)
{
  return get_esm (model)->program->sim;
}

static inline OrrExprValue
get_value (const OrreryMessage *message)
{
  return ((const OrrMessage *) message)->value;
}

#define FAIL(model, ...) orr_sim_fail (get_sim (model), get_esm (model), NULL, __VA_ARGS__)

void *
orrery_model_data (const OrreryModel *model)
{
  return get_esm (model)->program->plugin->data;
}

OrreryTime
orrery_model_time (const OrreryModel *model)
{
  return get_sim (model)->now;
}

void
orrery_model_fail (OrreryModel *model, const char *cause)
{
  g_autofree char *valid = g_utf8_make_valid (cause, -1);

  FAIL (model, "%s", valid);
}

static int
find_port (OrreryModel *model, const char *name, gboolean is_input)
{
  const OrrProgram *program = get_esm (model)->program;
  guint32 port = orr_routes_find_port (get_sim (model)->routes, program->body, name, is_input);

  if (port < (is_input ? program->inputs : program->outputs)->len)
    return (int) port;
  FAIL (model, is_input ? _("there is no input “%s”") : _("there is no output “%s”"), name);
  return -1;
}

int
orrery_model_input (OrreryModel *model, const char *name)
{
  return find_port (model, name, TRUE);
}

int
orrery_model_output (OrreryModel *model, const char *name)
{
  return find_port (model, name, FALSE);
}

double
orrery_model_read (OrreryModel *model, const char *expression)
{
  OrrSim *sim = get_sim (model);
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GError) error = NULL;
  OrrExprValue value;

  if (!orr_sim_evaluate (sim, orr_esm_get_entity (sim, get_esm (model)), expression, &arena, &value, &error))
    FAIL (model, "%s", error->message);
  else if (!isnan (orr_library_get_number (value)))
    return orr_library_get_number (value);
  else
    FAIL (model, _("“%s” is not a number"), expression);
  return 0;
}

static void
write_slot (OrrSim *sim, OrrEsm *esm, guint32 slot, double number)
{
  OrrExprValue value;
  OrrTurn turn;

  orr_esm_load (sim, esm);
  orr_turn_init (&turn, sim, esm);
  value = orr_expr_admit (&turn.context, esm->program->slots[slot].symbol, orr_expr_number (number));
  if (sim->cause)
    {
      orr_sim_report (sim, esm, NULL);
      return;
    }
  orr_esm_set (sim, esm, slot, value);
  orr_esm_conclude (sim, esm);
  esm->flags |= ORR_ESM_WROTE;
}

void
orrery_model_write (OrreryModel *model, const char *variable, double number)
{
  const OrrProgram *program = get_esm (model)->program;
  guint32 slot = 0;

  while (slot < program->n_variables && !g_str_equal (program->slots[slot].symbol->name, variable))
    slot++;
  if (slot == program->n_variables)
    FAIL (model, _("there is no variable “%s”"), variable);
  else if (isnan (number))
    FAIL (model, _("the value for “%s” is not a number"), variable);
  else if (get_esm (model)->flags & ORR_ESM_RUNNING)
    write_slot (get_sim (model), get_esm (model), slot, number);
}

double
orrery_model_random (OrreryModel *model)
{
  return orr_random_unit (&get_esm (model)->random);
}

static G_GNUC_NO_INLINE void
refuse_sending (OrreryModel *model, int port)
{
  if (get_sim (model)->speaker != get_esm (model))
    FAIL (model, _("a model can send only in its output function"));
  else if ((guint) port >= get_esm (model)->program->outputs->len)
    FAIL (model, _("there is no output number %d"), port);
  else
    FAIL (model, _("what it sends is not a number, or is a text that is too long or not UTF-8"));
}

static inline void
send_value (OrreryModel *model, int port, OrrExprValue value, gboolean is_sound)
{
  OrrEsm *esm = get_esm (model);

  if (G_LIKELY (is_sound && get_sim (model)->speaker == esm && (guint) port < esm->program->outputs->len))
    orr_esm_emit (get_sim (model), esm, (guint32) port, value);
  else
    refuse_sending (model, port);
}

void
orrery_send_number (OrreryModel *model, int port, double number)
{
  send_value (model, port, orr_expr_number (number), !isnan (number));
}

void
orrery_send_vector (OrreryModel *model, int port, const double vector[3])
{
  send_value (model, port, (OrrExprValue){ ORR_EXPR_VECTOR, .parts = vector },
              !isnan (vector[0]) && !isnan (vector[1]) && !isnan (vector[2]));
}

void
orrery_send_text (OrreryModel *model, int port, const char *text)
{
  send_value (model, port, orr_expr_string (orr_span (text)),
              strlen (text) <= ORR_EXPR_MAX_STRING && g_utf8_validate (text, -1, NULL));
}

void
orrery_send_message (OrreryModel *model, int port, const OrreryMessage *message)
{
  send_value (model, port, get_value (message), TRUE);
}

const OrreryMessage *
orrery_message_next (const OrreryMessage *message)
{
  return (const OrreryMessage *) orr_message_next ((const OrrMessage *) message);
}

int
orrery_message_port (const OrreryMessage *message)
{
  return (int) ((const OrrMessage *) message)->port;
}

double
orrery_message_number (const OrreryMessage *message)
{
  return orr_library_get_number (get_value (message));
}

bool
orrery_message_vector (const OrreryMessage *message, double vector[3])
{
  if (get_value (message).kind != ORR_EXPR_VECTOR)
    return false;
  memcpy (vector, get_value (message).parts, 3 * sizeof (double));
  return true;
}

size_t
orrery_message_text (const OrreryMessage *message, char *buffer, size_t size)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_expr_append (text, get_value (message), ORR_EXPR_PLAIN);
  if (size > 0)
    g_strlcpy (buffer, text->str, size);
  return text->len;
}

OrreryMessage *
orrery_message_copy (const OrreryMessage *message)
{
  KeptMessage *kept = g_new0 (KeptMessage, 1);

  kept->message = (OrrMessage){ orr_expr_copy (get_value (message), &kept->memory),
                                ((const OrrMessage *) message)->port };
  return (OrreryMessage *) kept;
}

void
orrery_message_free (OrreryMessage *message)
{
  if (message)
    orr_arena_clear (&((KeptMessage *) message)->memory);
  g_free (message);
}
