// A very small emulator. It runs a game's command buffer for a few frames, compiles in the background, and checks each
// picture. With a second folder, it saves its last draw there for `recomp run`.
//
//     emulator [CACHE-FOLDER [CAPTURE-FOLDER]]

#include <recomp.h>

#include <atomic>
#include <cmath>
#include <cstdio>
#include <thread>

#include "pipelines.hpp"

namespace {

// A thread that compiles whatever the cache has been asked for.
class Worker {
public:
    Worker(const RecompCache *cache, const RecompHost *host)
        : compiler(make_plain(recomp_compiler_destroy, recomp_compiler_create, host)), thread([this, cache] { run(cache); }) {}

    ~Worker() {
        stopping = true;
        thread.join();
    }

    // The round in progress may have looked before the last request came, so this waits for two that find nothing.
    void wait_until_idle() const {
        for (const unsigned start = idle_rounds; idle_rounds < start + 2;) std::this_thread::yield();
    }

private:
    const Owned<RecompCompiler> compiler;
    std::atomic<bool> stopping{false};
    std::atomic<unsigned> idle_rounds{0};
    std::thread thread;

    // A refusal needs no handling here: the draw that needs the shader meets it again.
    void run(const RecompCache *cache) {
        while (!stopping) {
            RecompCompiled *compiled = nullptr;
            idle_rounds += recomp_cache_work(cache, compiler.get(), 5, &compiled, nullptr) == RECOMP_NOT_FOUND;
            recomp_compiled_destroy(compiled);
        }
    }
};

class Emulator {
public:
    explicit Emulator(const char *cache_folder)
        : cache(make(recomp_cache_destroy, recomp_cache_create, cache_folder, size_t{64} << 20, uint64_t{1} << 30)) {
        std::fill_n(guest.bytes, game::memory_size, 0);
        game::load(guest.bytes);
    }

    // What a game does behind its loading screen.
    void create_shaders() {
        const auto vertex = make(recomp_agc_destroy, recomp_agc_read, game::vertex_header, uint64_t{0}, &memory);
        const auto pixel = make(recomp_agc_destroy, recomp_agc_read, game::pixel_header, uint64_t{0}, &memory);
        check(recomp_agc_link(pixel.get(), vertex.get()));
        for (const RecompAgc *agc : {vertex.get(), pixel.get()}) {
            // With the state that draws usually have, the modules that are compiled now will fit them.
            const auto input = make(recomp_input_destroy, recomp_agc_input, agc);
            check(recomp_input_set_registers(input.get(), RECOMP_SPACE_CONTEXT, game::colour_target.offset, &game::colour_target.value, 1));
            check(recomp_input_set_registers(input.get(), RECOMP_SPACE_USER_CONFIG, game::triangle_list.offset, &game::triangle_list.value, 1));
            check(recomp_shader_table_insert(table.get(), input.get()));
        }
        worker.wait_until_idle();
    }

    const uint8_t *frame(const std::vector<game::Packet> &packets, const char *capture_folder) {
        const uint8_t *picture = nullptr;
        for (const auto &[opcode, words] : packets) {
            switch (opcode) {
            case game::SET_SH_REG: write(RECOMP_SPACE_SH, words); break;
            case game::SET_CONTEXT_REG: write(RECOMP_SPACE_CONTEXT, words); break;
            case game::SET_UCONFIG_REG: write(RECOMP_SPACE_USER_CONFIG, words); break;
            case game::DRAW_INDIRECT: {
                const VkDeviceSize offset = (words[0] | uint64_t{words[1]} << 32) - game::memory_base;
                picture = draw(!picture, [&](VkCommandBuffer commands) { vkCmdDrawIndirect(commands, guest.handle, offset, 1, 0); });
                break;
            }
            case game::DRAW_INDEX_AUTO: {
                const uint8_t *before = picture;
                const uint32_t count = words[0];
                picture = draw(!picture, [&](VkCommandBuffer commands) { vkCmdDraw(commands, count, 1, 0, 0); });
                if (capture_folder) save(count, before, picture, capture_folder);
                break;
            }
            }
        }
        return picture;
    }

    void report(int wrong_pixels) const {
        worker.wait_until_idle();
        auto modules = sized<RecompCacheStats>();
        auto draws = sized<RecompTableStats>();
        check(recomp_cache_stats(cache.get(), &modules));
        check(recomp_shader_table_stats(table.get(), &draws));
        std::printf("%d wrong pixels; %d modules compiled; %d draws waited\n", wrong_pixels, int(modules.compiles),
                    int(draws.analyses + draws.stalls));
    }

private:
    static constexpr uint32_t guest_stages[2] = {RECOMP_STAGE_GS, RECOMP_STAGE_PS};

    Gpu gpu;
    const Buffer guest = gpu.buffer(game::memory_size);
    const RecompMemory memory{read, guest.bytes};
    const Owned<RecompHost> host = make(recomp_host_destroy, recomp_host_create_vulkan, &gpu.device_info, &gpu.properties);
    const Owned<RecompCompiler> compiler = make_plain(recomp_compiler_destroy, recomp_compiler_create, host.get());
    const Owned<RecompCache> cache;
    const Owned<RecompShaderTable> table = make_plain(recomp_shader_table_destroy, recomp_shader_table_create, cache.get(), compiler.get());
    const Owned<RecompRegisterFile> registers = make_plain(recomp_register_file_destroy, recomp_register_file_create);
    const Worker worker{cache.get(), host.get()};
    Pipelines pipelines{gpu, guest};
    Stages stages;

    static bool read(void *context, uint64_t address, void *bytes, size_t size) {
        const uint64_t offset = address - game::memory_base;
        if (offset > game::memory_size || size > game::memory_size - offset) return false;
        std::memcpy(bytes, static_cast<uint8_t *>(context) + offset, size);
        return true;
    }

    void write(uint32_t space, const std::vector<uint32_t> &words) {
        check(recomp_register_file_write(registers.get(), space, words[0], words.data() + 1, words.size() - 1));
    }

    const uint8_t *draw(bool clear, const std::function<void(VkCommandBuffer)> &command) {
        for (const int i : {1, 0}) { // the pixel stage first
            Stage &stage = stages[i];
            call(recomp_prepare, table.get(), guest_stages[i], registers.get(), &memory, stage.resolved.get(), &stage.resources, &stage.prepared);
            if (!recomp_compiled_is_plain(stage.prepared.compiled) || recomp_compiled_module_count(stage.prepared.compiled) != 1) {
                throw std::runtime_error("this shader needs its launch recipe, which the example does not follow");
            }
            check(recomp_compiled_module(stage.prepared.compiled, 0, &stage.module));
        }
        return gpu.render(clear, [&](VkCommandBuffer commands) {
            pipelines.bind(commands, stages);
            command(commands);
        });
    }

    // The draw that was prepared last, with the target before and after it, so that a replay is compared with ours.
    void save(uint32_t count, const uint8_t *before, const uint8_t *after, const char *folder) {
        std::vector<Owned<RecompShader>> shaders;
        RecompStageData data[2];
        RecompCaptureStage saved[2];
        for (int i = 0; i < 2; i++) {
            shaders.push_back(make_plain(recomp_shader_destroy, recomp_shader_table_shader, table.get(), guest_stages[i]));
            data[i] = sized<RecompStageData>();
            check(recomp_register_file_stage_data(registers.get(), guest_stages[i], &data[i]));
            saved[i] = {shaders[i].get(), &data[i]};
        }
        const RecompDraw counts{sizeof counts, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, count, 1};
        auto target = sized<RecompCaptureTarget>();
        target.format = Gpu::format;
        target.before = before;
        target.after = after;
        target.picture_size = Gpu::side * Gpu::side * 4;
        RecompCaptureInfo info{sizeof info, 2, saved, "The example's last draw", &counts};
        info.width = info.height = Gpu::side;
        info.colors[0] = &target;
        call(recomp_save_capture, compiler.get(), &info, &memory, folder);
    }
};

// The top left triangle goes from red to green on the right and to blue at the bottom. The other is that, turned round.
int wrong_pixels(const uint8_t *pixels) {
    int wrong = 0;
    for (uint32_t y = 0; y < Gpu::side; y++) {
        for (uint32_t x = 0; x < Gpu::side; x++) {
            if (x + y + 1 == Gpu::side) continue; // on the edge
            const bool second = x + y >= Gpu::side;
            const float green = std::abs(second - (x + 0.5f) / Gpu::side), blue = std::abs(second - (y + 0.5f) / Gpu::side);
            const float light = game::brightness[second], expected[4] = {(1 - green - blue) * light, green * light, blue * light, 1};
            const uint8_t *pixel = pixels + 4 * (y * Gpu::side + x);
            wrong += !std::equal(pixel, pixel + 4, expected, [](uint8_t got, float value) { return std::abs(got - 255 * value) <= 1; });
        }
    }
    return wrong;
}

} // namespace

int main(int argc, char **argv) try {
    constexpr uint32_t frames = 4;
    Emulator emulator(argc > 1 ? argv[1] : nullptr);
    emulator.create_shaders();
    int wrong = 0;
    for (uint32_t frame = 1; frame <= frames; frame++) {
        wrong += wrong_pixels(emulator.frame(game::commands(frame), frame == frames && argc > 2 ? argv[2] : nullptr));
    }
    emulator.report(wrong);
    return wrong != 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
