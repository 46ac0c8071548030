#include "base/orr-fuzzy.h"

#include <string.h>

#define MISS G_MININT16
#define AT_START 10
#define AT_WORD 7
#define IN_RUN 8
#define ADRIFT (-6)

typedef struct
{
  gunichar letters[ORR_FUZZY_TEXT];
  gboolean starts_word[ORR_FUZZY_TEXT];
  int length;
} Text;

static gunichar
fold (gunichar c)
{
  gunichar base;

  if (c < 128)
    return (gunichar) g_ascii_tolower ((char) c);
  g_unichar_fully_decompose (g_unichar_tolower (c), FALSE, &base, 1);
  return base;
}

/* Stops at the first byte that is not UTF-8. */
static void
read_text (Text *self, const char *text)
{
  gunichar last = ' ';

  for (self->length = 0; *text && self->length < ORR_FUZZY_TEXT; text = g_utf8_next_char (text))
    {
      gunichar c = (guchar) *text < 128 ? (guchar) *text : g_utf8_get_char_validated (text, -1);

      if (c > 0x10ffff)
        return;
      self->starts_word[self->length] = !g_unichar_isalnum (last) ||
                                        (g_unichar_isupper (c) && g_unichar_islower (last)) ||
                                        g_unichar_isdigit (c) != g_unichar_isdigit (last);
      self->letters[self->length++] = fold (c);
      last = c;
    }
}

OrrFuzzy
orr_fuzzy_make (const char *query)
{
  OrrFuzzy self = { 0 };
  Text text;

  read_text (&text, query);
  self.length = (guint) MIN (text.length, ORR_FUZZY_QUERY);
  memcpy (self.letters, text.letters, self.length * sizeof (gunichar));
  return self;
}

static int
score_jump (const Text *text, int place)
{
  return place == 0 ? AT_START : text->starts_word[place] ? AT_WORD : ADRIFT;
}

/* The best way to lay @word over @text. scores[i][j] is the best that has its letter i at place j, and
 * from[i][j] is where letter i - 1 then is. */
static int
score_word (const gunichar *word, int length, const Text *text, gboolean *marks)
{
  gint16 scores[ORR_FUZZY_QUERY][ORR_FUZZY_TEXT];
  guint8 from[ORR_FUZZY_QUERY][ORR_FUZZY_TEXT];
  int best = MISS, end = 0;

  for (int i = 0; i < length; i++)
    {
      int earlier = i == 0 ? 0 : MISS, earlier_place = 0;

      best = MISS;
      for (int j = 0; j < text->length; j++)
        {
          int previous = i > 0 && j > 0 ? scores[i - 1][j - 1] : MISS;
          int jump = earlier == MISS ? MISS : earlier + score_jump (text, j);
          int run = previous == MISS ? MISS : previous + IN_RUN;

          scores[i][j] = (gint16) (text->letters[j] == word[i] ? MAX (jump, run) : MISS);
          from[i][j] = (guint8) (run >= jump ? j - 1 : earlier_place);
          if (previous > earlier)
            earlier = previous, earlier_place = j - 1;
          if (scores[i][j] > best)
            best = scores[i][j], end = j;
        }
      if (best == MISS)
        return MISS;
    }
  for (int i = length - 1; marks && i >= 0; end = from[i--][end])
    marks[end] = TRUE;
  return best;
}

int
orr_fuzzy_score (const OrrFuzzy *self, const char *text, gboolean *marks)
{
  Text read;
  int total = 0;

  read_text (&read, text);
  if (marks)
    memset (marks, 0, ORR_FUZZY_TEXT * sizeof *marks);
  for (guint start = 0, end = 0; start < self->length; start = ++end)
    {
      int score;

      while (end < self->length && self->letters[end] != ' ')
        end++;
      score = end > start ? score_word (self->letters + start, (int) (end - start), &read, marks) : 0;
      if (score == MISS)
        return 0;
      total += score;
    }

  /* Of equal matches, the shorter text is the nearer. */
  return (total - ADRIFT * (int) self->length) * ORR_FUZZY_TEXT + ORR_FUZZY_TEXT + 1 - read.length;
}
