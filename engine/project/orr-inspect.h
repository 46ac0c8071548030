#pragma once

#include "scene/orr-frame.h"

/* Questions about one model, for the inspector, tooltips and the command line. */

typedef struct
{
  const char *port;
  OrrEventKind kind;
  OrrValue value;  /* the latest; of type NONE before the first */
  guint32 channel; /* unless it is of a cell */
} OrrReading;

/* The ports that make sense for @node's "port" property: for a rule or an animation, those with events in its
 * direction; for a cell space, those that its cells show. */
GStrv orr_inspect_list_ports (const OrrStage *stage, const OrrNode *node);

/* Whether @property of @node can make a difference with this log: layers do not for a flat space. */
gboolean orr_inspect_is_relevant (const OrrStage *stage, const OrrNode *node, const OrrProperty *property);

/* How many of the choices of @property, from the first, can make a difference: a flat space has no third
 * coordinate. */
guint orr_inspect_count_choices (const OrrStage *stage, const OrrNode *node, const OrrProperty *property);

/* The unit of @property in @node, or NULL: a joint turns in degrees, or slides in metres. */
const char *orr_inspect_get_unit (const OrrNode *node, const OrrProperty *property);

/* The greatest number that can make a difference, which is no more than the property's own. */
double orr_inspect_find_max (const OrrStage *stage, const OrrNode *node, const OrrProperty *property);

/* What an empty @property means for @node, with the automatic choice if there is one. NULL if it has no
 * meaning. */
char *orr_inspect_describe_unset (const OrrStage *stage, const OrrNode *node, const OrrProperty *property);

/* The port of @actor that a new rule most likely means, with its direction. NULL if it has none. */
const char *orr_inspect_suggest_port (const OrrStage *stage, guint32 actor, OrrDirection *direction);

/* The readings (OrrReading) of @actor's own ports, or of its @cell unless that is ORR_NONE. */
GArray *orr_inspect_read_ports (const OrrFrame *frame, guint32 actor, guint32 cell);

/* The state of each cell of a space, or NULL if they have none. */
guint32 *orr_inspect_dup_cell_states (const OrrFrame *frame, const OrrActor *actor);

/* The look of @actor, or of its @cell, at the frame's playhead. */
const OrrLook *orr_inspect_get_look (const OrrFrame *frame, guint32 actor, guint32 cell);

/* Its angle or travel at the playhead, with the unit. */
char *orr_inspect_format_joint (const OrrFrame *frame, const OrrActorJoint *joint);

/* Its name, state and values, a line each. */
char *orr_inspect_describe (const OrrFrame *frame, guint32 actor, guint32 cell);

/* The last row before the playhead that set @cell on the port that is shown, or ORR_NONE. */
OrrRow orr_inspect_find_last_change (const OrrFrame *frame, guint32 actor, guint32 cell);

/* What touches, is too near or trips a sensor: a line for each, or JSON objects with commas between them. */
void orr_inspect_append_contacts (GString *out, const OrrFrame *frame, gboolean as_json);
void orr_inspect_append_json_point (GString *out, OrrVec point);

/* The frame as `orrery-cli state` prints it, without and with --json. */
GString *orr_inspect_write_text (const OrrFrame *frame);
GString *orr_inspect_write_json (const OrrFrame *frame);
