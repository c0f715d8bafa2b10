/* Cutting GOAL text into tokens. Comments count as white space. */
#pragma once

#include <glib.h>

typedef enum {
  TOKEN_WORD,
  TOKEN_NUMBER, /* digits, with any minus sign before them and any fraction after */
  TOKEN_LINE_END,
  TOKEN_FILE_END,
  TOKEN_OPEN_COMMENT, /* one that is never closed */
  TOKEN_SYMBOL,       /* any other character */
} TokenKind;

/* A token, and the place from which to find the next. */
typedef struct {
  TokenKind kind;
  const char *text;
  int length;
  int line;
} Token;

/* The text is UTF-8, and must outlast its tokens. */
Token token_first(const char *text);
Token token_after(const Token *token);

/* Ignores letter case. */
gboolean token_is(const Token *token, const char *text);
/* For messages: "'sned'", "the end of the line". */
char *token_describe(const Token *token);
