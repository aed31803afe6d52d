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
    assert(pointee_options_shift_registers(options, POINTEE_REGISTER_U, 16));
    assert(pointee_options_bind_register(options, POINTEE_REGISTER_T, 3, 0, 1, 0));
    assert(pointee_options_bind_heap(options, POINTEE_HEAP_SAMPLERS, 2, 0));
    pointee_options_set_fast_math(options, true);
    assert(pointee_options_preserve_denorms(options, 64) && !pointee_options_preserve_denorms(options, 8));
    PointeeResult *result = pointee_translate(text, size, options);
    pointee_options_free(options);

    size_t count;
    const uint32_t *words = pointee_result_words(result, &count);
    assert(words && count > 5 && words[0] == 0x07230203);
    assert(strstr(pointee_result_reflection(result), "in-uniform-buffer"));
    assert(!pointee_result_diagnostic(result, 0));
    pointee_result_free(result);
}

static void links_a_library(void) {
    const char kernel[] = "declare void @help()\ndefine spir_kernel void @k() {\n  call void @help()\n  ret void\n}\n";
    const char library[] = "define void @help() {\n  ret void\n}\n";
    PointeeOptions *options = pointee_options_new();
    pointee_options_set_target(options, POINTEE_TARGET_VULKAN);
    PointeeResult *alone = pointee_translate(kernel, strlen(kernel), options);
    pointee_options_link(options, "library.ll", library, strlen(library));
    PointeeResult *linked = pointee_translate(kernel, strlen(kernel), options);

    assert(strcmp(pointee_result_diagnostic(alone, 0)->name, "undefined-symbol") == 0);
    assert(!pointee_result_diagnostic(linked, 0));
    pointee_result_free(alone);
    pointee_result_free(linked);
    pointee_options_free(options);
}

static void reports_a_refusal(void) {
    const char text[] = "define void @f() {\n  ret i32\n}\n";
    PointeeResult *result = pointee_translate(text, strlen(text), NULL);

    size_t count;
    assert(!pointee_result_words(result, &count) && count == 0 && !pointee_result_reflection(result));
    const PointeeDiagnostic *error = pointee_result_diagnostic(result, 0);
    assert(error->is_error && strcmp(error->name, "syntax") == 0);
    assert(strstr(error->rendered, error->message) && strstr(error->json, "\"line\":3"));
    assert(!pointee_result_diagnostic(result, 1));
    pointee_result_free(result);
}

static void recovers_types(void) {
    const char text[] = "declare void @submit(ptr)\ndefine void @f(ptr %p) {\n  call void @submit(ptr %p)\n  ret void\n}\n";
    PointeeOptions *options = pointee_options_new();
    assert(pointee_options_set_hints(options, "declare void @submit(float*)"));
    PointeeResult *typed = pointee_typed_llvm(text, strlen(text), options);
    PointeeResult *header = pointee_c_header(text, strlen(text), options);
    PointeeResult *types = pointee_recover_types(text, strlen(text), options);
    PointeeResult *why = pointee_explain(text, strlen(text), options, "@f", "%p");
    PointeeResult *missing = pointee_explain(text, strlen(text), NULL, "@g", NULL);

    assert(strstr(pointee_result_text(typed), "define void @f(float* %p)"));
    assert(strstr(pointee_result_text(header), "void f(float *p);"));
    assert(strstr(pointee_result_text(types), "\"type\":\"float*\""));
    assert(!pointee_result_diagnostic(why, 0)->is_error && strstr(pointee_result_diagnostic(why, 0)->rendered, "hint"));
    assert(pointee_result_diagnostic(missing, 0)->is_error && !pointee_result_text(missing));
    pointee_result_free(typed);
    pointee_result_free(header);
    pointee_result_free(types);
    pointee_result_free(why);
    pointee_result_free(missing);
    pointee_options_free(options);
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
    links_a_library();
    reports_a_refusal();
    recovers_types();
    takes_nothing_gracefully();
    return 0;
}
