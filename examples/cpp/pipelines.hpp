// Pipelines and descriptor sets, from the modules' reflection.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "game.hpp"
#include "gpu.hpp"
#include "handles.hpp"

// One stage of a draw. What it points to lasts until the stage is prepared again.
struct Stage {
    Owned<RecompResolved> resolved = make_plain(recomp_resolved_destroy, recomp_resolved_create);
    RecompResources resources = sized<RecompResources>();
    RecompPrepared prepared = sized<RecompPrepared>();
    RecompModule module = sized<RecompModule>();

    RecompBinding binding(uint32_t index) const {
        auto binding = sized<RecompBinding>();
        check(recomp_compiled_binding(prepared.compiled, 0, index, &binding));
        return binding;
    }
};

// The vertex stage, which has set 0, and the pixel stage, which has set 1.
using Stages = std::array<Stage, 2>;

class Pipelines {
public:
    Pipelines(Gpu &gpu, Buffer guest) : gpu(gpu), guest(guest) {}

    void bind(VkCommandBuffer commands, const Stages &stages) {
        // Equal hashes mean equal words, whichever shader and state they came from.
        const Hashes hashes{stages[0].module.hash[0], stages[0].module.hash[1], stages[1].module.hash[0], stages[1].module.hash[1]};
        if (!known.count(hashes)) known[hashes] = create(stages);
        const Pipeline &pipeline = known[hashes];
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle);
        for (const Stage &stage : stages) {
            const VkDescriptorSet set = descriptor_set(stage, pipeline.sets[stage.prepared.set]);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.layout, stage.prepared.set, 1, &set, 0, nullptr);
            const RecompModule &module = stage.module;
            if (module.parameter_bytes == 0 || module.flags & RECOMP_MODULE_PARAMETERS_IN_BUFFER) continue;
            vkCmdPushConstants(commands, pipeline.layout, module.stage, module.push_constant_offset, module.parameter_bytes,
                               stage.resources.parameters);
        }
    }

private:
    using Hashes = std::array<uint64_t, 4>;

    struct Pipeline {
        VkDescriptorSetLayout sets[2];
        VkPipelineLayout layout;
        VkPipeline handle;
    };

    // Each stage has half of the push constants that every device has.
    static constexpr uint32_t push_bytes = 64;

    Gpu &gpu;
    const Buffer guest;
    std::map<Hashes, Pipeline> known;

    Pipeline create(const Stages &stages) {
        Pipeline pipeline;
        std::vector<VkPushConstantRange> pushes;
        std::vector<VkPipelineShaderStageCreateInfo> shaders;
        for (const Stage &stage : stages) {
            const RecompModule &module = stage.module;
            std::vector<VkDescriptorSetLayoutBinding> bindings;
            for (uint32_t i = 0; i < module.binding_count; i++) {
                const RecompBinding binding = stage.binding(i);
                bindings.push_back({binding.binding, VkDescriptorType(binding.descriptor_type), 1, module.stage});
            }
            pipeline.sets[stage.prepared.set] =
                gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                         VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                                         module.binding_count, bindings.data()});
            pushes.push_back({module.stage, stage.prepared.set * push_bytes, push_bytes});
            const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, module.code_size, module.code};
            shaders.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VkShaderStageFlagBits(module.stage),
                               gpu.make(vkCreateShaderModule, vkDestroyShaderModule, code), "main"});
        }
        auto outputs = sized<RecompInterface>();
        check(recomp_compiled_interface(stages[1].prepared.compiled, 0, &outputs));
        pipeline.layout = gpu.make(
            vkCreatePipelineLayout, vkDestroyPipelineLayout,
            VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, pipeline.sets, 2, pushes.data()});
        pipeline.handle = gpu.pipeline(shaders, pipeline.layout, outputs.color_channels[0]);
        return pipeline;
    }

    VkDescriptorBufferInfo buffer_for(const RecompBinding &binding, const Stage &stage) {
        if (binding.kind == RECOMP_BINDING_PARAMETERS) {
            const Buffer block = gpu.buffer(stage.module.parameter_bytes);
            std::memcpy(block.bytes, stage.resources.parameters, stage.module.parameter_bytes);
            return {block.handle, 0, stage.module.parameter_bytes};
        }
        if (binding.kind != RECOMP_BINDING_BUFFER) throw std::runtime_error("the example binds only buffers");
        const RecompRange &range = stage.resources.buffers[binding.index];
        const uint64_t offset = range.address - game::memory_base;
        if (range.bytes == 0 || offset >= game::memory_size) return {guest.handle, 0, VK_WHOLE_SIZE};
        return {guest.handle, offset, std::min(range.bytes, game::memory_size - offset)};
    }

    // A real renderer would reuse its pools, or push the descriptors.
    VkDescriptorSet descriptor_set(const Stage &stage, VkDescriptorSetLayout layout) {
        const uint32_t count = stage.module.binding_count;
        const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count + 1}, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count + 1}};
        const auto pool = gpu.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                   VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 2, sizes});
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
        VkDescriptorSet set;
        check(vkAllocateDescriptorSets(gpu.device, &info, &set));
        for (uint32_t i = 0; i < count; i++) {
            const RecompBinding binding = stage.binding(i);
            const VkDescriptorBufferInfo buffer = buffer_for(binding, stage);
            const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding.binding, 0, 1,
                                             VkDescriptorType(binding.descriptor_type), nullptr, &buffer};
            vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
        }
        return set;
    }
};
