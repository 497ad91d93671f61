// Takes a compute shader from guest memory and a register file to its module, and says what to bind.
//
//     example OUT.spv

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Recomp;
using static Recomp.Native;

static unsafe class Program
{
    const ulong CodeAddress = 0x2_0000_1000, TableAddress = 0x2_0000_2000;

    static readonly uint[] Code =
    [
        0xf4080100, 0xfa000000, // s_load_dwordx4 s[4:7], s[0:1], 0x0
        0x34020082,             // v_lshlrev_b32 v1, 2, v0
        0xbf8cc07f,             // s_waitcnt lgkmcnt(0)
        0xe0701000, 0x80010001, // buffer_store_dword v0, v1, s[4:7], 0 offen
        0xbf810000,             // s_endpgm
    ];

    // One V#: 256 bytes at 0x200010000.
    static readonly uint[] Table = [0x10000, 2, 256, 0x31016fac];

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static byte Read(void* context, ulong address, void* bytes, nuint size)
    {
        var table = MemoryMarshal.AsBytes(Table.AsSpan());
        ulong offset = address - TableAddress;
        if (offset > (ulong)table.Length || size > (ulong)table.Length - offset) return 0;
        table.Slice((int)offset, (int)size).CopyTo(new Span<byte>(bytes, (int)size));
        return 1;
    }

    static void Check(RecompStatus status, RecompError** error = null)
    {
        if (status == RecompStatus.RECOMP_OK) return;
        byte* text = error == null ? recomp_status_message((int)status) : recomp_error_message(*error);
        var exception = new InvalidOperationException(Marshal.PtrToStringUTF8((nint)text));
        if (error != null) recomp_error_destroy(*error);
        throw exception;
    }

    static void Write(RecompRegisterFile* file, uint offset, params uint[] values)
    {
        fixed (uint* first = values) Check(recomp_register_file_write(file, RECOMP_SPACE_SH, offset, first, (nuint)values.Length));
    }

    static void Insert(RecompShaderTable* table)
    {
        RecompInput* input;
        RecompError* error;
        fixed (uint* code = Code)
        {
            var info = new RecompInputInfo
            {
                size = (uint)sizeof(RecompInputInfo), stage = RECOMP_STAGE_CS, wave_size = 64, code = code, code_size = (nuint)Code.Length * 4,
            };
            Check(recomp_input_create(&info, &input, &error), &error);
        }
        var data = new RecompStageData { size = (uint)sizeof(RecompStageData), code_address = CodeAddress };
        Check(recomp_input_set_stage_data(input, &data));
        Check(recomp_shader_table_insert(table, input));
        recomp_input_destroy(input);
    }

    static void Main(string[] arguments)
    {
        RecompError* error;
        RecompHost* host;
        RecompCompiler* compiler;
        RecompCache* cache;
        RecompShaderTable* table;
        RecompRegisterFile* file;
        RecompResolved* resolved;
        fixed (byte* preset = "nvidia"u8) Check(recomp_host_create(preset, &host, &error), &error);
        Check(recomp_compiler_create(host, &compiler));
        Check(recomp_cache_create(null, 64 << 20, 0, &cache, &error), &error);
        Check(recomp_shader_table_create(cache, compiler, &table));
        Check(recomp_register_file_create(&file));
        Check(recomp_resolved_create(&resolved));
        Insert(table);

        Write(file, 0x207, 64, 1, 1);                                          // COMPUTE_NUM_THREAD_X, _Y and _Z
        Write(file, 0x20c, (uint)(CodeAddress >> 8), 0);                       // COMPUTE_PGM_LO and _HI
        Write(file, 0x212, 0x2c0000, 2 << 1);                                  // COMPUTE_PGM_RSRC1 and 2
        Write(file, 0x240, (uint)(TableAddress & 0xffff_ffff), (uint)(TableAddress >> 32)); // COMPUTE_USER_DATA_0 and _1

        var memory = new RecompMemory { read = &Read };
        var resources = new RecompResources { size = (uint)sizeof(RecompResources) };
        var prepared = new RecompPrepared { size = (uint)sizeof(RecompPrepared) };
        var module = new RecompModule { size = (uint)sizeof(RecompModule) };
        Check(recomp_prepare(table, RECOMP_STAGE_CS, file, &memory, resolved, &resources, &prepared, &error), &error);
        Check(recomp_compiled_module(prepared.compiled, 0, &module));
        File.WriteAllBytes(arguments[0], new ReadOnlySpan<byte>(module.code, (int)module.code_size).ToArray());
        RecompRange buffer = resources.buffers[0];
        string launch = recomp_compiled_is_plain(prepared.compiled) ? "plain" : "planned";
        Console.WriteLine($"a {launch} dispatch of {module.workgroup_size[0]} threads; bind {buffer.bytes} bytes at 0x{buffer.address:x}");

        recomp_resolved_destroy(resolved);
        recomp_register_file_destroy(file);
        recomp_shader_table_destroy(table);
        recomp_cache_destroy(cache);
        recomp_compiler_destroy(compiler);
        recomp_host_destroy(host);
    }
}
