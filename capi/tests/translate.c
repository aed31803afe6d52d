/* Uses the whole API. Takes the path of examples/saxpy.ll. */

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "pointee.h"

static void translates_a_kernel(const char *text, size_t size) {
    PointeeOptions *options = pointee_options_new();
    assert(pointee_options_set_target(options, POINTEE_TARGET_VULKAN));
    assert(pointee_options_set_vulkan_version(options, 2));
    assert(pointee_options_set_max_spirv_version(options, 5));
    assert(pointee_options_remove_feature(options, POINTEE_FEATURE_INT8));
    assert(pointee_options_set_plain_arguments(options, POINTEE_ARGUMENTS_UNIFORM));
    assert(pointee_options_set_extension(options, "SPV_KHR_float_controls", false));
    assert(pointee_options_add_entry_point(options, "saxpy"));
    pointee_options_set_fast_math(options, true);
    PointeeResult *result = pointee_translate(text, size, options);
    pointee_options_free(options);

    size_t count;
    const uint32_t *words = pointee_result_words(result, &count);
    assert(words && count > 5 && words[0] == 0x07230203);
    assert(!pointee_result_diagnostic(result, 0));
    pointee_result_free(result);
}

static void reports_a_refusal(void) {
    const char text[] = "define void @f() {\n  ret i32\n}\n";
    PointeeResult *result = pointee_translate(text, strlen(text), NULL);

    size_t count;
    assert(!pointee_result_words(result, &count) && count == 0);
    const PointeeDiagnostic *error = pointee_result_diagnostic(result, 0);
    assert(error->is_error && strcmp(error->name, "syntax") == 0);
    assert(strstr(error->rendered, error->message) && strstr(error->json, "\"line\":3"));
    assert(!pointee_result_diagnostic(result, 1));
    pointee_result_free(result);
}

static void takes_nothing_gracefully(void) {
    PointeeOptions *options = pointee_options_new();
    assert(!pointee_options_set_target(options, 7) && !pointee_options_set_vulkan_version(options, 0));
    PointeeResult *result = pointee_translate(NULL, 0, options);
    assert(strcmp(pointee_result_diagnostic(result, 0)->name, "wrong-kind-of-file") == 0);
    pointee_result_free(result);
    pointee_options_free(options);
    pointee_result_free(NULL);
    pointee_options_free(NULL);
}

int main(int argc, char **argv) {
    static char text[1 << 16];
    assert(argc == 2);
    FILE *file = fopen(argv[1], "rb");
    assert(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);

    translates_a_kernel(text, size);
    reports_a_refusal();
    takes_nothing_gracefully();
    return 0;
}
