// A very small emulator: it takes a game's two shaders from guest memory, draws with them and checks the picture.
//
//     emulator [CACHE-FOLDER]

#include <recomp.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <tuple>

#include "game.hpp"
#include "gpu.hpp"

namespace {

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

void check(RecompStatus status) {
    if (status != RECOMP_OK) throw std::runtime_error(recomp_status_message(status));
}

// Calls a function whose last argument is the error, and throws that.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    RecompError *raw = nullptr;
    function(arguments..., &raw);
    if (const Owned<RecompError> error{raw, recomp_error_destroy}) {
        throw std::runtime_error(std::string(recomp_error_message(raw)) + "\n" + recomp_error_listing(raw));
    }
}

// The same for one that makes a handle.
template <class T, class Function, class... Arguments>
Owned<T> make(void (*destroy)(T *), Function function, Arguments... arguments) {
    T *handle = nullptr;
    call(function, arguments..., &handle);
    return {handle, destroy};
}

// And for one that makes a handle but has no more to say than its status.
template <class T, class Function, class... Arguments>
Owned<T> make_plain(void (*destroy)(T *), Function function, Arguments... arguments) {
    T *handle = nullptr;
    check(function(arguments..., &handle));
    return {handle, destroy};
}

template <class T> T sized() {
    T value{};
    value.size = sizeof value;
    return value;
}

// One stage of a draw, ready to go in a pipeline.
struct Stage {
    Owned<RecompResolved> resolved;
    Owned<RecompCompiled> compiled;
    RecompResources resources;
};

class Emulator {
public:
    explicit Emulator(const char *cache_folder)
        : cache(make(recomp_cache_destroy, recomp_cache_create, cache_folder, size_t{64} << 20, uint64_t{1} << 30)) {
        std::fill_n(guest.bytes, game::memory_size, 0);
        game::load(guest.bytes);
    }

    const uint8_t *frame() {
        // When the game creates its shaders.
        const auto vertex_agc = make(recomp_agc_destroy, recomp_agc_read, game::vertex_header, uint64_t{0}, &memory);
        const auto pixel_agc = make(recomp_agc_destroy, recomp_agc_read, game::pixel_header, uint64_t{0}, &memory);
        check(recomp_agc_link(pixel_agc.get(), vertex_agc.get()));
        const auto vertex_shader = analyse(*vertex_agc), pixel_shader = analyse(*pixel_agc);

        // When it draws.
        const Stage vertex = prepare(*vertex_shader, 0, game::vertex_user_data, game::vertex_code);
        const Stage pixel = prepare(*pixel_shader, 1, game::pixel_user_data, game::pixel_code);
        return draw(vertex, pixel);
    }

    RecompCacheStats stats() const {
        auto stats = sized<RecompCacheStats>();
        check(recomp_cache_stats(cache.get(), &stats));
        return stats;
    }

private:
    // Each stage has a descriptor set and half of the push constants that every device has.
    static constexpr uint32_t push_bytes = 64;

    Gpu gpu;
    const Buffer guest = gpu.buffer(game::memory_size);
    const RecompMemory memory{read, guest.bytes};
    const Owned<RecompHost> host = make(recomp_host_destroy, recomp_host_create_vulkan, &gpu.device_info, &gpu.properties);
    const Owned<RecompCompiler> compiler = make_plain(recomp_compiler_destroy, recomp_compiler_create, host.get());
    const Owned<RecompCache> cache;

    static bool read(void *context, uint64_t address, void *bytes, size_t size) {
        const uint64_t offset = address - game::memory_base;
        if (offset > game::memory_size || size > game::memory_size - offset) return false;
        std::memcpy(bytes, static_cast<uint8_t *>(context) + offset, size);
        return true;
    }

    Owned<RecompShader> analyse(const RecompAgc &agc) {
        const auto input = make(recomp_input_destroy, recomp_agc_input, &agc);
        const auto &[offset, value] = game::colour_target;
        check(recomp_input_set_registers(input.get(), RECOMP_SPACE_CONTEXT, offset, &value, 1));
        auto shader = make(recomp_shader_destroy, recomp_cache_analyse, cache.get(), compiler.get(), input.get(), &memory);
        for (size_t i = 0; const char *guess = recomp_shader_assumption(shader.get(), i); i++) {
            std::printf("assumed: %s\n", guess);
        }
        return shader;
    }

    template <size_t count>
    Stage prepare(const RecompShader &shader, uint32_t set, const uint32_t (&user_data)[count], uint64_t code_address) {
        auto data = sized<RecompStageData>();
        data.user_data = user_data;
        data.user_data_count = count;
        data.code_address = code_address;
        auto resolved = make_plain(recomp_resolved_destroy, recomp_resolved_create);
        auto resources = sized<RecompResources>();
        check(recomp_resolve(&shader, &data, &memory, resolved.get(), &resources));

        auto options = sized<RecompOptions>();
        check(recomp_compiler_get_options(compiler.get(), &options));
        options.set = set;
        options.push_constant_offset = set * push_bytes;
        options.push_constant_bytes = push_bytes;
        check(recomp_compiler_set_options(compiler.get(), &options));
        auto compiled = make(recomp_compiled_destroy, recomp_cache_compile, cache.get(), compiler.get(), &shader, resources.key);
        if (!recomp_compiled_is_plain(compiled.get()) || recomp_compiled_module_count(compiled.get()) != 1) {
            throw std::runtime_error("this shader needs its launch recipe, which the example does not follow");
        }
        return {std::move(resolved), std::move(compiled), resources};
    }

    VkDescriptorBufferInfo buffer_for(const RecompBinding &binding, const RecompModule &module, const Stage &stage) {
        if (binding.kind == RECOMP_BINDING_PARAMETERS) {
            const Buffer block = gpu.buffer(module.parameter_bytes);
            std::memcpy(block.bytes, stage.resources.parameters, module.parameter_bytes);
            return {block.handle, 0, module.parameter_bytes};
        }
        if (binding.kind != RECOMP_BINDING_BUFFER) throw std::runtime_error("the example binds only buffers");
        const RecompRange &range = stage.resources.buffers[binding.index];
        const uint64_t offset = range.address - game::memory_base;
        if (range.bytes == 0 || offset >= game::memory_size) return {guest.handle, 0, VK_WHOLE_SIZE};
        return {guest.handle, offset, std::min(range.bytes, game::memory_size - offset)};
    }

    // Makes and fills a stage's descriptor set from its reflection.
    std::pair<VkDescriptorSetLayout, VkDescriptorSet> bind(const Stage &stage, const RecompModule &module) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
        std::vector<VkDescriptorBufferInfo> buffers;
        for (uint32_t i = 0; i < module.binding_count; i++) {
            auto binding = sized<RecompBinding>();
            check(recomp_compiled_binding(stage.compiled.get(), 0, i, &binding));
            bindings.push_back({binding.binding, VkDescriptorType(binding.descriptor_type), 1, module.stage});
            sizes.push_back({bindings.back().descriptorType, 1});
            buffers.push_back(buffer_for(binding, module, stage));
        }
        const auto layout = gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                     VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                                     nullptr, 0, module.binding_count, bindings.data()});
        const auto pool = gpu.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                   VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1,
                                                              uint32_t(sizes.size()), sizes.data()});
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
        VkDescriptorSet set;
        ::check(vkAllocateDescriptorSets(gpu.device, &info, &set));
        for (size_t i = 0; i < bindings.size(); i++) {
            const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, bindings[i].binding, 0, 1,
                                             bindings[i].descriptorType, nullptr, &buffers[i]};
            vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
        }
        return {layout, set};
    }

    const uint8_t *draw(const Stage &vertex, const Stage &pixel) {
        const Stage *stages[2] = {&vertex, &pixel};
        RecompModule modules[2];
        VkDescriptorSetLayout set_layouts[2];
        VkDescriptorSet sets[2];
        VkPushConstantRange pushes[2];
        std::vector<VkPipelineShaderStageCreateInfo> shaders;
        for (uint32_t i = 0; i < 2; i++) {
            RecompModule &module = modules[i] = sized<RecompModule>();
            check(recomp_compiled_module(stages[i]->compiled.get(), 0, &module));
            std::tie(set_layouts[i], sets[i]) = bind(*stages[i], module);
            pushes[i] = {module.stage, i * push_bytes, push_bytes};
            const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, module.code_size, module.code};
            shaders.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VkShaderStageFlagBits(module.stage),
                               gpu.make(vkCreateShaderModule, vkDestroyShaderModule, code), "main"});
        }
        auto outputs = sized<RecompInterface>();
        check(recomp_compiled_interface(pixel.compiled.get(), 0, &outputs));
        const auto layout = gpu.make(
            vkCreatePipelineLayout, vkDestroyPipelineLayout,
            VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, set_layouts, 2, pushes});
        const VkPipeline pipeline = gpu.pipeline(shaders, layout, outputs.color_channels[0]);

        return gpu.render([&](VkCommandBuffer commands) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 2, sets, 0, nullptr);
            for (uint32_t i = 0; i < 2; i++) {
                const RecompModule &module = modules[i];
                if (module.parameter_bytes == 0 || module.flags & RECOMP_MODULE_PARAMETERS_IN_BUFFER) continue;
                vkCmdPushConstants(commands, layout, module.stage, module.push_constant_offset, module.parameter_bytes,
                                   stages[i]->resources.parameters);
            }
            vkCmdDraw(commands, 3, 1, 0, 0);
        });
    }
};

// The triangle covers the top left half: red, to green on the right and to blue at the bottom.
int wrong_pixels(const uint8_t *pixels) {
    int wrong = 0;
    for (uint32_t y = 0; y < Gpu::side; y++) {
        for (uint32_t x = 0; x < Gpu::side; x++) {
            if (x + y + 1 == Gpu::side) continue; // on the edge
            const float green = (x + 0.5f) / Gpu::side, blue = (y + 0.5f) / Gpu::side, red = 1 - green - blue;
            const float expected[4] = {red * game::brightness, green * game::brightness, blue * game::brightness, 1};
            const auto is_near = [&](uint8_t got, float value) { return std::abs(got - (red > 0) * 255 * value) <= 1; };
            const uint8_t *pixel = pixels + 4 * (y * Gpu::side + x);
            wrong += !std::equal(pixel, pixel + 4, expected, is_near);
        }
    }
    return wrong;
}

} // namespace

int main(int argc, char **argv) try {
    Emulator emulator(argc > 1 ? argv[1] : nullptr);
    const int wrong = wrong_pixels(emulator.frame());
    const RecompCacheStats stats = emulator.stats();
    std::printf("%d wrong pixels; %d modules compiled, %d from the cache\n", wrong, int(stats.compiles), int(stats.hits));
    return wrong != 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
