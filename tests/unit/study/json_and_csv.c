#include <math.h>

#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "tests/support/suite.h"

static void
numbers_read_back_exactly(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 2000; i++) {
    const double mantissa = i % 2 == 0 ? 1 : g_rand_double_range(random, -10, 10);
    const double value = mantissa * pow(10, g_rand_int_range(random, -13, 20));
    g_autoptr(JsonObject) object = json_object_new();
    json_object_set_double_member(object, "x", value);
    g_autofree char *text = json_text_from_object(object, 0);
    g_autoptr(JsonObject) parsed = json_text_parse("text", text, NULL);
    ASSERT_NEAR(member_number(parsed, "x"), value, 0);
  }
}

static void
text_is_written_as_it_was_read(void)
{
  const char *text = "{\"a\\\"b\": \"\\\\ \\n \\u001f é\", \"c\": [1e-08, 4.1e-05, null, true]}\n";
  g_autoptr(JsonObject) parsed = json_text_parse("text", text, NULL);

  CU_ASSERT_PTR_NOT_NULL_FATAL(parsed);
  g_autofree char *written = json_text_from_object(parsed, 0);
  CU_ASSERT_STRING_EQUAL(written, text);
}

static void
csv_flattens_and_keeps_text_as_text(void)
{
  g_autoptr(JsonObject) parsed =
      json_text_parse("text",
                      "{\"rows\": [{\"name\": \"=1+1\", \"o\": null, \"n\": -1},"
                      "{\"name\": \"a,\\\"b\\\"\", \"o\": {\"p\": 0.5, \"q\": [true]}, \"n\": 2}]}",
                      NULL);
  g_autofree char *csv = csv_from_objects(member_array(parsed, "rows"));

  CU_ASSERT_STRING_EQUAL(csv, "name,o.p,o.q.0,n\n'=1+1,,,-1\n\"a,\"\"b\"\"\",0.5,true,2\n");
}

TEST_MAIN(TEST(numbers_read_back_exactly), TEST(text_is_written_as_it_was_read),
          TEST(csv_flattens_and_keeps_text_as_text))
