#include "model/orr-rows.h"

/* clang-format off */

#define RUNS .flags = ORR_PROPERTY_BEHAVIOR
#define WHEN_LAW(bits) .when = "law", .when_is = (bits)

static const OrrChoice joint_kinds[] = { { "revolute", N_("Revolute") }, { "prismatic", N_("Prismatic") }, { 0 } };

static const OrrChoice subjects[] = {
  { "joint", N_("A joint") }, { "variable", N_("A variable") }, { "position", N_("A position") },
  { "chain", N_("A chain, by inverse kinematics") }, { 0 },
};

static const OrrChoice laws[] = {
  { "rate", N_("Constant rate") }, { "trapezoid", N_("Trapezoidal") }, { "path", N_("Along a path") },
  { "dynamic", N_("Spring and damper") }, { 0 },
};

static const OrrChoice frames[] = { { "model", N_("This model") }, { "world", N_("The world") }, { 0 } };

static const OrrProperty joint_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What expressions call its angle or travel")),
  { "kind", N_("Kind"), N_("Turning, in degrees, or sliding, in metres"), ORR_KIND_CHOICE, .choices = joint_kinds, RUNS },
  { "axis", N_("Axis"), N_("What it turns about or slides along, in the model’s own frame"), ORR_KIND_VECTOR,
    { .vector = { 0, 0, 1 } }, .min = -1, .max = 1, .step = 0.1, RUNS },
  { "pivot", N_("Pivot"), N_("A point on the axis, in the model’s own frame"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e6, .max = 1e6, .step = 0.1, .when = "kind", .when_is = BIT (ORR_JOINT_REVOLUTE), RUNS },
  { "value", N_("Starts at"), N_("Its angle or travel before the run"), ORR_KIND_REAL, .min = -1e9, .max = 1e9, .step = 1, RUNS },
  { "low", N_("Lower limit"), N_("It stops here; equal limits leave it free"), ORR_KIND_REAL, .min = -1e9, .max = 1e9, .step = 1, RUNS },
  { "high", N_("Upper limit"), N_("It stops here too"), ORR_KIND_REAL, .min = -1e9, .max = 1e9, .step = 1, RUNS },
  { "follows", N_("Follows"), N_("Another joint that moves this one, as one finger of a gripper moves the other"),
    ORR_KIND_REFERENCE, .target = "joint", .unset = N_("None"), RUNS },
  { "ratio", N_("Ratio"), N_("How far it goes for each degree or metre of the joint that it follows"), ORR_KIND_REAL,
    { .real = 1 }, .min = -1e9, .max = 1e9, .step = 0.1, RUNS },
  { "offset", N_("Offset"), N_("Where it is when the joint that it follows is at 0"), ORR_KIND_REAL,
    .min = -1e9, .max = 1e9, .step = 1, RUNS },
};

const OrrType orr_joint_type = {
  "joint", N_("Joint"), N_("Lets a model turn or slide within its parent. Each of several carries the next."),
  TABLE (joint_rows),
};

static const OrrProperty controller_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What actions call it, as in move(arm, 90)")),
  { "drives", N_("Drives"), N_("What it moves"), ORR_KIND_CHOICE, .choices = subjects, RUNS },
  { "joint", N_("Joint"), N_("One of this model, or of a model inside it"), ORR_KIND_REFERENCE, .target = "joint",
    .unset = N_("Not chosen"), .when = "drives", .when_is = BIT (ORR_DRIVES_JOINT), RUNS },
  { FORMULA ("variable", N_("Variable"), N_("A real or vector variable")),
    .when = "drives", .when_is = BIT (ORR_DRIVES_VARIABLE) },
  { "model", N_("Model"), N_("The model that it moves, or the last of the chain"), ORR_KIND_REFERENCE, .target = "model",
    .unset = N_("This model"), .when = "drives", .when_is = BIT (ORR_DRIVES_POSITION) | BIT (ORR_DRIVES_CHAIN), RUNS },
  { "tip", N_("Tip"), N_("The point of the last model that goes to the goal"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e6, .max = 1e6, .step = 0.1, .when = "drives", .when_is = BIT (ORR_DRIVES_CHAIN), RUNS },
  { "frame", N_("Goals are in"), N_("In the world, the tip stays at its goal while the chain’s base moves"),
    ORR_KIND_CHOICE, .choices = frames, .when = "drives", .when_is = BIT (ORR_DRIVES_CHAIN), RUNS },
  { "level", N_("Keep level"), N_("The last model keeps facing the same way, as a foot or a gripper does"),
    ORR_KIND_BOOLEAN, .when = "drives", .when_is = BIT (ORR_DRIVES_CHAIN), RUNS },
  { "law", N_("Motion"), N_("How it gets to a goal"), ORR_KIND_CHOICE, .choices = laws, RUNS },
  { FORMULA ("speed", N_("Speed"), N_("In metres or degrees a second, for a move that is given no time")), .unset = "1",
    WHEN_LAW (BIT (ORR_LAW_RATE) | BIT (ORR_LAW_TRAPEZOID) | BIT (ORR_LAW_PATH)) },
  { FORMULA ("acceleration", N_("Acceleration"), N_("How quickly it gains and loses speed")), .unset = N_("Automatic"),
    WHEN_LAW (BIT (ORR_LAW_TRAPEZOID)) },
  { FORMULA ("arc", N_("Arc"), N_("How far the middle of a move lies off the straight line, as in (0, 0, 0.1)")),
    .unset = N_("None"), WHEN_LAW (BIT (ORR_LAW_RATE) | BIT (ORR_LAW_TRAPEZOID) | BIT (ORR_LAW_DYNAMIC)) },
  { FORMULA ("mass", N_("Mass"), N_("Or the moment of inertia")), .unset = "1", WHEN_LAW (BIT (ORR_LAW_DYNAMIC)) },
  { FORMULA ("stiffness", N_("Stiffness"), N_("Of the spring that pulls it to the goal")), .unset = "100",
    WHEN_LAW (BIT (ORR_LAW_DYNAMIC)) },
  { FORMULA ("damping", N_("Damping"), N_("Of the damper beside the spring")), .unset = N_("Critical"),
    WHEN_LAW (BIT (ORR_LAW_DYNAMIC)) },
  { FORMULA ("force", N_("Force"), N_("Any other, such as weight")), .unset = N_("None"), WHEN_LAW (BIT (ORR_LAW_DYNAMIC)) },
  { "replaces", N_("Stands in for"), N_("Another controller of this model, whose moves it takes over"), ORR_KIND_REFERENCE,
    .target = "controller", .unset = N_("None"), RUNS, .section = N_("Standing in") },
  { FORMULA ("when", N_("When"), N_("What must hold at the start of a move for it to stand in")), .unset = N_("Always"),
    .section = N_("Standing in") },
  { "plugin", N_("Plugin"), N_("The controller that takes the place of its motion, which a program registers with liborrery"),
    ORR_KIND_TEXT, .unset = N_("None"), .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Written in C") },
};

const OrrType orr_controller_type = {
  "controller", N_("Controller"),
  N_("Moves something to a goal. Start it in an action with move(name, goal), and wait for it with the guard arrived(name)."),
  TABLE (controller_rows),
};

static const OrrProperty point_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What expressions call it")),
  { "position", N_("Position"), N_("In its model’s frame"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1, RUNS },
};

const OrrType orr_point_type = {
  "point", N_("Point"), N_("A place that is set in the scene: a point of a path, or a target, as in move(arm, name)."), TABLE (point_rows),
};

/* clang-format on */
