#include "model/orr-rows.h"

/* clang-format off */

#define ON_CONTACT (BIT (ORR_CAUSE_CONTACT) | BIT (ORR_CAUSE_PARTING) | BIT (ORR_CAUSE_NEAR) | BIT (ORR_CAUSE_CLEAR))
#define ON_CHANNEL (BIT (ORR_CAUSE_SEND) | BIT (ORR_CAUSE_RECEIVE))

static const OrrChoice causes[] = {
  { "time", N_("Time or condition") }, { "input", N_("Input") }, { "contact", N_("Contact begins") },
  { "contact-end", N_("Contact ends") }, { "near", N_("Too close") }, { "clear", N_("Clear again") },
  { "send", N_("Send on channel") }, { "receive", N_("Receive on channel") }, { 0 },
};

static const OrrProperty transition_rows[] = {
  SOURCE_ROWS,
  { "from", N_("From"), N_("The state that it applies in; when empty, any state"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Any state"), .flags = ORR_PROPERTY_BEHAVIOR },
  { "to", N_("To"), N_("The state that it enters; when empty, the model stays where it is and its delays run on"),
    ORR_KIND_REFERENCE, .target = "state", .unset = N_("Stays"), .flags = ORR_PROPERTY_BEHAVIOR },
  { "on", N_("On"), N_("What sets it off"), ORR_KIND_CHOICE, .choices = causes, .flags = ORR_PROPERTY_BEHAVIOR },
  { "port", N_("Port"), N_("The input that it waits on; when empty, any"), ORR_KIND_TEXT, .unset = N_("Any input"),
    .hint = ORR_HINT_PORT, .when = "on", .when_is = BIT (ORR_CAUSE_INPUT), .flags = ORR_PROPERTY_BEHAVIOR },
  { "channel", N_("Channel"), N_("Where it meets its partner"), ORR_KIND_REFERENCE, .target = "channel",
    .unset = N_("Not chosen"), .when = "on", .when_is = ON_CHANNEL, .flags = ORR_PROPERTY_BEHAVIOR },
  { FORMULA ("index", N_("Channel number"), N_("Which of a row of channels, from 0")), .unset = "0",
    .when = "on", .when_is = ON_CHANNEL },
  { FORMULA ("value", N_("Sends"), N_("What its partner receives")), .unset = N_("Nothing"),
    .when = "on", .when_is = BIT (ORR_CAUSE_SEND) },
  { FORMULA ("into", N_("Into"), N_("The variable that takes what arrives")), .unset = N_("None"),
    .when = "on", .when_is = BIT (ORR_CAUSE_INPUT) | BIT (ORR_CAUSE_RECEIVE) | ON_CONTACT },
  { FORMULA ("after", N_("After"), N_("How long it waits in the state first, as in 2s or exponential(4)")),
    .unset = N_("At once"), .when = "on", .when_is = BIT (ORR_CAUSE_TIME) | ON_CHANNEL },
  { FORMULA ("guard", N_("Guard"), N_("What must hold for it to be taken, as in count < 3")), .unset = N_("Always") },
  { "action", N_("Action"), N_("What it does, as in count += 1; out.done = count"), ORR_KIND_TEXT,
    .unset = N_("Nothing"), .hint = ORR_HINT_STATEMENTS, .flags = ORR_PROPERTY_BEHAVIOR },
  { "show", N_("Shows"), N_("What it then moves only for the eye, as in glide(part, (1, 0, 0), 2s); a run that nothing sees skips it"),
    ORR_KIND_TEXT, .unset = N_("Nothing"), .hint = ORR_HINT_STATEMENTS, .flags = ORR_PROPERTY_BEHAVIOR },
  RULE_DIAGRAM_ROWS
};

const OrrType orr_transition_type = {
  "transition", N_("Transition"),
  N_("A step that a model takes in a run. Those of the present state are tried first, then those of any state, each in order."),
  TABLE (transition_rows),
};

static const OrrProperty flow_rows[] = {
  SOURCE_ROWS,
  { FORMULA ("of", N_("Changes"), N_("A real or vector variable, a joint, position or rotation")) },
  { FORMULA ("rate", N_("Per second"), N_("Its derivative, as in -9.81")), .unset = "0" },
  { "state", N_("In state"), N_("The state that it applies in; when empty, any that has no flow of its own for it"),
    ORR_KIND_REFERENCE, .target = "state", .unset = N_("Any state"), .flags = ORR_PROPERTY_BEHAVIOR },
};

const OrrType orr_flow_type = {
  "flow", N_("Flow"), N_("Changes a value continuously between events."), TABLE (flow_rows),
};

static const OrrProperty channel_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What transitions call it")),
  { FORMULA ("count", N_("Count"), N_("Makes it a row of this many channels")), .unset = "1" },
  { "port", N_("Port"), N_("A port of its holder, whose couplings join it with the channels of other models"),
    ORR_KIND_REFERENCE, .target = "port", .unset = N_("None"), .flags = ORR_PROPERTY_BEHAVIOR },
};

const OrrType orr_channel_type = {
  "channel", N_("Channel"),
  N_("Where a sender and a receiver take a step together. Its holder, and every model inside that, can use it."),
  TABLE (channel_rows),
};

static const OrrProperty key_rows[] = {
  SOURCE_ROWS,
  { "key", N_("Key"), N_("Such as Left, space or w"), ORR_KIND_TEXT, .unset = N_("Not chosen"), .hint = ORR_HINT_KEY },
  { "port", N_("Port"), N_("The input that it sends to"), ORR_KIND_TEXT, .hint = ORR_HINT_PORT },
  { "press", N_("On press"), N_("The value that is sent"), ORR_KIND_TEXT, .unset = "1", .hint = ORR_HINT_EXPRESSION },
  { "release", N_("On release"), N_("The value that is sent then"), ORR_KIND_TEXT, .unset = N_("Nothing"),
    .hint = ORR_HINT_EXPRESSION },
};

const OrrType orr_key_type = { "key", N_("Key"), N_("Drives an input from the keyboard during a run."), TABLE (key_rows) };

/* clang-format on */
