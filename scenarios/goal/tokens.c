#include "scenarios/goal/tokens.h"

#include <string.h>

#define NO_BREAK_SPACE "\u00A0"
#define SHOWN_LENGTH 40

/* Stops at a comment that is never closed. */
static const char *
skip_blanks(const char *at, int *line)
{
  for (const char *end;;) {
    if (*at != '\n' && g_ascii_isspace(*at)) {
      at++;
    } else if (at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1]) {
      at += strlen(NO_BREAK_SPACE);
    } else if (at[0] == '/' && at[1] == '/') {
      at += strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/")) != NULL) {
      for (; at < end + 2; at++)
        *line += *at == '\n';
    } else {
      return at;
    }
  }
}

static Token
token_at(const char *at, int line)
{
  const char *start = skip_blanks(at, &line);
  const char *end = start;
  TokenKind kind = TOKEN_SYMBOL;

  if (*start == '\0') {
    kind = TOKEN_FILE_END;
  } else if (g_ascii_isalpha(*start)) {
    kind = TOKEN_WORD;
    while (g_ascii_isalnum(*end) || *end == '_')
      end++;
  } else if (g_ascii_isdigit(start[*start == '-'])) {
    kind = TOKEN_NUMBER;
    for (end++; g_ascii_isdigit(*end) || *end == '.';)
      end++;
  } else {
    end = g_utf8_next_char(start);
    if (*start == '\n')
      kind = TOKEN_LINE_END;
    else if (start[0] == '/' && start[1] == '*')
      kind = TOKEN_OPEN_COMMENT;
  }
  return (Token){kind, start, (int) (end - start), line};
}

Token
token_first(const char *text)
{
  return token_at(text, 1);
}

Token
token_after(const Token *token)
{
  const char *rest = token->text + token->length;
  /* The last line's end opens no further line. */
  return token_at(rest, token->line + (token->kind == TOKEN_LINE_END && *rest != '\0'));
}

gboolean
token_is(const Token *token, const char *text)
{
  return (gsize) token->length == strlen(text) &&
         g_ascii_strncasecmp(token->text, text, token->length) == 0;
}

char *
token_describe(const Token *token)
{
  switch (token->kind) {
  case TOKEN_LINE_END:
    return g_strdup("the end of the line");
  case TOKEN_FILE_END:
    return g_strdup("the end of the file");
  case TOKEN_OPEN_COMMENT:
    return g_strdup("a comment that is never closed");
  default:
    return g_strdup_printf("'%.*s'", MIN(token->length, SHOWN_LENGTH), token->text);
  }
}
