// The Vulkan that any renderer has: a device, memory and one target. Nothing here knows of recomp.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

inline void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

struct Buffer {
    VkBuffer handle{};
    uint8_t *bytes{};
};

class Gpu {
public:
    static constexpr uint32_t side = 64;
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;

    VkDevice device{};
    VkDeviceCreateInfo device_info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &properties11};

    Gpu() {
        VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
        application.apiVersion = VK_API_VERSION_1_3;
        VkInstanceCreateInfo instance_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
        check(vkCreateInstance(&instance_info, nullptr, &instance));
        uint32_t count = 1;
        check(vkEnumeratePhysicalDevices(instance, &count, &physical));
        if (count == 0) throw std::runtime_error("there is no Vulkan device");

        // Every core feature that the device has is enabled.
        vkGetPhysicalDeviceProperties2(physical, &properties);
        vkGetPhysicalDeviceFeatures2(physical, &features);
        device_info.pNext = &features;
        device_info.queueCreateInfoCount = 1;
        device_info.pQueueCreateInfos = &queue_info;
        check(vkCreateDevice(physical, &device_info, nullptr, &device));
        std::tie(image, view) = target();
    }

    Gpu(const Gpu &) = delete;

    ~Gpu() {
        for (auto destroy = cleanup.rbegin(); destroy != cleanup.rend(); ++destroy) (*destroy)();
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    // Makes an object that lasts as long as the device.
    template <class Info, class Handle, class Destroy>
    Handle make(VkResult (*create)(VkDevice, const Info *, const VkAllocationCallbacks *, Handle *), Destroy destroy,
                const Info &info) {
        Handle handle{};
        check(create(device, &info, nullptr, &handle));
        cleanup.push_back([this, destroy, handle] { destroy(device, handle, nullptr); });
        return handle;
    }

    // A buffer that the CPU sees too.
    Buffer buffer(VkDeviceSize size) {
        VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size};
        info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
        const VkBuffer handle = make(vkCreateBuffer, vkDestroyBuffer, info);
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device, handle, &needs);
        const auto memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vkBindBufferMemory(device, handle, memory, 0));
        void *bytes;
        check(vkMapMemory(device, memory, 0, size, 0, &bytes));
        return {handle, static_cast<uint8_t *>(bytes)};
    }

    // A pipeline for the target, with no vertex inputs, culling or blending.
    VkPipeline pipeline(const std::vector<VkPipelineShaderStageCreateInfo> &stages, VkPipelineLayout layout,
                        VkColorComponentFlags channels) {
        const VkViewport viewport{0, 0, side, side, 0, 1};
        VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
        assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
        VkPipelineViewportStateCreateInfo view{
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area};
        VkPipelineRasterizationStateCreateInfo raster{VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
        raster.lineWidth = 1;
        VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
        samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
        VkPipelineColorBlendAttachmentState target{};
        target.colorWriteMask = channels;
        VkPipelineColorBlendStateCreateInfo blend{VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
        blend.attachmentCount = 1;
        blend.pAttachments = &target;
        VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &format};
        VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, &rendering, 0,
                                          uint32_t(stages.size()), stages.data(), &input, &assembly, nullptr,
                                          &view, &raster, &samples, nullptr, &blend, nullptr, layout};
        VkPipeline pipeline;
        check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
        cleanup.push_back([this, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
        return pipeline;
    }

    // Records `draw` into the target, after clearing it to zeros if asked to, and gives its pixels.
    const uint8_t *render(bool clear, const std::function<void(VkCommandBuffer)> &draw) {
        const Buffer pixels = buffer(side * side * 4);
        submit([&](VkCommandBuffer commands) {
            barrier(commands, image, clear ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_GENERAL);
            VkRenderingAttachmentInfo colour{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, view, VK_IMAGE_LAYOUT_GENERAL};
            colour.loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
            VkRenderingInfo rendering{VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area, 1, 0, 1, &colour};
            vkCmdBeginRendering(commands, &rendering);
            draw(commands);
            vkCmdEndRendering(commands);
            barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);
            const VkBufferImageCopy copy{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {side, side, 1}};
            vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
            barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);
        });
        return pixels.bytes;
    }

private:
    static constexpr VkRect2D area{{0, 0}, {side, side}};
    static constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    static constexpr float priority = 1;

    VkInstance instance{};
    VkPhysicalDevice physical{};
    VkImage image{};
    VkImageView view{};
    // Drivers list their graphics queues first.
    VkDeviceQueueCreateInfo queue_info{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    VkPhysicalDeviceVulkan13Properties properties13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties properties12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &properties13};
    VkPhysicalDeviceVulkan11Properties properties11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &properties12};
    VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
    VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
    std::vector<std::function<void()>> cleanup;

    VkDeviceMemory allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags wanted) {
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical, &memory);
        for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
            if ((needs.memoryTypeBits >> type & 1) && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
                return make(vkAllocateMemory, vkFreeMemory,
                            VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
            }
        }
        throw std::runtime_error("no memory type fits");
    }

    std::pair<VkImage, VkImageView> target() {
        VkImageCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, nullptr, 0, VK_IMAGE_TYPE_2D, format, {side, side, 1},
                               1, 1, VK_SAMPLE_COUNT_1_BIT};
        info.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        const VkImage image = make(vkCreateImage, vkDestroyImage, info);
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device, image, &needs);
        check(vkBindImageMemory(device, image, allocate(needs, 0), 0));
        const VkImageViewCreateInfo view{
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, image, VK_IMAGE_VIEW_TYPE_2D, format, {}, whole};
        return {image, make(vkCreateImageView, vkDestroyImageView, view)};
    }

    // Orders everything after everything, and puts the image in the general layout.
    static void barrier(VkCommandBuffer commands, VkImage image, VkImageLayout from) {
        constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any, any};
        const VkImageMemoryBarrier layout{
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, nullptr, any, any, from, VK_IMAGE_LAYOUT_GENERAL, 0, 0, image, whole};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, nullptr, 1, &layout);
    }

    void submit(const std::function<void(VkCommandBuffer)> &record) {
        const auto pool = make(vkCreateCommandPool, vkDestroyCommandPool,
                               VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
        const VkCommandBufferAllocateInfo info{
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VkCommandBuffer commands;
        check(vkAllocateCommandBuffers(device, &info, &commands));
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &begin));
        record(commands);
        check(vkEndCommandBuffer(commands));
        VkQueue queue;
        vkGetDeviceQueue(device, 0, 0, &queue);
        const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands};
        check(vkQueueSubmit(queue, 1, &batch, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue));
    }
};
