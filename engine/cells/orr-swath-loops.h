/* The kernels, for one width of vector. A file that includes this first defines VECTOR_LANES, TARGET, and
 * GATHER_SIGNS and GATHER_BYTES, which make a bit of each lane of a comparison. */

typedef double Vector __attribute__ ((vector_size (VECTOR_LANES * sizeof (double))));
typedef gint64 Mask __attribute__ ((vector_size (VECTOR_LANES * sizeof (double))));

typedef guint8 Bytes __attribute__ ((vector_size (VECTOR_LANES * sizeof (double))));
typedef char ByteMask __attribute__ ((vector_size (VECTOR_LANES * sizeof (double))));

#define VECTORS (ORR_SWATH_GRAIN / VECTOR_LANES) /* in a grain */
#define INLINE G_ALWAYS_INLINE TARGET static inline

/* Runs @statement with "i" at each vector of "range". */
#define EACH_VECTOR(statement)                                                                               \
  for (gsize grain = range.from; grain < range.to; grain += ORR_SWATH_GRAIN)                                 \
    _Pragma ("GCC unroll 4") for (gsize i = grain, k = 0; k < VECTORS; k++, i += VECTOR_LANES) { statement; }

INLINE Vector
load (const double *lanes)
{
  Vector vector;

  memcpy (&vector, lanes, sizeof vector);
  return vector;
}

INLINE void
store (double *lanes, Vector vector)
{
  memcpy (lanes, &vector, sizeof vector);
}

INLINE Vector
blend (Mask mask, Vector then, Vector otherwise)
{
  return (Vector) ((mask & (Mask) then) | (~mask & (Mask) otherwise));
}

INLINE Mask
is_undefined (Vector a)
{
  return (Mask) (a != a); /* NOLINT(misc-redundant-expression) */
}

INLINE Mask
is_equal (Vector a, Vector b)
{
  Mask is_near = (Mask) ((Vector) ((Mask) (a - b) & G_MAXINT64) < ORR_CELL_TOLERANCE);

  return is_near | (Mask) (a == b) | (is_undefined (a) & is_undefined (b));
}

/* A lane with all its bits set is NaN. */
INLINE Vector
divide (Vector a, Vector b)
{
  return (Vector) ((Mask) (a / b) | is_equal (b, (Vector){ 0 }));
}

/* What overflows stops at the largest number, whose bits are one less than those of infinity. */
INLINE Vector
saturate (Vector a)
{
  return (Vector) ((Mask) a + (Mask) ((Vector) ((Mask) a & G_MAXINT64) > G_MAXDOUBLE));
}

INLINE Vector
take_least (Vector a, Vector b)
{
  return blend ((Mask) (a < b) | is_undefined (a), a, b);
}

INLINE Vector
take_most (Vector a, Vector b)
{
  return blend ((Mask) (a > b) | is_undefined (a), a, b);
}

TARGET static void
combine (OrrLaneRange range, OrrFormulaKind kind, const double *a, const double *b, double *out)
{
  switch (kind)
    {
    case ORR_FORMULA_ADD:
      EACH_VECTOR (store (out + i, saturate (load (a + i) + load (b + i))))
      break;
    case ORR_FORMULA_SUBTRACT:
      EACH_VECTOR (store (out + i, saturate (load (a + i) - load (b + i))))
      break;
    case ORR_FORMULA_MULTIPLY:
      EACH_VECTOR (store (out + i, saturate (load (a + i) * load (b + i))))
      break;
    case ORR_FORMULA_DIVIDE:
      EACH_VECTOR (store (out + i, saturate (divide (load (a + i), load (b + i)))))
      break;
    case ORR_FORMULA_MIN:
      EACH_VECTOR (store (out + i, take_least (load (a + i), load (b + i))))
      break;
    default:
      EACH_VECTOR (store (out + i, take_most (load (a + i), load (b + i))))
    }
}

/* From the lowest bits of @lanes. */
INLINE Mask
spread (OrrLaneSet lanes)
{
  Mask bits = { 0 };

  _Pragma ("GCC unroll 4") for (int i = 0; i < VECTOR_LANES; i++) bits[i] = 1 << i;
  return (Mask) ((bits & (gint64) lanes) == bits);
}

TARGET static void
choose (OrrLaneRange range, OrrLaneSet lanes, const double *then, const double *otherwise, double *out)
{
  EACH_VECTOR (store (out + i, blend (spread (lanes >> i), load (then + i), load (otherwise + i))))
}

INLINE OrrLaneSet
gather (Mask mask, gsize lane)
{
  return (OrrLaneSet) GATHER_SIGNS (mask) << lane;
}

INLINE void
compare (Vector a, Vector b, gsize lane, OrrTruths *truths)
{
  truths->yes |= gather ((Mask) (a < b), lane);
  truths->no |= gather ((Mask) (a >= b) | (is_undefined (a) & is_undefined (b)), lane);
}

TARGET static OrrTruths
less (OrrLaneRange range, const double *a, const double *b)
{
  OrrTruths truths = { 0 };

  EACH_VECTOR (compare (load (a + i), load (b + i), i, &truths))
  return truths;
}

TARGET static OrrLaneSet
equal (OrrLaneRange range, const double *a, const double *b)
{
  OrrLaneSet lanes = 0;

  EACH_VECTOR (lanes |= gather (is_equal (load (a + i), load (b + i)), i))
  return lanes;
}

/* The counts are kept in the low bits of 2^52, which saves converting them. */
INLINE void
count_grain (const double *plane, const gssize *offsets, guint n_offsets, const double *b, double *out)
{
  const OrrLaneRange range = { 0, ORR_SWATH_GRAIN };
  const Vector base = (Vector){ 0 } + 0x1p52;
  Mask counts[VECTORS];

  EACH_VECTOR (counts[k] = (Mask) base)
  for (guint n = 0; n < n_offsets; n++)
    {
      EACH_VECTOR (counts[k] -= is_equal (load (plane + offsets[n] + i), load (b + i)))
    }
  EACH_VECTOR (store (out + i, (Vector) counts[k] - base))
}

TARGET static void
count (OrrLaneRange range, const double *plane, const gssize *offsets, guint n_offsets, const double *b,
       double *out)
{
  for (gsize i = range.from; i < range.to; i += ORR_SWATH_GRAIN)
    count_grain (plane + i, offsets, n_offsets, b + i, out + i);
}

#define BYTE_VECTORS (ORR_SWATH_LANES / sizeof (Bytes))

INLINE Bytes
load_bytes (const guint8 *lanes, gsize vector)
{
  Bytes bytes;

  memcpy (&bytes, lanes + vector * sizeof bytes, sizeof bytes);
  return bytes;
}

TARGET static OrrLaneSet
within (const guint8 *bytes, guint8 lowest, guint8 count)
{
  OrrLaneSet lanes = 0;

#pragma GCC unroll 4
  for (gsize k = 0; k < BYTE_VECTORS; k++)
    lanes |= (OrrLaneSet) (guint32) GATHER_BYTES ((ByteMask) (load_bytes (bytes, k) - lowest < count))
             << k * sizeof (Bytes);
  return lanes;
}

TARGET static void
tally (const guint8 *tags, const gssize *offsets, guint n_offsets, guint8 tag, guint8 *out)
{
  Bytes counts[BYTE_VECTORS] = { { 0 } };

  for (guint n = 0; n < n_offsets; n++)
    {
#pragma GCC unroll 4
      for (gsize k = 0; k < BYTE_VECTORS; k++)
        counts[k] -= (Bytes) (load_bytes (tags + offsets[n], k) == tag);
    }
#pragma GCC unroll 4
  for (gsize k = 0; k < BYTE_VECTORS; k++)
    memcpy (out + k * sizeof (Bytes), &counts[k], sizeof (Bytes));
}
