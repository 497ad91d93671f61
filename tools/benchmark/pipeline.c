/* Compiles one pipeline again and again. Prints the least CPU time in ns, and the driver's statistics for the shader.
 *
 *   pipeline ROUNDS SHADER.spv [VERTEX.spv] < description
 *
 *   binding SET BINDING TYPE COUNT
 *   color FORMAT
 *   subgroup SIZE                     a required subgroup size
 *   robust-buffers, robust-images     turn that robustness on
 *   listing                           also prints the machine code
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vulkan.h>

#define REQUIRE(test) do { if (!(test)) { fprintf(stderr, "failed: %s\n", #test); exit(1); } } while (0)
#define VK(call) REQUIRE((call) == VK_SUCCESS)
#define INFO(Type, NAME, ...) (&(Type){VK_STRUCTURE_TYPE_##NAME, __VA_ARGS__})
#define CALL(name, ...) VK(((PFN_##name)vkGetDeviceProcAddr(device, #name))(device, __VA_ARGS__))
enum { SETS = 8, BINDINGS = 256, COLORS = 8, ENTRIES = 64 };

static VkDevice device;
static VkPipelineLayout layout;
static VkFormat colors[COLORS];
static VkDescriptorSetLayoutBinding bindings[SETS][BINDINGS];
static uint32_t binding_counts[SETS], set_count, color_count, subgroup_size, robust_buffers, robust_images, wants_listing;

static void create_device(void) {
    VkInstance instance;
    VK(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
        .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3)), NULL, &instance));
    uint32_t count = 1;
    VkPhysicalDevice physical;
    REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 && count == 1);
    /* Mesa compiles whatever the device supports, enabled or not. Only robustness changes the code. */
    VkPhysicalDeviceRobustness2FeaturesEXT robustness = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
        .robustBufferAccess2 = robust_buffers, .robustImageAccess2 = robust_images, .nullDescriptor = robust_buffers || robust_images};
    VkPhysicalDeviceFeatures features = {.robustBufferAccess = robust_buffers};
    VK(vkCreateDevice(physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, &robustness, .queueCreateInfoCount = 1,
        .pQueueCreateInfos = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}),
        .enabledExtensionCount = 2, .pEnabledFeatures = &features,
        .ppEnabledExtensionNames = (const char *[]){"VK_EXT_robustness2", "VK_KHR_pipeline_executable_properties"}), NULL, &device));
}

static void read_description(void) {
    uint32_t set, binding, type, count;
    for (char word[16]; scanf("%15s", word) == 1;) {
        if (!strcmp(word, "binding")) {
            REQUIRE(scanf("%u %u %u %u", &set, &binding, &type, &count) == 4 && set < SETS && binding_counts[set] < BINDINGS);
            bindings[set][binding_counts[set]++] = (VkDescriptorSetLayoutBinding){binding, type, count, VK_SHADER_STAGE_ALL};
            if (set >= set_count) set_count = set + 1;
        } else if (!strcmp(word, "color")) {
            REQUIRE(color_count < COLORS && scanf("%u", &colors[color_count++]) == 1);
        } else if (!strcmp(word, "subgroup")) {
            REQUIRE(scanf("%u", &subgroup_size) == 1);
        } else if (!strcmp(word, "robust-buffers")) {
            robust_buffers = 1;
        } else if (!strcmp(word, "robust-images")) {
            robust_images = 1;
        } else {
            REQUIRE(wants_listing = !strcmp(word, "listing"));
        }
    }
}

static void create_layout(void) {
    VkDescriptorSetLayout sets[SETS];
    for (uint32_t set = 0; set < set_count; set++)
        VK(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = binding_counts[set], .pBindings = bindings[set]), NULL, &sets[set]));
    VK(vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = set_count, .pSetLayouts = sets, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, 256}), NULL, &layout));
}

static VkPipelineShaderStageCreateInfo load_stage(const char *path, VkShaderStageFlagBits kind) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = ftell(file);
    uint32_t *words = malloc(size);
    rewind(file);
    REQUIRE(fread(words, 1, size, file) == size && fclose(file) == 0);
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    VK(vkCreateShaderModule(device, INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words), NULL, &stage.module));
    return stage;
}

static VkPipeline compile(const VkPipelineShaderStageCreateInfo *stages, VkPipelineCreateFlags flags) {
    VkPipeline pipeline;
    if (stages->stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        VK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
            INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .flags = flags, .stage = *stages, .layout = layout), NULL, &pipeline));
        return pipeline;
    }
    VkPipelineColorBlendAttachmentState blends[COLORS] = {0};
    for (int at = 0; at < COLORS; at++) blends[at].colorWriteMask = 15;
    VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, INFO(VkGraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
        INFO(VkPipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = color_count,
            .pColorAttachmentFormats = colors, .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT),
        .flags = flags, .stageCount = 2, .pStages = stages, .layout = layout,
        .pVertexInputState = INFO(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
        .pInputAssemblyState = INFO(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
        .pViewportState = INFO(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1, .pViewports = &(VkViewport){0, 0, 64, 64, 0, 1}, .scissorCount = 1, .pScissors = &(VkRect2D){{0, 0}, {64, 64}}),
        .pRasterizationState = INFO(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1),
        .pMultisampleState = INFO(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1),
        .pDepthStencilState = INFO(VkPipelineDepthStencilStateCreateInfo, PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
        .pColorBlendState = INFO(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = color_count, .pAttachments = blends)), NULL, &pipeline));
    return pipeline;
}

static long long thread_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void print_listing(const VkPipelineExecutableInfoKHR *executable) {
    VkPipelineExecutableInternalRepresentationKHR texts[ENTRIES] = {0};
    uint32_t count = ENTRIES;
    CALL(vkGetPipelineExecutableInternalRepresentationsKHR, executable, &count, texts);
    for (uint32_t at = 0; at < count; at++) texts[at].pData = malloc(texts[at].dataSize);
    CALL(vkGetPipelineExecutableInternalRepresentationsKHR, executable, &count, texts);
    if (count) puts(texts[count - 1].pData);
}

/* Prints a line of `VALUE NAME` for each whole number. */
static void print_statistics(const VkPipelineExecutableInfoKHR *executable) {
    VkPipelineExecutableStatisticKHR statistics[ENTRIES] = {0};
    uint32_t count = ENTRIES;
    CALL(vkGetPipelineExecutableStatisticsKHR, executable, &count, statistics);
    for (uint32_t at = 0; at < count; at++)
        if (statistics[at].format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR)
            printf("%llu %s\n", (unsigned long long)statistics[at].value.u64, statistics[at].name);
}

static uint32_t executable_index(VkPipeline pipeline, VkShaderStageFlagBits stage) {
    VkPipelineExecutablePropertiesKHR executables[ENTRIES] = {0};
    uint32_t count = ENTRIES, at = 0;
    CALL(vkGetPipelineExecutablePropertiesKHR, INFO(VkPipelineInfoKHR, PIPELINE_INFO_KHR, .pipeline = pipeline), &count, executables);
    while (at < count && !(executables[at].stages & stage)) at++;
    REQUIRE(at < count);
    return at;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3 || argc == 4);
    read_description();
    create_device();
    create_layout();
    int is_pixel = argc == 4;
    VkPipelineShaderStageCreateInfo stages[2] = {load_stage(argv[2], is_pixel ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT)};
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, .requiredSubgroupSize = subgroup_size};
    if (is_pixel) stages[1] = load_stage(argv[3], VK_SHADER_STAGE_VERTEX_BIT);
    if (subgroup_size) stages[0].pNext = &size;

    /* The last round's pipeline gives the statistics. */
    VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR
        | (wants_listing ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR : 0);
    VkPipeline pipeline = VK_NULL_HANDLE;
    long long least = 0;
    for (int round = 0; round == 0 || round < atoi(argv[1]); round++) {
        vkDestroyPipeline(device, pipeline, NULL);
        long long start = thread_time();
        pipeline = compile(stages, flags);
        long long time = thread_time() - start;
        if (round == 0 || time < least) least = time;
    }
    VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline, executable_index(pipeline, stages->stage)};
    printf("%lld nanoseconds\n", least);
    print_statistics(&executable);
    puts("");
    if (wants_listing) print_listing(&executable);
    return 0;
}
