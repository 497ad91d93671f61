// Uses the installed library as a careless C program would. Run it under AddressSanitizer, with a scratch folder.

#include <recomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int passed, failed;
static RecompError *error;

static void expect(bool holds, const char *text, int line) {
    if (!holds) printf("line %d: %s: %s\n", line, text, error ? recomp_error_message(error) : "");
    holds ? passed++ : failed++;
    recomp_error_destroy(error);
    error = NULL;
}

static bool says(const char *text) { return error && strstr(recomp_error_message(error), text); }

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == RECOMP_OK && !error)
#define BAD(call) EXPECT((call) == RECOMP_ERROR_ARGUMENT)
#define REFUSED(call, status, text) EXPECT((call) == (status) && says(text))
#define SIZED(type, name) type name = {.size = sizeof(type)}

// v_lshlrev_b32 v1, 2, v0; v_rcp_f32 v0, v0; buffer_store_dword v0, v1, s[0:3], 0 offen; s_endpgm
static const uint32_t store[] = {0x34020082, 0x7e005500, 0xe0701000, 0x80000001, 0xbf810000};
// s_nop 0, then a word that starts no instruction
static const uint32_t broken[] = {0xbf800000, 0xffffffff};

static RecompCompiler *compiler;

static RecompInput *compute_input(const uint32_t *code, size_t size) {
    RecompInputInfo info = {sizeof info, RECOMP_STAGE_CS, RECOMP_TARGET_GFX1013, 64, code, size};
    const uint32_t threads[] = {64, 1, 1}, rsrc[] = {0x2c0000, 4 << 1};
    RecompInput *input;
    OK(recomp_input_create(&info, &input, &error));
    OK(recomp_input_set_registers(input, RECOMP_SPACE_SH, 0x207, threads, 3));
    OK(recomp_input_set_registers(input, RECOMP_SPACE_SH, 0x212, rsrc, 2));
    return input;
}

static void hosts(void) {
    RecompHost *host = (RecompHost *)&passed;
    uint32_t value;
    REFUSED(recomp_host_create("voodoo", &host, &error), RECOMP_ERROR_ARGUMENT, "nvidia");
    EXPECT(host == NULL);
    BAD(recomp_host_create(NULL, &host, NULL));
    BAD(recomp_host_create("\xff", &host, NULL));
    BAD(recomp_host_create("amd", NULL, NULL));
    BAD(recomp_host_create_vulkan(NULL, NULL, &host, NULL));
    const void *no_structure[16] = {0};
    REFUSED(recomp_host_create_vulkan(no_structure, no_structure, &host, &error), RECOMP_ERROR_ARGUMENT, "sType");

    OK(recomp_host_create("desktop", &host, &error));
    BAD(recomp_host_set(host, "shaderMagic", 1, NULL));
    BAD(recomp_host_set(host, "denormBehaviorIndependence", 3, NULL));
    const char *facts[] = {"shaderFloat16", "maxComputeSharedMemorySize", "fusedFma", "subgroupSupportedStages"};
    for (size_t i = 0; i < 4; i++) {
        uint32_t before;
        OK(recomp_host_get(host, facts[i], &before, &error));
        OK(recomp_host_set(host, facts[i], 0, &error));
        EXPECT(recomp_host_get(host, facts[i], &value, NULL) == RECOMP_OK && value == 0 && before != 0);
        OK(recomp_host_set(host, facts[i], before, &error));
    }
    OK(recomp_compiler_create(host, &compiler));

    RecompCompiler *odd;
    RecompShader *shader;
    RecompInput *input = compute_input(store, sizeof store);
    OK(recomp_host_set(host, "subgroupSize", 24, &error));
    OK(recomp_compiler_create(host, &odd));
    recomp_host_destroy(host);
    REFUSED(recomp_analyse(odd, input, NULL, &shader, &error), RECOMP_ERROR_INVALID, "24");
    recomp_compiler_destroy(odd);
    recomp_input_destroy(input);
}

static void struct_sizes(void) {
    // As a program built with a later header has it.
    struct {
        RecompOptions known;
        uint32_t added;
    } later = {.known.size = sizeof later};
    OK(recomp_compiler_get_options(compiler, &later.known));
    EXPECT(later.known.size == sizeof later && later.known.push_constant_bytes == 128 && later.added == 0);
    OK(recomp_compiler_set_options(compiler, &later.known));
    later.added = 1;
    BAD(recomp_compiler_set_options(compiler, &later.known));

    const uint32_t sizes[] = {0, sizeof(RecompOptions) - 1, UINT32_MAX};
    for (size_t i = 0; i < 3; i++) {
        RecompOptions options = {.size = sizes[i]};
        BAD(recomp_compiler_get_options(compiler, &options));
        BAD(recomp_compiler_set_options(compiler, &options));
    }
    BAD(recomp_compiler_set_options(compiler, &(RecompOptions){sizeof(RecompOptions), .flags = 1u << 31}));
    BAD(recomp_compiler_set_options(compiler, &(RecompOptions){sizeof(RecompOptions), .force_form = 9}));
}

static void inputs(void) {
    const RecompInputInfo good = {.size = sizeof good, .code = store, .code_size = sizeof store};
    RecompInputInfo bad[9] = {good, good, good, good, good, good, good, good, good};
    bad[0].code = NULL;
    bad[1].code = (const char *)store + 1;
    bad[2].code_size = 7;
    bad[3].code_size = SIZE_MAX - 3;
    bad[4].back_size = 4;
    bad[5].stage = 6;
    bad[6].target = RECOMP_TARGET_GFX1200 + 1;
    bad[7].wave_size = 48;
    bad[8].entry = UINT64_MAX;
    RecompInput *input, *loaded;
    for (size_t i = 0; i < 9; i++) BAD(recomp_input_create(&bad[i], &input, NULL));
    BAD(recomp_input_create(NULL, &input, NULL));

    input = compute_input(store, sizeof store);
    BAD(recomp_input_set_registers(input, 3, 0, store, 1));
    BAD(recomp_input_set_registers(input, RECOMP_SPACE_SH, 0, NULL, 1));
    OK(recomp_input_set_registers(input, RECOMP_SPACE_SH, UINT32_MAX, store, 2));
    REFUSED(recomp_input_set_named(input, "COMPUTE_PGM_RSCR2", 0, &error), RECOMP_ERROR_ARGUMENT, "COMPUTE_PGM_RSRC2");
    BAD(recomp_input_set_stage_data(input, &(RecompStageData){sizeof(RecompStageData), .user_data_count = 1}));

    size_t size;
    OK(recomp_input_save(input, NULL, 0, &size));
    void *bytes = malloc(size);
    BAD(recomp_input_save(input, bytes, size - 1, &size));
    OK(recomp_input_save(input, bytes, size, &size));
    REFUSED(recomp_input_load(bytes, size - 1, &loaded, &error), RECOMP_ERROR_INVALID, "damaged");
    OK(recomp_input_load(bytes, size, &loaded, &error));
    free(bytes);
    recomp_input_destroy(loaded);
    recomp_input_destroy(input);
}

static void containers(void) {
    // A compute shader's header with one SH register, right after its fixed part.
    uint32_t header[26] = {0x34333231, 0x18, [8] = 0x40, [16] = sizeof header, sizeof store, [23] = 1, 0x207, 64};
    RecompAgc *agc, *fused;
    OK(recomp_agc_create(header, sizeof header, store, sizeof store, &agc, &error));
    REFUSED(recomp_agc_fuse(agc, agc, &fused, &error), RECOMP_ERROR_INVALID, "front");
    BAD(recomp_agc_link(agc, agc));
    recomp_agc_destroy(agc);
    REFUSED(recomp_agc_create(header, 0x5f, store, sizeof store, &agc, &error), RECOMP_ERROR_INVALID, "cut short");
    REFUSED(recomp_agc_create(header, sizeof header, store, 8, &agc, &error), RECOMP_ERROR_INVALID, "bytes of code");
    const uint32_t outside[][2] = {{0x44, 0}, {0xffffffc0, 0xffffffff}, {0, 0x80000000}};
    for (size_t i = 0; i < 3; i++) {
        memcpy(&header[8], outside[i], 8);
        REFUSED(recomp_agc_create(header, sizeof header, store, sizeof store, &agc, &error), RECOMP_ERROR_INVALID, "outside");
    }
    REFUSED(recomp_agc_read(0x1000, 0, NULL, &agc, &error), RECOMP_ERROR_INVALID, "cannot be read");
    REFUSED(recomp_agc_read(0x1000, 0, &(RecompMemory){0}, &agc, &error), RECOMP_ERROR_INVALID, "cannot be read");

    RecompContainer *container;
    RecompInput *input;
    REFUSED(recomp_container_read("DXBC", 4, &container, &error), RECOMP_ERROR_UNSUPPORTED, "DXBC");
    OK(recomp_container_read(store, sizeof store, &container, &error));
    EXPECT(recomp_container_count(container) == 1 && !*recomp_container_name(container, 0) && !recomp_container_name(container, 1));
    BAD(recomp_container_input(container, 1, &input));
    recomp_container_destroy(container);
}

static void refusal(const char *folder) {
    RecompInput *input = compute_input(broken, sizeof broken);
    RecompShader *shader;
    EXPECT(recomp_analyse(compiler, input, NULL, &shader, &error) == RECOMP_ERROR_INVALID && !shader &&
           recomp_error_offset(error) == 4 && strstr(recomp_error_listing(error), "s_nop 0"));
    OK(recomp_save_reproducer(compiler, input, NULL, folder, &error));
    EXPECT(recomp_save_reproducer(compiler, input, NULL, __FILE__ "/below-a-file", NULL) == RECOMP_ERROR_IO);
    recomp_input_destroy(input);
}

static void dispatch(void) {
    RecompInput *input = compute_input(store, sizeof store);
    RecompCache *cache;
    RecompShader *shader;
    RecompResolved *resolved;
    RecompCompiled *compiled;
    OK(recomp_cache_create(NULL, 1 << 20, 0, &cache, &error));
    OK(recomp_cache_analyse(cache, compiler, input, NULL, &shader, &error));
    recomp_input_destroy(input);
    SIZED(RecompShaderInfo, info);
    EXPECT(recomp_shader_info(shader, &info) == RECOMP_OK && info.stage == RECOMP_STAGE_CS && info.instruction_count == 4);
    EXPECT(!recomp_shader_assumption(shader, 0));

    const uint32_t descriptor[] = {0x10000, 2, 256, 0x31016fac};
    SIZED(RecompResources, resources);
    OK(recomp_resolved_create(&resolved));
    OK(recomp_resolve(shader, &(RecompStageData){sizeof(RecompStageData), 4, descriptor}, NULL, resolved, &resources));
    EXPECT(resources.buffer_count == 1 && resources.buffers[0].address == 0x200010000 && resources.buffers[0].bytes == 256);
    EXPECT(recomp_key_equal(resources.key, NULL) && recomp_key_hash(resources.key) == recomp_key_hash(NULL));

    RecompKey *generic, *loaded;
    unsigned char stored[64];
    size_t size;
    OK(recomp_key_generic(resources.key, &generic));
    OK(recomp_key_save(generic, stored, sizeof stored, &size));
    OK(recomp_key_load(stored, size, &loaded, &error));
    EXPECT(recomp_key_equal(generic, loaded) && !recomp_key_equal(generic, NULL));
    recomp_key_destroy(loaded);
    REFUSED(recomp_key_load(stored, size - 1, &loaded, &error), RECOMP_ERROR_INVALID, "damaged");

    EXPECT(recomp_cache_get(cache, compiler, shader, generic, &compiled, NULL) == RECOMP_NOT_FOUND);
    OK(recomp_cache_compile(cache, compiler, shader, generic, &compiled, &error));
    recomp_compiled_destroy(compiled);
    OK(recomp_cache_get(cache, compiler, shader, generic, &compiled, &error));
    recomp_key_destroy(generic);
    recomp_resolved_destroy(resolved);
    recomp_shader_destroy(shader);
    recomp_cache_destroy(cache);

    SIZED(RecompModule, module);
    SIZED(RecompBinding, binding);
    SIZED(RecompPass, pass);
    OK(recomp_compiled_module(compiled, 0, &module));
    EXPECT(module.code[0] == 0x07230203 && module.stage == 0x20 && module.workgroup_size[0] == 64);
    OK(recomp_compiled_binding(compiled, 0, 0, &binding));
    EXPECT(binding.kind == RECOMP_BINDING_BUFFER && binding.descriptor_type == 7 && binding.access & RECOMP_ACCESS_WRITE);
    EXPECT(recomp_compiled_pass(compiled, 0, &pass) == RECOMP_OK && pass.kind == RECOMP_PASS_COMPUTE);
    BAD(recomp_compiled_module(compiled, 1, &module));
    BAD(recomp_compiled_binding(compiled, 0, module.binding_count, &binding));
    BAD(recomp_compiled_approximation(compiled, 0, module.approximation_count, &(RecompApproximation){sizeof(RecompApproximation)}));
    BAD(recomp_compiled_pass(compiled, 1, &pass));

    RecompLaunch *launch;
    const RecompCompiled *shaders[] = {compiled, NULL};
    RecompDraw draw = {sizeof draw, .topology = 3, .count = 3, .instances = 1};
    OK(recomp_launch_create(&launch));
    REFUSED(recomp_launch_plan(launch, shaders, 1, &draw, &error), RECOMP_ERROR_INVALID, "draw");
    BAD(recomp_launch_plan(launch, shaders, 2, &draw, NULL));
    BAD(recomp_launch_plan(launch, shaders, 0, &draw, NULL));
    BAD(recomp_launch_step(launch, 0, &(RecompStep){sizeof(RecompStep)}));
    recomp_launch_destroy(launch);
    recomp_compiled_destroy(compiled);
}

static void descriptors(void) {
    // A 16 x 8 2D image of 8_8_8_8_UNORM, and a sampler that clamps to the edge and filters linearly.
    const RecompImageDescriptor texture = {{0x2000000, 56 << 20 | 3u << 30, 3 | 7 << 14, 9u << 28 | 0xfac}}, null = {{0}};
    const RecompSamplerDescriptor sampler = {{2 | 2 << 3 | 2 << 6, 0, 1 << 20 | 1 << 22}};
    const uint32_t sampled_2d = 1;
    SIZED(RecompImage, image);
    SIZED(RecompImageView, view);
    SIZED(RecompSamplerState, state);
    OK(recomp_image_decode(&texture, &image));
    EXPECT(image.address == 0x200000000 && image.extent[0] == 16 && image.extent[1] == 8 && image.format == 37);
    EXPECT(recomp_image_view(&texture, sampled_2d, &view) == RECOMP_OK && view.view_type == 1 && view.level_count == 1);
    EXPECT(recomp_image_view(&null, sampled_2d, &view) == RECOMP_NOT_FOUND && view.view_type == 1);
    BAD(recomp_image_view(&texture, 0xff, &view));
    EXPECT(recomp_sampler_state(&sampler, 0, &state) == RECOMP_OK && state.mag_filter == 1 && state.address_modes[1] == 2);

    RecompDescriptorTable *table;
    RecompDescriptorUse use = {sizeof use, 2, sampled_2d};
    SIZED(RecompDescriptorUse, miss);
    SIZED(RecompTableWords, words);
    size_t cursor = 0;
    uint32_t element;
    memcpy(use.words, texture.words, sizeof use.words);
    OK(recomp_descriptor_table_create(&table));
    OK(recomp_descriptor_table_insert(table, &use, 5));
    BAD(recomp_descriptor_table_take_words(table, NULL));
    EXPECT(recomp_descriptor_table_take_words(table, &words) == RECOMP_OK && words.changed_count == words.word_count);
    // After its four words of header, the table's entries have the layout of a miss record.
    OK(recomp_next_miss(words.words + 4, words.word_count - 4, &cursor, &miss));
    EXPECT(!memcmp(&miss, &use, sizeof use));
    EXPECT(recomp_next_miss(words.words + 4, words.word_count - 4, &cursor, &miss) == RECOMP_NOT_FOUND);
    EXPECT(recomp_descriptor_table_remove(table, &use, &element) == RECOMP_OK && element == 5);
    recomp_descriptor_table_destroy(table);

    RecompPageTable *pages;
    SIZED(RecompFault, fault);
    const uint32_t record[] = {0, 0, 3};
    OK(recomp_page_table_create(&pages));
    REFUSED(recomp_page_table_map(pages, 1, RECOMP_PAGE_BYTES, 0, true, &error), RECOMP_ERROR_ARGUMENT, "multiples");
    OK(recomp_page_table_map(pages, 0, RECOMP_PAGE_BYTES, 0x1000, true, &error));
    OK(recomp_page_table_take_words(pages, &words));
    EXPECT(recomp_page_table_take_words(pages, &words) == RECOMP_OK && words.changed_count == 0);
    recomp_page_table_destroy(pages);
    cursor = 0;
    EXPECT(recomp_next_fault(record, 3, &cursor, &fault) == RECOMP_OK && fault.page_address == 2 * RECOMP_PAGE_BYTES && fault.write);
    EXPECT(recomp_next_fault(record, 3, &cursor, &fault) == RECOMP_NOT_FOUND);
}

static void frame_loop(void) {
    RecompCache *cache;
    RecompShaderTable *table;
    RecompRegisterFile *file;
    RecompResolved *resolved;
    RecompCompiled *compiled;
    SIZED(RecompResources, resources);
    SIZED(RecompPrepared, prepared);
    SIZED(RecompTableStats, stats);
    OK(recomp_cache_create(NULL, 1 << 20, 0, &cache, &error));
    OK(recomp_shader_table_create(cache, compiler, &table));
    OK(recomp_register_file_create(&file));
    OK(recomp_resolved_create(&resolved));
    const uint32_t program[] = {0x10, 0}, descriptor[] = {0x10000, 2, 256, 0x31016fac};
    BAD(recomp_register_file_write(file, 3, 0, program, 1));
    OK(recomp_register_file_write(file, RECOMP_SPACE_SH, UINT32_MAX, program, 2));
    OK(recomp_register_file_write(file, RECOMP_SPACE_SH, 0x20c, program, 2));
    OK(recomp_register_file_write(file, RECOMP_SPACE_SH, 0x240, descriptor, 4));
    REFUSED(recomp_prepare(table, RECOMP_STAGE_CS, file, NULL, resolved, &resources, &prepared, &error), RECOMP_ERROR_INVALID, "0x1000");

    RecompInput *input = compute_input(store, sizeof store);
    OK(recomp_input_set_stage_data(input, &(RecompStageData){sizeof(RecompStageData), .code_address = 0x1000}));
    OK(recomp_shader_table_insert(table, input));
    recomp_input_destroy(input);
    while (recomp_cache_work(cache, compiler, 0, &compiled, NULL) == RECOMP_OK) recomp_compiled_destroy(compiled);
    recomp_cache_destroy(cache);
    BAD(recomp_prepare(table, 99, file, NULL, resolved, &resources, &prepared, NULL));
    OK(recomp_prepare(table, RECOMP_STAGE_CS, file, NULL, resolved, &resources, &prepared, &error));
    EXPECT(recomp_shader_table_stats(table, &stats) == RECOMP_OK && stats.stalls == 0 && resources.buffers[0].bytes == 256);
    recomp_shader_table_destroy(table);

    RecompLaunch *launch;
    SIZED(RecompStep, step);
    SIZED(RecompLaunchBuffer, buffer);
    OK(recomp_launch_create(&launch));
    OK(recomp_launch_plan_dispatch(launch, prepared.compiled, (uint32_t[]){8, 1, 1}, 0x5000, &error));
    EXPECT(recomp_launch_step(launch, 0, &step) == RECOMP_OK && step.kind == RECOMP_STEP_DISPATCH_INDIRECT);
    EXPECT(recomp_launch_buffer(launch, step.argument_buffer, &buffer) == RECOMP_OK && buffer.address == 0x5000);
    BAD(recomp_launch_buffer(launch, RECOMP_LAUNCH_BUFFER_COUNT, &buffer));
    BAD(recomp_launch_buffer(launch, 4000000000u, &buffer));
    recomp_launch_destroy(launch);
    recomp_resolved_destroy(resolved);
    recomp_register_file_destroy(file);
}

// tools/all-null writes this from the header: a call of every function, with zeros for all arguments.
static void all_null(void) {
#include "all-null.inc"
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    EXPECT(recomp_version() == RECOMP_VERSION_MAJOR * 1000000 + RECOMP_VERSION_MINOR * 1000 + RECOMP_VERSION_PATCH);
    EXPECT(!strcmp(recomp_status_message(-1), "an unknown status"));
    hosts();
    struct_sizes();
    inputs();
    containers();
    refusal(argv[1]);
    dispatch();
    descriptors();
    frame_loop();
    all_null();
    recomp_compiler_destroy(compiler);
    printf("boundary: %d passed, %d failed\n", passed, failed);
    return failed != 0;
}
