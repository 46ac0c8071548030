/* The functions of our language that ECMAScript lacks. A chart carries only those that it calls. */

#include "formats/scxml/orr-scxml-private.h"

#define FUNCTION(name, parameters, body)                                                                     \
  {                                                                                                          \
    name, "function (" parameters ") { " body " }"                                                           \
  }
#define LONG(name, parameters, lines)                                                                        \
  {                                                                                                          \
    name, "function (" parameters ") {" lines "\n}"                                                          \
  }
#define GIVES(name, parameters, result) FUNCTION (name, parameters, "return " result ";")

/* clang-format off */
static const struct
{
  const char *name, *text;
} members[] = {
  /* Events, time and the scene. */
  FUNCTION ("host", "verb, model", "/* Replace this to move, make and look into models. */"),
  GIVES ("model", "path", "{model: path}"),
  GIVES ("event", "", "typeof _event === 'undefined' || !_event ? {name: ''} : _event"),
  FUNCTION ("value", "", "var data = orr.event().data; return data ? data.value : undefined;"),
  GIVES ("port", "", "orr.event().name.split('.').pop()"),
  GIVES ("latest", "event, kept", "orr.event().name === event ? orr.value() : kept"),
  { "start", "Date.now()" },
  GIVES ("time", "", "(Date.now() - orr.start) / 1000"),
  GIVES ("delay", "seconds", "(Math.max(0, Math.round(1000 * seconds)) || 0) + 'ms'"),

  /* Every machine asks before any moves, so a sender and a receiver get the same answer and step together. */
  LONG ("meets", "id",
    "\n  var ready = orr.offers.filter(function (offer) { return offer.ready(); });"
    "\n  function pair(sender, receiver) {"
    "\n    if (!sender.sends || receiver.sends || sender.machine === receiver.machine ||"
    "\n        sender.channel() !== receiver.channel()) return false;"
    "\n    orr.met = {ids: [sender.id, receiver.id], value: sender.sends()};"
    "\n    return !receiver.accepts || receiver.accepts(orr.met.value);"
    "\n  }"
    "\n  return ready.some(function (a) { return ready.some(function (b) { return pair(a, b); }); }) &&"
    "\n         orr.met.ids.indexOf(id) >= 0;"),

  /* Operators. */
  GIVES ("defined", "x", "x !== undefined && x !== null && x === x"),
  GIVES ("otherwise", "a, b", "orr.defined(a) ? a : b"),
  LONG ("equal", "a, b",
    "\n  if (!orr.defined(a) || !orr.defined(b)) return orr.defined(a) === orr.defined(b);"
    "\n  if (typeof a === 'boolean' || typeof b === 'boolean') return Boolean(a) === Boolean(b);"
    "\n  if (typeof a !== 'object' || typeof b !== 'object') return a === b;"
    "\n  return Object.keys(a).length === Object.keys(b).length &&"
    "\n         Object.keys(a).every(function (key) { return orr.equal(a[key], b[key]); });"),
  LONG ("near", "a, b",
    "\n  if (Array.isArray(a) && Array.isArray(b))"
    "\n    return a.length === b.length && a.every(function (x, i) { return orr.near(x, b[i]); });"
    "\n  return typeof b === 'number' ? Math.abs(a - b) < 1e-8 : orr.equal(a, b);"),
  GIVES ("element", "x, i", "Array.isArray(x) ? x[i] : x"),
  LONG ("each", "a, b, f",
    "\n  if (typeof a !== 'object' && typeof b !== 'object') return f(a, b);"
    "\n  function at(v, i) { return typeof v === 'object' ? orr.part(v, i) : v; }"
    "\n  return orr.vector([0, 1, 2].map(function (i) { return f(at(a, i), at(b, i)); }));"),
  LONG ("add", "a, b",
    "\n  return Array.isArray(a) && Array.isArray(b) ? a.concat(b) : orr.each(a, b, function (x, y) { return x + y; });"),
  GIVES ("subtract", "a, b", "orr.each(a, b, function (x, y) { return x - y; })"),
  GIVES ("multiply", "a, b", "orr.each(a, b, function (x, y) { return x * y; })"),
  GIVES ("divide", "a, b", "b === 0 ? undefined : orr.each(a, b, function (x, y) { return x / y; })"),
  FUNCTION ("modulo", "a, b", "var r = a % b; return r * b < 0 ? r + b : r;"),
  GIVES ("member", "x, names", "typeof x === 'number' ? names[x] : x"),
  GIVES ("vector", "v", "Array.isArray(v) ? {x: v[0], y: v[1], z: v[2] || 0} : v"),

  /* Values are never changed in place, since others may share them. */
  LONG ("key", "whole, key",
    "\n  if (typeof key !== 'number') return Array.isArray(whole) ? {x: 0, y: 1, z: 2}[key] : key;"
    "\n  if (Array.isArray(whole)) return key < 0 ? key + whole.length : key;"
    "\n  return 'xyz'[key < 0 ? key + 3 : key];"),
  LONG ("part", "whole, key",
    "\n  if (typeof whole === 'string') return orr.field(whole, key);"
    "\n  if (!whole || typeof whole !== 'object') return key === 0 ? whole : undefined;"
    "\n  if (Object.keys(whole).join() === 'model' && key !== 'model') return orr.host('get', whole, key);"
    "\n  if (Array.isArray(whole) && typeof key === 'string' && (!whole.length || typeof whole[0] === 'object'))"
    "\n    return whole.map(function (item) { return orr.part(item, key); });"
    "\n  return whole[orr.key(whole, key)];"),
  LONG ("update", "whole, key, item",
    "\n  var copy = Array.isArray(whole) ? [] : {};"
    "\n  if (whole && Object.keys(whole).join() === 'model') { orr.host('set', whole, key, item); return whole; }"
    "\n  for (var name in whole) copy[name] = whole[name];"
    "\n  copy[orr.key(copy, key)] = item;"
    "\n  return copy;"),

  /* Numbers. */
  GIVES ("round", "x", "x < 0 ? -Math.round(-x) : Math.round(x)"),
  GIVES ("ln", "x", "Math.log(x)"),
  GIVES ("clamp", "x, low, high", "Math.min(Math.max(x, low), high)"),
  GIVES ("mix", "a, b, share", "orr.each(a, b, function (x, y) { return x + (y - x) * share; })"),
  GIVES ("map", "x, low, high, a, b", "a + (b - a) * orr.clamp((x - low) / (high - low), 0, 1)"),
  GIVES ("radians", "x", "x * Math.PI / 180"),
  GIVES ("degrees", "x", "x * 180 / Math.PI"),

  /* Vectors. */
  FUNCTION ("dot", "a, b", "var p = orr.multiply(a, b); return p.x + p.y + p.z;"),
  GIVES ("norm", "v", "Math.sqrt(orr.dot(v, v))"),
  GIVES ("normalize", "v", "orr.divide(v, orr.norm(v))"),
  GIVES ("distance", "a, b", "orr.norm(orr.subtract(a, b))"),
  LONG ("cross", "a, b",
    "\n  a = orr.vector(a);"
    "\n  b = orr.vector(b);"
    "\n  return {x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x};"),
  LONG ("rotate", "v, axis, degrees",
    "\n  var k = orr.normalize(axis), cos = Math.cos(orr.radians(degrees)), sin = Math.sin(orr.radians(degrees));"
    "\n  return orr.sum([orr.multiply(v, cos), orr.multiply(orr.cross(k, v), sin),"
    "\n                  orr.multiply(k, orr.dot(k, v) * (1 - cos))]);"),

  /* Arrays and text. */
  GIVES ("len", "a", /* without the second halves of surrogate pairs */
    "(Array.isArray(a) ? a : a.split('').filter(function (c) { return c.charCodeAt(0) >> 10 !== 55; })).length"),
  GIVES ("sum", "a", "a.length ? a.reduce(function (x, y) { return orr.add(x, y); }) : 0"),
  GIVES ("mean", "a", "orr.divide(orr.sum(a), a.length)"),
  GIVES ("first", "a", "a[0]"),
  GIVES ("last", "a", "a[a.length - 1]"),
  GIVES ("rest", "a", "a.slice(1)"),
  GIVES ("append", "a, item", "a.concat([item])"),
  GIVES ("insert", "a, i, item", "a.slice(0, i).concat([item], a.slice(i))"),
  GIVES ("remove", "a, i", "a.filter(function (item, j) { return j !== orr.key(a, i); })"),
  FUNCTION ("repeat", "item, times", "for (var a = []; a.length < times;) a.push(item); return a;"),
  GIVES ("find", "a, item", "a.map(function (x) { return orr.equal(x, item); }).indexOf(true)"),
  GIVES ("contains", "whole, part", "(Array.isArray(whole) ? orr.find(whole, part) : whole.indexOf(part)) >= 0"),
  GIVES ("starts_with", "text, start", "text.indexOf(start) === 0"),
  LONG ("number", "x",
    "\n  var clock = /^(\\d+):(\\d+):(\\d+):(\\d+)$/.exec(x);"
    "\n  if (clock) return 3600 * clock[1] + 60 * clock[2] + 1 * clock[3] + clock[4] / 1000;"
    "\n  return typeof x === 'string' ? parseFloat(x) : Number(x);"),
  LONG ("text", "x",
    "\n  if (!orr.defined(x)) return '?';"
    "\n  if (typeof x !== 'object') return String(x);"
    "\n  if (Array.isArray(x)) return '[' + x.map(orr.text).join(', ') + ']';"
    "\n  if (Object.keys(x).join() === 'x,y,z') return '(' + [x.x, x.y, x.z].join(', ') + ')';"
    "\n  return '{' + Object.keys(x).map(function (key) { return key + ': ' + orr.text(x[key]); }).join(', ') + '}';"),
  LONG ("field", "text, name",
    "\n  function fold(key) { return String(key).toLowerCase().replace(/[^a-z0-9\\u0080-\\uffff]/g, ''); }"
    "\n  var found = String(text).split(/->|[&,;|(){}<>[\\]\\n]/)"
    "\n    .map(function (part) { return /^([^:=]*)[:=](.*)$/.exec(part); })"
    "\n    .filter(function (pair) { return pair && fold(pair[1]) === fold(name); })[0];"
    "\n  return found && orr.otherwise(orr.number(found[2].trim()), found[2].trim());"),

  /* Random numbers. */
  GIVES ("uniform", "low, high", "low + (high - low) * Math.random()"),
  GIVES ("uniform_int", "low, high", "Math.floor(orr.uniform(Math.ceil(low), Math.floor(high) + 1))"),
  GIVES ("chance", "p", "Math.random() < p"),
  GIVES ("exponential", "mean", "-mean * Math.log(1 - Math.random())"),
  GIVES ("normal", "mean, deviation",
    "mean + deviation * Math.sqrt(orr.exponential(2)) * Math.cos(orr.uniform(0, Math.PI))"),
  LONG ("lognormal", "mean, deviation",
    "\n  var variance = Math.log(1 + Math.pow(deviation / mean, 2));"
    "\n  return mean * Math.exp(orr.normal(-variance / 2, Math.sqrt(variance)));"),
  LONG ("triangular", "low, mode, high",
    "\n  var u = Math.random(), width = high - low;"
    "\n  return u * width < mode - low ? low + Math.sqrt(u * width * (mode - low))"
    "\n                                : high - Math.sqrt((1 - u) * width * (high - mode));"),
  LONG ("gamma", "shape, scale", /* Marsaglia and Tsang */
    "\n  if (shape < 1) return orr.gamma(shape + 1, scale) * Math.pow(Math.random(), 1 / shape);"
    "\n  do var d = shape - 1 / 3, x = orr.normal(0, 1), v = Math.pow(1 + x / Math.sqrt(9 * d), 3);"
    "\n  while (v <= 0 || Math.log(Math.random()) >= x * x / 2 + d - d * v + d * Math.log(v));"
    "\n  return d * v * scale;"),
  GIVES ("erlang", "stages, mean", "orr.gamma(stages, mean / stages)"),
  GIVES ("weibull", "shape, scale", "scale * Math.pow(orr.exponential(1), 1 / shape)"),
  LONG ("poisson", "mean",
    "\n  if (mean > 1e4) return Math.round(orr.normal(mean, Math.sqrt(mean)));"
    "\n  for (var n = 0; (mean -= orr.exponential(1)) > 0;) n++;"
    "\n  return n;"),
  LONG ("choice", "a, weights",
    "\n  if (!weights) return a[orr.uniform_int(0, a.length - 1)];"
    "\n  for (var i = 0, left = orr.uniform(0, orr.sum(weights)); i < a.length - 1 && (left -= weights[i]) >= 0;) i++;"
    "\n  return a[i];"),
};
/* clang-format on */

static guint
find_member (OrrSpan name)
{
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (orr_span_is (name, members[i].name))
      return i;
  return ORR_NONE;
}

gboolean
orr_scxml_library_has (const char *name)
{
  return find_member (orr_span (name)) != ORR_NONE;
}

void
orr_scxml_library_require (GHashTable *needs, const char *text)
{
  while ((text = strstr (text, "orr.")))
    {
      const char *name = text + strlen ("orr.");
      guint member;

      text = name + strspn (name, "abcdefghijklmnopqrstuvwxyz_");
      member = find_member ((OrrSpan){ name, text });
      if (member != ORR_NONE && g_hash_table_add (needs, (gpointer) &members[member]))
        orr_scxml_library_require (needs, members[member].text);
    }
}

void
orr_scxml_library_append (GHashTable *needs, GString *out)
{
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (g_hash_table_contains (needs, &members[i]))
      g_string_append_printf (out, "orr.%s = %s;\n", members[i].name, members[i].text);
}
