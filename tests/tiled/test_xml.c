/* XML as other tools save it, and what is unknown in it. */
#include "maps.h"

#include <stdio.h>
#include <string.h>

#define NAMED(name) TMX("<group name='" name "'/>")

static const char *first_name(const char *path)
{
    return load_map(path)->layers.items[0]->name;
}

static void utf_16_loads_in_either_byte_order(void **state)
{
    static const char texts[][256] = {
        "<?xml version='1.0' encoding='UTF-16'?>" NAMED("caf\xE9"),
        "<?xml version='1.0' encoding='windows-1252'?>" NAMED("caf\xE9")};
    for (size_t k = 0; k < 4; k++) {
        const char *latin = texts[k / 2];
        size_t is_big = k % 2;
        unsigned char wide[2 * sizeof *texts] = {0};
        wide[is_big] = 0xFF;
        wide[1 - is_big] = 0xFE;
        for (size_t i = 0; latin[i]; i++)
            wide[2 + 2 * i + is_big] = (unsigned char)latin[i];
        write_bytes("in.tmx", wide, 2 + 2 * strlen(latin));
        assert_string_equal(first_name("in.tmx"), "caf\xC3\xA9");
    }
}

static void a_declared_code_page_loads(void **state)
{
    write_file("in.tmx", "<?xml version='1.0' encoding='ISO-8859-1'?>" NAMED("caf\xE9"));
    assert_string_equal(first_name("in.tmx"), "caf\xC3\xA9");
}

static void the_root_is_found_after_a_prologue(void **state)
{
    write_file("in.xml", "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- not a <world> -->\r\n"
                         "<!DOCTYPE map SYSTEM 'map.dtd'>" NAMED("a &amp; &#233;"));
    assert_string_equal(first_name("in.xml"), "a & \xC3\xA9");
}

static void entities_are_never_loaded(void **state)
{
    write_file("other.txt", "text");
    write_file("in.tmx", "<!DOCTYPE map [<!ENTITY e SYSTEM 'other.txt'>]>\n" TMX(
                             "<properties><property name='p'>&e;</property></properties>"));
    assert_contains(load_error("in.tmx", NULL, TW_ERROR_INVALID),
                    "in.tmx: line 2: Entity 'e' not defined");
}

static void a_dtd_gives_no_attributes(void **state)
{
    write_file("in.tmx", "<!DOCTYPE map [<!ATTLIST group name CDATA 'x'>]>\n" TMX("<group/>"));
    assert_contains(load_error("in.tmx", NULL, TW_ERROR_INVALID),
                    "in.tmx: line 2: an attribute comes from a DTD");
}

static void unknown_markup_stays_in_xml(void **state)
{
    tw_project *project = load_tmx(TMX("<group xmlns:my='urn:my' my:size='a&lt;b'>"
                                       "<note by='\"me\"'>1 &amp; <b/>2</note></group>"));
    const char *text = saved(project, "out.tmx");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_contains(text, "<group id=\"1\" xmlns:my=\"urn:my\" my:size=\"a&lt;b\">");
    assert_contains(text, "<note by=\"&quot;me&quot;\">1 &amp; <b></b>2</note>");
    assert_lacks(saved(project, "out.tmj"), "note");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS), 3);
}

/* Copies a fixture with a numbered comment after every tag, and returns how many it has. */
static int copy_with_comments(const char *name, const char *path)
{
    FILE *file = fopen(path, "w");
    int count = 0;
    for (const char *at = read_file(fixture(name), NULL); *at; at++) {
        fputc(*at, file);
        if (*at == '>')
            fprintf(file, "<!-- <%d> & -->", count++);
    }
    fclose(file);
    return count;
}

static void comments_stay_in_xml_wherever_they_stood(void **state)
{
    copy_file(fixture("carry_free/keepsake.tmx"), "clean.tmx");
    int count = copy_with_comments("carry_free/keepsake.tmx", "in.tmx");
    tw_project *project = load("in.tmx");
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 0);
    const char *text = saved(project, "out.tmx");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_true(count > 50);
    for (int i = 0; i < count; i++) {
        char comment[32];
        snprintf(comment, sizeof comment, "<!-- <%d> & -->", i);
        assert_contains(text, comment);
    }
    assert_string_equal(differences(load("out.tmx"), load("clean.tmx")), "");
    save(project, "out.tmj");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS), count);
}

static void what_has_no_place_is_a_warning(void **state)
{
    load_tmx(TMX("<objectgroup mode='shiny' color='123456'><object><ellipse sides='9'/></object>"
                 "</objectgroup>"));
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 3);
    assert_contains(notes_text(), "unknown mode \"shiny\"");
    assert_contains(notes_text(), "unknown \"sides\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(utf_16_loads_in_either_byte_order),
        TEST(a_declared_code_page_loads),
        TEST(the_root_is_found_after_a_prologue),
        TEST(entities_are_never_loaded),
        TEST(a_dtd_gives_no_attributes),
        TEST(unknown_markup_stays_in_xml),
        TEST(comments_stay_in_xml_wherever_they_stood),
        TEST(what_has_no_place_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
