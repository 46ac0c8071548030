#include "formats/csv/orr-heading.h"

#include "formats/csv/orr-csv-cell.h"

#define GAPS "._ /:-"

#define TIME_WORDS                                                                                           \
  " time t timestamp stamp datetime simtime elapsed epoch zeit temps tiempo tempo tijd tid czas 时间 時間 "
#define DATE_WORDS " date datum fecha utc clock uhrzeit "
#define STEP_WORDS " step frame tick ticks timestep iteration "
#define PLACE_WORDS " pos position location loc translation coord coordinate center centre "
#define QUATERNION_WORDS " q quat quaternion "
#define TURN_WORDS " rot rotation orientation ori euler angle attitude "
#define FILLER_WORDS " pose field transform "
#define OTHER_VECTORS                                                                                        \
  " vel velocity speed acc accel acceleration accelerometer gyro gyr gyroscope mag magnetometer force "      \
  "torque moment linear angular omega rate size scale error err std cov gravity "

/* In the order of the roles, from ORR_COLUMN_STATE. */
static const char *const role_words[] = {
  " state status mode phase ",
  " x px tx posx xpos easting ",
  " y py ty posy ypos northing ",
  " z pz tz posz zpos altitude ",
  " roll rx rotx ",
  " pitch ry roty ",
  " yaw rz rotz heading theta ",
  " qx ",
  " qy ",
  " qz ",
  " qw w ",
};

static gboolean
is_gap (char c)
{
  return c && strchr (GAPS, c);
}

/* Takes the last word from @rest, with the gap before it. A capital starts a word too, as in "posX". */
static char *
take_word (OrrSpan *rest)
{
  const char *end = rest->end, *start = end;

  while (start > rest->start && !is_gap (start[-1]) &&
         !(start < end && g_ascii_isupper (*start) && g_ascii_islower (start[-1])))
    start--;
  for (rest->end = start; rest->end > rest->start && is_gap (rest->end[-1]);)
    rest->end--;
  return orr_span_dup ((OrrSpan){ start, end });
}

/* Takes it only if it is among @words. */
static gboolean
take_if (OrrSpan *rest, const char *words)
{
  OrrSpan shorter = *rest;
  g_autofree char *word = take_word (&shorter);
  gboolean is_among = orr_csv_is_among (word, words);

  if (is_among)
    *rest = shorter;
  return is_among;
}

/* Takes "(mm)" or "[mm]" from the end of @rest; or returns NULL. */
static char *
take_brackets (OrrSpan *rest)
{
  char closer = orr_span_is_empty (*rest) ? '\0' : rest->end[-1];
  const char *open = closer == ')' || closer == ']'
                         ? memrchr (rest->start, closer == ')' ? '(' : '[', orr_span_length (*rest))
                         : NULL;
  OrrSpan inside = open ? orr_span_trim ((OrrSpan){ open + 1, rest->end - 1 }) : *rest;
  guint32 index;

  if (!open || orr_count_parse (inside, &index))
    return NULL;
  *rest = orr_span_trim ((OrrSpan){ rest->start, open });
  return orr_span_dup (inside);
}

char *
orr_heading_dup_unit (const char *text)
{
  OrrSpan rest = orr_span (text);
  char *unit = take_brackets (&rest);

  return unit ? unit : g_strdup (text);
}

/* Takes the "mm" of "x_mm" or "x in mm" from the end of @rest; or returns NULL. */
static const OrrCsvUnit *
take_suffix (OrrSpan *rest)
{
  OrrSpan shorter = *rest;
  g_autofree char *word = take_word (&shorter);
  const OrrCsvUnit *unit = orr_span_is_empty (shorter) ? NULL : orr_csv_find_unit (word);

  if (unit)
    {
      take_if (&shorter, " in ");
      *rest = shorter;
    }
  return unit;
}

int
orr_heading_rate_time (const char *text)
{
  OrrSpan rest = orr_span (text);
  g_autofree char *brackets = take_brackets (&rest);
  const OrrCsvUnit *suffix = take_suffix (&rest);
  g_autofree char *whole = orr_span_dup (rest);
  const OrrCsvUnit *named = strlen (whole) > 1 ? orr_csv_find_unit (whole) : NULL;

  if (suffix && suffix->measure != ORR_MEASURES_TIME)
    return 0;
  if (orr_csv_is_among (whole, TIME_WORDS))
    return 5;
  if (orr_csv_is_among (whole, DATE_WORDS) || (named && named->measure == ORR_MEASURES_TIME))
    return 4;
  if (take_if (&rest, " time timestamp stamp "))
    return 3;
  if (g_ascii_strncasecmp (whole, "time", 4) == 0 && is_gap (whole[4]))
    return 3;
  return orr_csv_is_among (whole, STEP_WORDS) ? 1 : 0;
}

const char *
orr_heading_find_time_unit (const OrrHeading *self)
{
  OrrSpan rest = orr_span (self->title);
  g_autofree char *word = take_word (&rest);
  const OrrCsvUnit *unit = orr_csv_find_unit (word);

  return self->unit ? self->unit : unit && unit->measure == ORR_MEASURES_TIME ? unit->name : NULL;
}

/* The name of the model as the scene or another heading spells it, or NULL. */
static const char *
find_model (const char *name, const OrrTableSettings *settings, GHashTable *models)
{
  const char *model = orr_table_settings_look_up (settings->models, name);

  return model || !models ? model : orr_table_settings_look_up (models, name);
}

/* The model that @text starts with, the longest first, and what follows it; or NULL. */
static const char *
split_model (const char *text, const OrrTableSettings *settings, GHashTable *models, const char **port)
{
  for (gsize length = strlen (text); length-- > 1;)
    if (is_gap (text[length]))
      {
        g_autofree char *prefix = g_strndup (text, length);
        const char *model = find_model (prefix, settings, models);

        *port = text + length + strspn (text + length, GAPS);
        if (model && **port)
          return model;
      }
  return NULL;
}

/* Tools that flatten ROS messages start with the topic, as in "/arm/joint_states/elbow/position". */
static char *
dup_without_topic (OrrSpan rest)
{
  static const char *const topics[] = { "joint_states/position/", "joint_states/", "joint_states." };
  g_autofree char *text = orr_span_dup (rest);

  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    if (strstr (text, topics[i]))
      return g_strdup (strstr (text, topics[i]) + strlen (topics[i]));
  return g_steal_pointer (&text);
}

static gboolean
parse_joint (OrrHeading *self, OrrSpan rest, const OrrTableSettings *settings)
{
  g_autofree char *text = dup_without_topic (rest);
  const OrrSceneJoint *joint = orr_table_settings_look_up (settings->joints, text);
  const char *name = NULL;
  const char *model = joint ? joint->holder : split_model (text, settings, NULL, &name);

  if (model && !joint)
    joint = orr_table_settings_look_up (settings->joints, name);
  if (!joint)
    return take_if (&rest, " position pos angle ") && parse_joint (self, rest, settings);
  self->role = ORR_COLUMN_JOINT;
  self->model = g_strdup (model);
  self->port = g_strdup (joint->name);
  self->slides = joint->slides;
  return TRUE;
}

/* What the word before an axis makes of it. */
static OrrColumnRole
qualify_axis (OrrHeading *self, OrrSpan *rest, OrrColumnRole role, gboolean is_w)
{
  guint axis = is_w ? 3 : role - ORR_COLUMN_X;

  if (take_if (rest, QUATERNION_WORDS))
    return ORR_COLUMN_QX + axis;
  if ((self->is_rotation = take_if (rest, TURN_WORDS)))
    return is_w ? ORR_COLUMN_QW : ORR_COLUMN_ROLL + axis;
  return is_w ? ORR_COLUMN_VALUE : role;
}

static gboolean
parse_pose (OrrHeading *self, OrrSpan rest, const OrrTableSettings *settings, GHashTable *models)
{
  OrrColumnRole role = ORR_COLUMN_VALUE;
  gboolean is_w;
  g_autofree char *model = NULL;

  take_if (&rest, " pos position coord coordinate angle ");
  is_w = !orr_span_is_empty (rest) && g_ascii_tolower (rest.end[-1]) == 'w' &&
         (orr_span_length (rest) == 1 || g_ascii_tolower (rest.end[-2]) != 'q');
  for (guint i = 0; role == ORR_COLUMN_VALUE && i < G_N_ELEMENTS (role_words); i++)
    if (take_if (&rest, role_words[i]))
      role = ORR_COLUMN_STATE + i;
  if ((role >= ORR_COLUMN_X && role <= ORR_COLUMN_Z) || role == ORR_COLUMN_QW)
    role = role == ORR_COLUMN_QW && !is_w ? role : qualify_axis (self, &rest, role, is_w);
  while (take_if (&rest, PLACE_WORDS) || take_if (&rest, FILLER_WORDS) || take_if (&rest, TURN_WORDS))
    continue;
  model = orr_span_dup (rest);
  if (role == ORR_COLUMN_VALUE || (!find_model (model, settings, NULL) && take_if (&rest, OTHER_VECTORS)))
    return FALSE;

  /* "battery_status" makes no model of the battery. */
  if (role == ORR_COLUMN_STATE && *model && !find_model (model, settings, models) &&
      !strchr (self->title, '.'))
    return FALSE;
  self->role = role;
  self->model = *model ? g_steal_pointer (&model) : NULL;
  self->port = g_strdup (orr_column_roles[role].name);
  return TRUE;
}

static void
parse_value (OrrHeading *self, const OrrTableSettings *settings, GHashTable *models)
{
  const char *port = NULL, *dot = strchr (self->title, '.');

  self->is_rotation = FALSE;
  self->model = g_strdup (split_model (self->title, settings, models, &port));
  /* "rostopic echo -p" starts every heading so. */
  if (!self->model && g_str_has_prefix (self->title, "field.") && dot[1])
    port = dot + 1;
  else if (!self->model && dot && dot > self->title && dot[1] && dot[1] != ' ' && !orr_is_digit (dot[1]))
    {
      self->model = g_strndup (self->title, (gsize) (dot - self->title));
      port = dot + 1;
    }
  else if (!self->model)
    port = self->title;

  /* So that an expression can name it. */
  self->port = g_strdelimit (g_strdup (port), GAPS, '_');
}

OrrHeading
orr_heading_parse (const char *text, const OrrTableSettings *settings, GHashTable *models)
{
  OrrSpan rest = orr_span_trim (orr_span (text));
  OrrHeading self = { .unit = take_brackets (&rest), .role = ORR_COLUMN_VALUE };
  const OrrCsvUnit *suffix;

  self.title = orr_span_is_empty (rest) ? g_strdup (text) : orr_span_dup (rest);
  if (parse_joint (&self, rest, settings) || parse_pose (&self, rest, settings, models))
    return self;
  suffix = self.unit ? NULL : take_suffix (&rest);
  if (suffix && suffix->measure != ORR_MEASURES_TIME &&
      (parse_joint (&self, rest, settings) || parse_pose (&self, rest, settings, models)))
    self.unit = g_strdup (suffix->name);
  else
    parse_value (&self, settings, models);
  return self;
}

void
orr_heading_clear (OrrHeading *self)
{
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->unit, g_free);
  g_clear_pointer (&self->model, g_free);
  g_clear_pointer (&self->port, g_free);
}
