// The guest: what a game has put in memory, and the command buffer of each of its frames.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

namespace game {

constexpr uint64_t memory_base = 0x2'0000'0000, memory_size = 0x1'0000;
constexpr uint64_t vertex_header = memory_base + 0x0000, vertex_code = memory_base + 0x1000;
constexpr uint64_t pixel_header = memory_base + 0x2000, pixel_code = memory_base + 0x3000;
constexpr uint64_t vertex_table = memory_base + 0x4000, vertex_buffer = memory_base + 0x5000;
constexpr uint64_t constant_buffers[2] = {memory_base + 0x6000, memory_base + 0x6100};
constexpr uint64_t draw_arguments = memory_base + 0x7000;

struct Vertex {
    float x, y;
    uint8_t rgba[4];
};
// Two triangles that make a square. Each is red at its right angle, and has its own brightness.
constexpr Vertex triangles[6] = {
    {-1, -1, {255, 0, 0, 255}}, {1, -1, {0, 255, 0, 255}}, {-1, 1, {0, 0, 255, 255}},
    {1, 1, {255, 0, 0, 255}},   {-1, 1, {0, 255, 0, 255}}, {1, -1, {0, 0, 255, 255}},
};
constexpr float brightness[2] = {0.75f, 0.5f};

// An NGG program, as every vertex shader of the console is. s[8:9] points at two V#s.
constexpr uint32_t vertex_program[] = {
    0x9380ff02, 0x0009000c, // s_bfe_u32 s0, s2, 0x9000c
    0x9381ff02, 0x00090016, // s_bfe_u32 s1, s2, 0x90016
    0x8f018c01,             // s_lshl_b32 s1, s1, 12
    0x887c0100,             // s_or_b32 m0, s0, s1
    0xbf900009,             // s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
    0x9380ff03, 0x00080008, // s_bfe_u32 s0, s3, 0x80008
    0x818000c0,             // s_sub_i32 s0, 64, s0
    0x90fe00c1,             // s_lshr_b64 exec, -1, s0
    0xf8000941, 0x00000000, // exp prim v0, off, off, off done
    0x8700ff03, 0x000000ff, // s_and_b32 s0, s3, 0xff
    0x818000c0,             // s_sub_i32 s0, 64, s0
    0x90fe00c1,             // s_lshr_b64 exec, -1, s0
    0xf40c0304, 0xfa000000, // s_load_dwordx8 s[12:19], s[8:9], 0x0
    0xbf8cc07f,             // s_waitcnt lgkmcnt(0)
    0xe00c2000, 0x80030905, // buffer_load_format_xyzw v[9:12], v5, s[12:15], 0 idxen
    0xe00c2000, 0x80040d05, // buffer_load_format_xyzw v[13:16], v5, s[16:19], 0 idxen
    0xbf8c3f70,             // s_waitcnt vmcnt(0)
    0xf80008cf, 0x0c0b0a09, // exp pos0 v9, v10, v11, v12 done
    0xf800020f, 0x100f0e0d, // exp param0 v13, v14, v15, v16
    0xbf810000,             // s_endpgm
};

// The interpolated colour, times a constant. s[0:3] is the V# of the constants.
constexpr uint32_t pixel_program[] = {
    0xbefc0304,             // s_mov_b32 m0, s4
    0xf4200140, 0xfa000000, // s_buffer_load_dword s5, s[0:3], 0x0
    0xc8080000,             // v_interp_p1_f32_e32 v2, v0, attr0.x
    0xc80c0100,             // v_interp_p1_f32_e32 v3, v0, attr0.y
    0xc8100200,             // v_interp_p1_f32_e32 v4, v0, attr0.z
    0xc8090001,             // v_interp_p2_f32_e32 v2, v1, attr0.x
    0xc80d0101,             // v_interp_p2_f32_e32 v3, v1, attr0.y
    0xc8110201,             // v_interp_p2_f32_e32 v4, v1, attr0.z
    0xbf8cc07f,             // s_waitcnt lgkmcnt(0)
    0x10040405,             // v_mul_f32_e32 v2, s5, v2
    0x10060605,             // v_mul_f32_e32 v3, s5, v3
    0x10080805,             // v_mul_f32_e32 v4, s5, v4
    0x5e040702,             // v_cvt_pkrtz_f16_f32_e32 v2, v2, v3
    0xd52f0003, 0x0001e504, // v_cvt_pkrtz_f16_f32_e64 v3, v4, 1.0
    0xf8001c0f, 0x00000302, // exp mrt0 v2, v2, v3, v3 done compr vm
    0xbf810000,             // s_endpgm
};

constexpr uint32_t low(uint64_t address) { return uint32_t(address); }
constexpr uint32_t high(uint64_t address) { return uint32_t(address >> 32); }

struct Register {
    uint32_t offset, value;
};

// The command buffer sets these, and no header holds them.
constexpr Register colour_target{0x31c, 10 << 2}; // CB_COLOR0_INFO: four normalized bytes
constexpr Register triangle_list{0x242, 4};       // VGT_PRIMITIVE_TYPE

enum Opcode : uint32_t { DRAW_INDIRECT = 0x24, DRAW_INDEX_AUTO = 0x2d, SET_CONTEXT_REG = 0x69, SET_SH_REG = 0x76, SET_UCONFIG_REG = 0x79 };

// A PM4 packet, reduced to what the example reads.
struct Packet {
    Opcode opcode;
    std::vector<uint32_t> words;
};

inline std::vector<Packet> commands(uint32_t frame) {
    const auto constants = [](uint64_t at) { return Packet{SET_SH_REG, {0x00c, low(at), high(at), 16, 0x31016fac}}; };
    return {
        {SET_CONTEXT_REG, {colour_target.offset, colour_target.value}},
        {SET_UCONFIG_REG, {triangle_list.offset, triangle_list.value}},
        {SET_CONTEXT_REG, {0x205, frame % 2 * 0x1800}}, // PA_SU_SC_MODE_CNTL: polygon offset, which no shader depends on
        {SET_SH_REG, {0x0c8, low(vertex_code >> 8), high(vertex_code >> 8)}},
        {SET_SH_REG, {0x08c, low(vertex_table), high(vertex_table)}},
        {SET_SH_REG, {0x008, low(pixel_code >> 8), high(pixel_code >> 8)}},
        constants(constant_buffers[1]),
        {DRAW_INDIRECT, {low(draw_arguments), high(draw_arguments)}},
        constants(constant_buffers[0]),
        {DRAW_INDEX_AUTO, {3}},
    };
}

class Writer {
public:
    explicit Writer(uint8_t *memory) : memory(memory) {}

    template <class T> void put(uint64_t address, const T &value) {
        std::memcpy(memory + (address - memory_base), &value, sizeof value);
    }

    // An AGC header as the system leaves it once the shader is created: its pointers are absolute.
    void header(uint64_t at, uint8_t type, uint64_t code, uint32_t code_size, const std::vector<Register> &context,
                const std::vector<Register> &sh, uint32_t semantic) {
        const uint64_t context_list = at + 0x60, sh_list = at + 0x100, semantics = at + 0x180;
        const bool pixel = type == 1;
        put(at, uint64_t{0x18'3433'3231});
        put(at + 0x10, code);
        put(at + 0x18, context_list);
        put(at + 0x20, sh_list);
        put(at + (pixel ? 0x30 : 0x38), semantics);
        put(at + 0x40, uint32_t{0x200});
        put(at + 0x44, code_size);
        put(at + (pixel ? 0x50 : 0x56), uint16_t{1});
        put(at + 0x5a, type);
        put(at + 0x5b, uint8_t(context.size()));
        put(at + 0x5c, uint8_t(sh.size()));
        for (size_t i = 0; i < context.size(); i++) put(context_list + 8 * i, context[i]);
        for (size_t i = 0; i < sh.size(); i++) put(sh_list + 8 * i, sh[i]);
        put(semantics, semantic);
    }

private:
    uint8_t *memory;
};

inline void load(uint8_t *memory) {
    Writer guest(memory);
    constexpr uint32_t colour = 7 | 4 << 16; // semantic 7, four components, in parameter 0
    constexpr uint32_t rsrc1 = 0x2c0000 | 7; // the usual float mode, and 32 VGPRs

    guest.put(vertex_code, vertex_program);
    guest.header(vertex_header, 2, vertex_code, sizeof vertex_program,
                 {
                     {0x1b1, 0},          // SPI_VS_OUT_CONFIG: one parameter
                     {0x1c3, 4},          // SPI_SHADER_POS_FORMAT: one position
                     {0x207, 0},          // PA_CL_VS_OUT_CNTL
                     {0x2d5, 0x0200'2010} // VGT_SHADER_STAGES_EN: NGG, pass-through, wave64
                 },
                 {{0x8a, rsrc1}, {0x8b, 2 << 1 | 3 << 16}}, colour);

    guest.put(pixel_code, pixel_program);
    guest.header(pixel_header, 1, pixel_code, sizeof pixel_program,
                 {
                     {0x08f, 0xf}, // CB_SHADER_MASK
                     {0x1b3, 2},   // SPI_PS_INPUT_ENA: I and J at the pixel's centre
                     {0x1b4, 2},   // SPI_PS_INPUT_ADDR
                     {0x1b6, 1},   // SPI_PS_IN_CONTROL: one input, wave64
                     {0x1c5, 4},   // SPI_SHADER_COL_FORMAT: packed halves
                     {0x203, 0},   // DB_SHADER_CONTROL
                 },
                 {{0x0a, rsrc1}, {0x0b, 4 << 1}}, colour);

    constexpr uint32_t address_high = high(vertex_buffer) | sizeof(Vertex) << 16;
    constexpr uint32_t descriptors[] = {
        low(vertex_buffer),     address_high, 6, 0x1104'022c, // two floats, read as (x, y, 0, 1)
        low(vertex_buffer) + 8, address_high, 6, 0x1103'8fac, // four normalized bytes
    };
    guest.put(vertex_table, descriptors);
    guest.put(vertex_buffer, triangles);
    for (int i = 0; i < 2; i++) guest.put(constant_buffers[i], brightness[i]);
    constexpr uint32_t second_triangle[] = {3, 1, 3, 0};
    guest.put(draw_arguments, second_triangle);
}

} // namespace game
