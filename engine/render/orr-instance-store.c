#include "render/orr-instance-store.h"

#include "base/orr-array.h"

/* Slots are only ever appended, so what is new is one range. Once most are stale, all start anew. */
#define STALE_RATIO 4
#define MIN_STALE 16384

/* The shader has twins of these two. */
#define ROW 2048    /* texels: the widest that every driver allows */
#define DISTRICT 16 /* metres */

/* What decides how an instance looks comes first in it. */
#define KEY_SIZE offsetof (OrrInstance, actor)
G_STATIC_ASSERT (KEY_SIZE == sizeof (OrrVec) + 8 * sizeof (float));

typedef struct
{
  guint64 words[KEY_SIZE / sizeof (guint64)];
} Key;

/* A point, as a whole number of districts and what is left over. The shader subtracts the eye's from each
 * part, which is as precise a million kilometres from the origin as beside it. */
typedef struct
{
  guint32 district[3];
  float offset[3];
} Place;

/* Four texels. */
typedef struct
{
  guint32 district[3];
  OrrColor color;
  float offset[3];
  guint32 spare;
  float size[4];
  float rotation[4];
} Record;

#define RECORDS_IN_ROW (ROW / 4)

/* A texture that is used as an array. */
typedef struct
{
  GLuint texture;
  GLenum internal_format, format;
  guint n_rows;
} Sheet;

struct _OrrInstanceStore
{
  GArray *keys;   /* for each slot */
  guint32 *table; /* slots by their hash, with linear probing; ORR_NONE where it is free */
  guint table_size;
  guint32 expected; /* the slot after the last that was asked for */
  guint n_uploaded;
  guint n_live; /* the most that recent pictures listed, since one may be only a strip */
  guint max_rows;
  GArray *list, *uploaded_list;
  Sheet records, entries;
};

static guint
hash_key (const Key *key)
{
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (key->words); i++)
    {
      hash = (hash ^ key->words[i]) * 0x9e3779b97f4a7c15u;
      hash ^= hash >> 32;
    }
  return (guint) hash;
}

static const Key *
get_key (const OrrInstanceStore *self, guint32 slot)
{
  return &g_array_index (self->keys, Key, slot);
}

/* Where the table has @key, or would. */
static guint32 *
probe (const OrrInstanceStore *self, const Key *key)
{
  guint at = hash_key (key) & (self->table_size - 1);

  while (self->table[at] != ORR_NONE && memcmp (get_key (self, self->table[at]), key, sizeof *key) != 0)
    at = (at + 1) & (self->table_size - 1);
  return &self->table[at];
}

static void
make_table (OrrInstanceStore *self, guint size)
{
  g_free (self->table);
  self->table = memset (g_new (guint32, size), 0xff, size * sizeof (guint32));
  self->table_size = size;
  for (guint32 slot = 0; slot < self->keys->len; slot++)
    *probe (self, get_key (self, slot)) = slot;
}

static Sheet
make_sheet (GLenum internal_format, GLenum format)
{
  Sheet sheet = { 0, internal_format, format };

  glGenTextures (1, &sheet.texture);
  glBindTexture (GL_TEXTURE_2D, sheet.texture);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return sheet;
}

OrrInstanceStore *
orr_instance_store_new (void)
{
  OrrInstanceStore *self = g_new0 (OrrInstanceStore, 1);
  GLint max_rows;

  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &max_rows);
  self->max_rows = (guint) max_rows;
  self->keys = g_array_new (FALSE, FALSE, sizeof (Key));
  self->list = orr_array_new (sizeof (guint32), NULL);
  self->uploaded_list = orr_array_new (sizeof (guint32), NULL);
  self->records = make_sheet (GL_RGBA32UI, GL_RGBA_INTEGER);
  self->entries = make_sheet (GL_R32UI, GL_RED_INTEGER);
  make_table (self, 1024);
  return self;
}

void
orr_instance_store_free (OrrInstanceStore *self)
{
  glDeleteTextures (1, &self->records.texture);
  glDeleteTextures (1, &self->entries.texture);
  g_array_unref (self->keys);
  g_array_unref (self->list);
  g_array_unref (self->uploaded_list);
  g_free (self->table);
  g_free (self);
}

void
orr_instance_store_begin (OrrInstanceStore *self)
{
  self->n_live = MAX (self->list->len, self->n_live - self->n_live / 32);
  if (self->keys->len > MIN (STALE_RATIO * self->n_live + MIN_STALE, self->max_rows * RECORDS_IN_ROW / 2))
    {
      g_array_set_size (self->keys, 0);
      make_table (self, 1u << g_bit_storage (2 * self->n_live + 512));
      self->n_uploaded = 0;
    }
  g_array_set_size (self->list, 0);
  self->expected = 0;
}

guint32
orr_instance_store_put (OrrInstanceStore *self, const OrrInstance *instance)
{
  guint32 *found;
  Key key;

  if (self->expected < self->keys->len && memcmp (get_key (self, self->expected), instance, KEY_SIZE) == 0)
    return self->expected++;
  if (2 * self->keys->len >= self->table_size)
    make_table (self, 4 * self->table_size);
  memcpy (&key, instance, sizeof key);
  found = probe (self, &key);
  if (*found == ORR_NONE)
    {
      *found = self->keys->len;
      g_array_append_val (self->keys, key);
    }
  self->expected = *found + 1;
  return *found;
}

guint
orr_instance_store_list (OrrInstanceStore *self, const guint32 *entries, guint count)
{
  return g_array_append_vals (self->list, entries, count)->len - count;
}

/* Districts wrap around, which leaves their differences right. */
static Place
make_place (OrrVec point)
{
  const double parts[] = { point.x, point.y, point.z };
  Place place;

  for (guint i = 0; i < 3; i++)
    {
      double district = rint (parts[i] / DISTRICT);

      place.district[i] = fabs (district) < 0x1p62 ? (guint32) (gint64) district : 0;
      place.offset[i] = (float) (parts[i] - district * DISTRICT);
    }
  return place;
}

static Record
make_record (const Key *key)
{
  Record record = { 0 };
  OrrInstance instance;
  Place place;

  memcpy (&instance, key, sizeof *key);
  place = make_place (instance.position);
  record.color = instance.color;
  memcpy (record.district, place.district, sizeof place.district);
  memcpy (record.offset, place.offset, sizeof place.offset);
  memcpy (record.size, instance.size, sizeof instance.size);
  memcpy (record.rotation, instance.rotation, sizeof instance.rotation);
  return record;
}

/* Binds @sheet, with room for that many texels if the driver allows. FALSE if that cost it its content. */
static gboolean
reserve (const OrrInstanceStore *self, Sheet *sheet, guint n_texels)
{
  guint n_rows = MIN (1u << g_bit_storage (n_texels / ROW), self->max_rows);

  glBindTexture (GL_TEXTURE_2D, sheet->texture);
  if (n_rows <= sheet->n_rows)
    return TRUE;
  sheet->n_rows = n_rows;
  glTexImage2D (GL_TEXTURE_2D, 0, (GLint) sheet->internal_format, ROW, (GLsizei) n_rows, 0, sheet->format,
                GL_UNSIGNED_INT, NULL);
  return FALSE;
}

/* Within one row. */
static void
write_texels (const Sheet *sheet, guint first, guint count, const void *texels)
{
  if (first / ROW < sheet->n_rows)
    glTexSubImage2D (GL_TEXTURE_2D, 0, (GLint) (first % ROW), (GLint) (first / ROW), (GLsizei) count, 1,
                     sheet->format, GL_UNSIGNED_INT, texels);
}

static gsize
commit_records (OrrInstanceStore *self)
{
  guint first = reserve (self, &self->records, 4 * self->keys->len) ? self->n_uploaded : 0;
  Record row[RECORDS_IN_ROW];

  for (guint slot = first, count; slot < self->keys->len; slot += count)
    {
      count = MIN (RECORDS_IN_ROW - slot % RECORDS_IN_ROW, self->keys->len - slot);
      for (guint i = 0; i < count; i++)
        row[i] = make_record (get_key (self, slot + i));
      write_texels (&self->records, 4 * slot, 4 * count, row);
    }
  self->n_uploaded = self->keys->len;
  return (self->keys->len - first) * sizeof (Record);
}

/* The stretches that differ. Those that are close together in a row go as one. */
static gsize
commit_list (OrrInstanceStore *self)
{
  const guint gap = 32;
  guint count = self->list->len;
  guint n_known = reserve (self, &self->entries, count) ? self->uploaded_list->len : 0;
  const guint32 *now = (const guint32 *) self->list->data;
  guint32 *known = (guint32 *) g_array_set_size (self->uploaded_list, count)->data;
  gsize n_bytes = 0;

  for (guint first = 0, end; first < count; first = end)
    {
      end = first + 1;
      if (first < n_known && now[first] == known[first])
        continue;
      for (guint i = end; i < MIN (count, end + gap) && i % ROW > 0; i++)
        if (i >= n_known || now[i] != known[i])
          end = i + 1;
      memcpy (&known[first], &now[first], (end - first) * sizeof *now);
      write_texels (&self->entries, first, end - first, &now[first]);
      n_bytes += (end - first) * sizeof *now;
    }
  return n_bytes;
}

gsize
orr_instance_store_commit (OrrInstanceStore *self)
{
  return commit_records (self) + commit_list (self);
}

void
orr_instance_store_bind (const OrrInstanceStore *self, GLuint program, OrrVec eye)
{
  Place place = make_place (eye);

  glActiveTexture (GL_TEXTURE1);
  glBindTexture (GL_TEXTURE_2D, self->records.texture);
  glUniform1i (glGetUniformLocation (program, "records"), 1);
  glActiveTexture (GL_TEXTURE2);
  glBindTexture (GL_TEXTURE_2D, self->entries.texture);
  glUniform1i (glGetUniformLocation (program, "entries"), 2);
  glActiveTexture (GL_TEXTURE0);
  glUniform3uiv (glGetUniformLocation (program, "eye_district"), 1, place.district);
  glUniform3fv (glGetUniformLocation (program, "eye_offset"), 1, place.offset);
}
