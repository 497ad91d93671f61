/* Compiles one pipeline again and again, and prints its last stage's instruction count and the least CPU time in ns.
 *
 *   radv ROUNDS ROBUST WAVE_SIZE SHADER.spv [VERTEX.spv] < layout
 *
 *   binding SET BINDING TYPE COUNT
 *   color FORMAT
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
enum { SETS = 8, BINDINGS = 256, COLORS = 8, ENTRIES = 32 };

static VkDevice device;
static VkPipelineLayout layout;
static VkFormat colors[COLORS];
static uint32_t color_count, wants_listing;

static void create_device(int robust) {
    VkInstance instance;
    VK(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
        .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3)), NULL, &instance));
    uint32_t count = 1;
    VkPhysicalDevice physical;
    REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 && count == 1);
    VkPhysicalDeviceRobustness2FeaturesEXT robustness = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
        .robustBufferAccess2 = robust, .robustImageAccess2 = robust, .nullDescriptor = robust};
    VkPhysicalDeviceFeatures features = {.robustBufferAccess = robust};
    VK(vkCreateDevice(physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, &robustness, .queueCreateInfoCount = 1,
        .pQueueCreateInfos = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}),
        .enabledExtensionCount = 2, .pEnabledFeatures = &features,
        .ppEnabledExtensionNames = (const char *[]){"VK_EXT_robustness2", "VK_KHR_pipeline_executable_properties"}), NULL, &device));
}

static void read_layout(void) {
    static VkDescriptorSetLayoutBinding bindings[SETS][BINDINGS];
    uint32_t counts[SETS] = {0}, set_count = 0, set, binding, type, count;
    for (char word[16]; scanf("%15s", word) == 1;) {
        if (!strcmp(word, "binding")) {
            REQUIRE(scanf("%u %u %u %u", &set, &binding, &type, &count) == 4 && set < SETS && counts[set] < BINDINGS);
            bindings[set][counts[set]++] = (VkDescriptorSetLayoutBinding){binding, type, count, VK_SHADER_STAGE_ALL};
            if (set >= set_count) set_count = set + 1;
        } else if (!strcmp(word, "color")) {
            REQUIRE(color_count < COLORS && scanf("%u", &colors[color_count++]) == 1);
        } else {
            REQUIRE(wants_listing = !strcmp(word, "listing"));
        }
    }
    VkDescriptorSetLayout sets[SETS];
    for (set = 0; set < set_count; set++)
        VK(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = counts[set], .pBindings = bindings[set]), NULL, &sets[set]));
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
    puts(texts[count - 1].pData);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 5 || argc == 6);
    create_device(atoi(argv[2]));
    read_layout();
    int is_pixel = argc == 6;
    VkPipelineShaderStageCreateInfo stages[2] = {load_stage(argv[4], is_pixel ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT)};
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, .requiredSubgroupSize = atoi(argv[3])};
    if (is_pixel) stages[1] = load_stage(argv[5], VK_SHADER_STAGE_VERTEX_BIT);
    else stages[0].pNext = &size;

    long long least = 0;
    for (int round = 0; round < atoi(argv[1]); round++) {
        long long start = thread_time();
        VkPipeline pipeline = compile(stages, 0);
        long long time = thread_time() - start;
        if (round == 0 || time < least) least = time;
        vkDestroyPipeline(device, pipeline, NULL);
    }

    VkPipeline pipeline = compile(stages, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR
        | (wants_listing ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR : 0));
    VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline, is_pixel};
    VkPipelineExecutableStatisticKHR statistics[ENTRIES] = {0};
    uint32_t count = ENTRIES, at = 0;
    CALL(vkGetPipelineExecutableStatisticsKHR, &executable, &count, statistics);
    while (at < count && strcmp(statistics[at].name, "Instructions")) at++;
    REQUIRE(at < count);
    printf("%llu %lld\n", (unsigned long long)statistics[at].value.u64, least);
    if (wants_listing) print_listing(&executable);
    return 0;
}
