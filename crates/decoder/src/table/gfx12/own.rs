//! The opcodes that only GFX12 has.

rows! { gfx12_rows:
    Sop2 {
        0x35 => SPackHlB32B16 "s_pack_hl_b32_b16" B32 [B32, B16] GFX1200;
        0x53 => SAddNcU64     "s_add_nc_u64"      U64 [U64, U64] GFX1200;
        0x54 => SSubNcU64     "s_sub_nc_u64"      U64 [U64, U64] GFX1200;
        0x55 => SMulU64       "s_mul_u64"         U64 [U64, U64] GFX1200;
    }
    Sop1 {
        0x4c => SSendmsgRtnB32        "s_sendmsg_rtn_b32"        B32  []    GFX1200, immediate(Message);
        0x4d => SSendmsgRtnB64        "s_sendmsg_rtn_b64"        B64  []    GFX1200, immediate(Message);
        0x4e => SBarrierSignal        "s_barrier_signal"         None [B32] GFX1200;
        0x4f => SBarrierSignalIsfirst "s_barrier_signal_isfirst" None [B32] GFX1200;
        0x50 => SGetBarrierState      "s_get_barrier_state"      B32  [B32] GFX1200;
        0x51 => SBarrierInit          "s_barrier_init"           None [B32] GFX1200;
        0x52 => SBarrierJoin          "s_barrier_join"           None [B32] GFX1200;
        0x53 => SAllocVgpr            "s_alloc_vgpr"             None [B32] GFX1200;
        0x58 => SSleepVar             "s_sleep_var"              None [B32] GFX1200;
        0x6a => SCvtHiF32F16          "s_cvt_hi_f32_f16"         F32  [B32] GFX1200, scalar_float;
    }
    Sopp {
        0x07 => SDelayAlu          "s_delay_alu"           None [] GFX1200, immediate(Delay);
        0x0b => SWaitEvent         "s_wait_event"          None [] GFX1200, immediate(Hex);
        0x14 => SBarrierWait       "s_barrier_wait"        None [] GFX1200, immediate(Number);
        0x15 => SBarrierLeave      "s_barrier_leave"       None [] GFX1200;
        0x40 => SWaitLoadcnt       "s_wait_loadcnt"        None [] GFX1200, immediate(Hex);
        0x41 => SWaitStorecnt      "s_wait_storecnt"       None [] GFX1200, immediate(Hex);
        0x42 => SWaitSamplecnt     "s_wait_samplecnt"      None [] GFX1200, immediate(Hex);
        0x43 => SWaitBvhcnt        "s_wait_bvhcnt"         None [] GFX1200, immediate(Hex);
        0x44 => SWaitExpcnt        "s_wait_expcnt"         None [] GFX1200, immediate(Hex);
        0x46 => SWaitDscnt         "s_wait_dscnt"          None [] GFX1200, immediate(Hex);
        0x47 => SWaitKmcnt         "s_wait_kmcnt"          None [] GFX1200, immediate(Hex);
        0x48 => SWaitLoadcntDscnt  "s_wait_loadcnt_dscnt"  None [] GFX1200, immediate(Hex);
        0x49 => SWaitStorecntDscnt "s_wait_storecnt_dscnt" None [] GFX1200, immediate(Hex);
    }
    Smem {
        0x05 => SLoadB96            "s_load_b96"             B96  [] GFX1200, load(12, PLAIN);
        0x08 => SLoadI8             "s_load_i8"              B32  [] GFX1200, load(1, SIGNED);
        0x09 => SLoadU8             "s_load_u8"              B32  [] GFX1200, load(1, PLAIN);
        0x0a => SLoadI16            "s_load_i16"             B32  [] GFX1200, load(2, SIGNED);
        0x0b => SLoadU16            "s_load_u16"             B32  [] GFX1200, load(2, PLAIN);
        0x15 => SBufferLoadB96      "s_buffer_load_b96"      B96  [] GFX1200, load(12, PLAIN), base(Resource);
        0x18 => SBufferLoadI8       "s_buffer_load_i8"       B32  [] GFX1200, load(1, SIGNED), base(Resource);
        0x19 => SBufferLoadU8       "s_buffer_load_u8"       B32  [] GFX1200, load(1, PLAIN), base(Resource);
        0x1a => SBufferLoadI16      "s_buffer_load_i16"      B32  [] GFX1200, load(2, SIGNED), base(Resource);
        0x1b => SBufferLoadU16      "s_buffer_load_u16"      B32  [] GFX1200, load(2, PLAIN), base(Resource);
        0x24 => SPrefetchInst       "s_prefetch_inst"        None [] GFX1200;
        0x25 => SPrefetchInstPcRel  "s_prefetch_inst_pc_rel" None [] GFX1200, no_address;
        0x26 => SPrefetchData       "s_prefetch_data"        None [] GFX1200;
        0x27 => SBufferPrefetchData "s_buffer_prefetch_data" None [] GFX1200, base(Resource);
        0x28 => SPrefetchDataPcRel  "s_prefetch_data_pc_rel" None [] GFX1200, no_address;
    }
    Vop1 {
        0x1c => VMovB16        "v_mov_b16"        B16 [B16] GFX1200;
        0x66 => VSwapB16       "v_swap_b16"       B16 [B16] GFX1200;
        0x67 => VPermlane64B32 "v_permlane64_b32" B32 [B32] GFX1200;
        0x69 => VNotB16        "v_not_b16"        B16 [B16] GFX1200;
        0x6a => VCvtI32I16     "v_cvt_i32_i16"    I32 [I16] GFX1200;
        0x6b => VCvtU32U16     "v_cvt_u32_u16"    U32 [U16] GFX1200;
        0x6c => VCvtF32Fp8     "v_cvt_f32_fp8"    F32 [B32] GFX1200;
        0x6d => VCvtF32Bf8     "v_cvt_f32_bf8"    F32 [B32] GFX1200;
        0x6e => VCvtPkF32Fp8   "v_cvt_pk_f32_fp8" B64 [B16] GFX1200;
        0x6f => VCvtPkF32Bf8   "v_cvt_pk_f32_bf8" B64 [B16] GFX1200;
    }
    Vop3 {
        0x22d => VMinimum3F32       "v_minimum3_f32"        F32   [F32, F32, F32]        GFX1200;
        0x22e => VMaximum3F32       "v_maximum3_f32"        F32   [F32, F32, F32]        GFX1200;
        0x22f => VMinimum3F16       "v_minimum3_f16"        F16   [F16, F16, F16]        GFX1200;
        0x230 => VMaximum3F16       "v_maximum3_f16"        F16   [F16, F16, F16]        GFX1200;
        0x25d => VCndmaskB16        "v_cndmask_b16"         B16   [B16, B16, Mask]       GFX1200;
        0x262 => VMaxminU32         "v_maxmin_u32"          U32   [U32, U32, U32]        GFX1200;
        0x263 => VMinmaxU32         "v_minmax_u32"          U32   [U32, U32, U32]        GFX1200;
        0x264 => VMaxminI32         "v_maxmin_i32"          I32   [I32, I32, I32]        GFX1200;
        0x265 => VMinmaxI32         "v_minmax_i32"          I32   [I32, I32, I32]        GFX1200;
        0x266 => VDot2F16F16        "v_dot2_f16_f16"        F16   [F16x2, F16x2, F16]    GFX1200;
        0x267 => VDot2Bf16Bf16      "v_dot2_bf16_bf16"      Bf16  [Bf16x2, Bf16x2, Bf16] GFX1200;
        0x268 => VMinmaxNumF32      "v_minmax_num_f32"      F32   [F32, F32, F32]        GFX1200;
        0x269 => VMaxminNumF32      "v_maxmin_num_f32"      F32   [F32, F32, F32]        GFX1200;
        0x26a => VMinmaxNumF16      "v_minmax_num_f16"      F16   [F16, F16, F16]        GFX1200;
        0x26b => VMaxminNumF16      "v_maxmin_num_f16"      F16   [F16, F16, F16]        GFX1200;
        0x26c => VMinimummaximumF32 "v_minimummaximum_f32"  F32   [F32, F32, F32]        GFX1200;
        0x26d => VMaximumminimumF32 "v_maximumminimum_f32"  F32   [F32, F32, F32]        GFX1200;
        0x26e => VMinimummaximumF16 "v_minimummaximum_f16"  F16   [F16, F16, F16]        GFX1200;
        0x26f => VMaximumminimumF16 "v_maximumminimum_f16"  F16   [F16, F16, F16]        GFX1200;
        0x306 => VCvtPkI16F32       "v_cvt_pk_i16_f32"      I16x2 [F32, F32]             GFX1200;
        0x307 => VCvtPkU16F32       "v_cvt_pk_u16_f32"      U16x2 [F32, F32]             GFX1200;
        0x30f => VPermlane16VarB32  "v_permlane16_var_b32"  B32   [B32, B32]             GFX1200;
        0x310 => VPermlanex16VarB32 "v_permlanex16_var_b32" B32   [B32, B32]             GFX1200;
        0x341 => VMinimumF64        "v_minimum_f64"         F64   [F64, F64]             GFX1200;
        0x342 => VMaximumF64        "v_maximum_f64"         F64   [F64, F64]             GFX1200;
        0x362 => VAndB16            "v_and_b16"             B16   [B16, B16]             GFX1200;
        0x363 => VOrB16             "v_or_b16"              B16   [B16, B16]             GFX1200;
        0x364 => VXorB16            "v_xor_b16"             B16   [B16, B16]             GFX1200;
        0x365 => VMinimumF32        "v_minimum_f32"         F32   [F32, F32]             GFX1200;
        0x366 => VMaximumF32        "v_maximum_f32"         F32   [F32, F32]             GFX1200;
        0x367 => VMinimumF16        "v_minimum_f16"         F16   [F16, F16]             GFX1200;
        0x368 => VMaximumF16        "v_maximum_f16"         F16   [F16, F16]             GFX1200;
        0x369 => VCvtPkFp8F32       "v_cvt_pk_fp8_f32"      B16   [F32, F32]             GFX1200;
        0x36a => VCvtPkBf8F32       "v_cvt_pk_bf8_f32"      B16   [F32, F32]             GFX1200;
        0x36b => VCvtSrFp8F32       "v_cvt_sr_fp8_f32"      B32   [F32, U32]             GFX1200;
        0x36c => VCvtSrBf8F32       "v_cvt_sr_bf8_f32"      B32   [F32, U32]             GFX1200;
    }
    Vop3p {
        0x16 => VDot4I32Iu8              "v_dot4_i32_iu8"                I32     [B32, B32, I32]             GFX1200;
        0x18 => VDot8I32Iu4              "v_dot8_i32_iu4"                I32     [B32, B32, I32]             GFX1200;
        0x1a => VDot2F32Bf16             "v_dot2_f32_bf16"               F32     [Bf16x2, Bf16x2, F32]       GFX1200;
        0x1d => VPkMinimumF16            "v_pk_minimum_f16"              F16x2   [F16x2, F16x2]              GFX1200;
        0x1e => VPkMaximumF16            "v_pk_maximum_f16"              F16x2   [F16x2, F16x2]              GFX1200;
        0x24 => VDot4F32Fp8Bf8           "v_dot4_f32_fp8_bf8"            F32     [B32, B32, F32]             GFX1200;
        0x25 => VDot4F32Bf8Fp8           "v_dot4_f32_bf8_fp8"            F32     [B32, B32, F32]             GFX1200;
        0x26 => VDot4F32Fp8Fp8           "v_dot4_f32_fp8_fp8"            F32     [B32, B32, F32]             GFX1200;
        0x27 => VDot4F32Bf8Bf8           "v_dot4_f32_bf8_bf8"            F32     [B32, B32, F32]             GFX1200;
        0x40 => VWmmaF3216x16x16F16      "v_wmma_f32_16x16x16_f16"       Tile256 [Tile128, Tile128, Tile256] GFX1200;
        0x41 => VWmmaF3216x16x16Bf16     "v_wmma_f32_16x16x16_bf16"      Tile256 [Tile128, Tile128, Tile256] GFX1200;
        0x42 => VWmmaF1616x16x16F16      "v_wmma_f16_16x16x16_f16"       Tile128 [Tile128, Tile128, Tile128] GFX1200;
        0x43 => VWmmaBf1616x16x16Bf16    "v_wmma_bf16_16x16x16_bf16"     Tile128 [Tile128, Tile128, Tile128] GFX1200;
        0x44 => VWmmaI3216x16x16Iu8      "v_wmma_i32_16x16x16_iu8"       Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x45 => VWmmaI3216x16x16Iu4      "v_wmma_i32_16x16x16_iu4"       Tile256 [B32, B32, Tile256]         GFX1200;
        0x46 => VWmmaF3216x16x16Fp8Fp8   "v_wmma_f32_16x16x16_fp8_fp8"   Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x47 => VWmmaF3216x16x16Fp8Bf8   "v_wmma_f32_16x16x16_fp8_bf8"   Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x48 => VWmmaF3216x16x16Bf8Fp8   "v_wmma_f32_16x16x16_bf8_fp8"   Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x49 => VWmmaF3216x16x16Bf8Bf8   "v_wmma_f32_16x16x16_bf8_bf8"   Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x4a => VWmmaI3216x16x32Iu4      "v_wmma_i32_16x16x32_iu4"       Tile256 [Tile64, Tile64, Tile256]   GFX1200;
        0x50 => VSwmmacF3216x16x32F16    "v_swmmac_f32_16x16x32_f16"     Tile256 [Tile128, Tile256, B32]     GFX1200;
        0x51 => VSwmmacF3216x16x32Bf16   "v_swmmac_f32_16x16x32_bf16"    Tile256 [Tile128, Tile256, B32]     GFX1200;
        0x52 => VSwmmacF1616x16x32F16    "v_swmmac_f16_16x16x32_f16"     Tile128 [Tile128, Tile256, B32]     GFX1200;
        0x53 => VSwmmacBf1616x16x32Bf16  "v_swmmac_bf16_16x16x32_bf16"   Tile128 [Tile128, Tile256, B32]     GFX1200;
        0x54 => VSwmmacI3216x16x32Iu8    "v_swmmac_i32_16x16x32_iu8"     Tile256 [Tile64, Tile128, B32]      GFX1200;
        0x55 => VSwmmacI3216x16x32Iu4    "v_swmmac_i32_16x16x32_iu4"     Tile256 [B32, Tile64, B32]          GFX1200;
        0x56 => VSwmmacI3216x16x64Iu4    "v_swmmac_i32_16x16x64_iu4"     Tile256 [Tile64, Tile128, B32]      GFX1200;
        0x57 => VSwmmacF3216x16x32Fp8Fp8 "v_swmmac_f32_16x16x32_fp8_fp8" Tile256 [Tile64, Tile128, B32]      GFX1200;
        0x58 => VSwmmacF3216x16x32Fp8Bf8 "v_swmmac_f32_16x16x32_fp8_bf8" Tile256 [Tile64, Tile128, B32]      GFX1200;
        0x59 => VSwmmacF3216x16x32Bf8Fp8 "v_swmmac_f32_16x16x32_bf8_fp8" Tile256 [Tile64, Tile128, B32]      GFX1200;
        0x5a => VSwmmacF3216x16x32Bf8Bf8 "v_swmmac_f32_16x16x32_bf8_bf8" Tile256 [Tile64, Tile128, B32]      GFX1200;
    }
    Vinterp {
        0x00 => VInterpP10F32       "v_interp_p10_f32"         F32 [F32, F32, F32] GFX1200, interpolates;
        0x02 => VInterpP10F16F32    "v_interp_p10_f16_f32"     F32 [F16, F32, F16] GFX1200, interpolates;
        0x03 => VInterpP2F16F32     "v_interp_p2_f16_f32"      F16 [F16, F32, F32] GFX1200, interpolates;
        0x04 => VInterpP10RtzF16F32 "v_interp_p10_rtz_f16_f32" F32 [F16, F32, F16] GFX1200, interpolates;
        0x05 => VInterpP2RtzF16F32  "v_interp_p2_rtz_f16_f32"  F16 [F16, F32, F32] GFX1200, interpolates;
    }
    Vdsdir {
        0x00 => DsParamLoad  "ds_param_load"  B32 [] GFX1200, interpolates;
        0x01 => DsDirectLoad "ds_direct_load" B32 [] GFX1200, interpolates;
    }
    Ds {
        0x98 => DsCondSubU32              "ds_cond_sub_u32"                 None [B32]       GFX1200, atomic(ConditionalSub, 4, PLAIN);
        0x99 => DsSubClampU32             "ds_sub_clamp_u32"                None [B32]       GFX1200, atomic(ClampedSub, 4, PLAIN);
        0x9a => DsPkAddF16                "ds_pk_add_f16"                   None [B32]       GFX1200, atomic(PackedAddF16, 4, PLAIN);
        0x9b => DsPkAddBf16               "ds_pk_add_bf16"                  None [B32]       GFX1200, atomic(PackedAddBf16, 4, PLAIN);
        0xa8 => DsCondSubRtnU32           "ds_cond_sub_rtn_u32"             B32  [B32]       GFX1200, atomic(ConditionalSub, 4, PLAIN);
        0xa9 => DsSubClampRtnU32          "ds_sub_clamp_rtn_u32"            B32  [B32]       GFX1200, atomic(ClampedSub, 4, PLAIN);
        0xaa => DsPkAddRtnF16             "ds_pk_add_rtn_f16"               B32  [B32]       GFX1200, atomic(PackedAddF16, 4, PLAIN);
        0xab => DsPkAddRtnBf16            "ds_pk_add_rtn_bf16"              B32  [B32]       GFX1200, atomic(PackedAddBf16, 4, PLAIN);
        0xcd => DsBpermuteFiB32           "ds_bpermute_fi_b32"              B32  [B32]       GFX1200;
        0xe0 => DsBvhStackPush4Pop1RtnB32 "ds_bvh_stack_push4_pop1_rtn_b32" B32  [B32, B128] GFX1200;
        0xe1 => DsBvhStackPush8Pop1RtnB32 "ds_bvh_stack_push8_pop1_rtn_b32" B32  [B32, B256] GFX1200;
        0xe2 => DsBvhStackPush8Pop2RtnB64 "ds_bvh_stack_push8_pop2_rtn_b64" B64  [B32, B256] GFX1200;
    }
    Vbuffer {
        0x50 => BufferAtomicCondSubU32 "buffer_atomic_cond_sub_u32" B32 [B32] GFX1200, atomic(ConditionalSub, 4, PLAIN);
        0x56 => BufferAtomicAddF32     "buffer_atomic_add_f32"      B32 [B32] GFX1200, atomic(FAdd, 4, PLAIN);
        0x59 => BufferAtomicPkAddF16   "buffer_atomic_pk_add_f16"   B32 [B32] GFX1200, atomic(PackedAddF16, 4, PLAIN);
        0x5a => BufferAtomicPkAddBf16  "buffer_atomic_pk_add_bf16"  B32 [B32] GFX1200, atomic(PackedAddBf16, 4, PLAIN);
    }
    Vimage {
        0x80 => ImageBvhDualIntersectRay "image_bvh_dual_intersect_ray" None [] GFX1200, image(IntersectRay(2), BY2);
        0x81 => ImageBvh8IntersectRay    "image_bvh8_intersect_ray"     None [] GFX1200, image(IntersectRay(2), BY2);
        0x83 => ImageAtomicAddFlt        "image_atomic_add_flt"         None [] GFX1200, image(ImageAction::Atomic(FAdd), PLAIN);
        0x86 => ImageAtomicPkAddF16      "image_atomic_pk_add_f16"      None [] GFX1200, image(ImageAction::Atomic(PackedAddF16), PLAIN);
        0x87 => ImageAtomicPkAddBf16     "image_atomic_pk_add_bf16"     None [] GFX1200, image(ImageAction::Atomic(PackedAddBf16), PLAIN);
    }
    Flat {
        0x37 => FlatAtomicSubClampU32 "flat_atomic_sub_clamp_u32" B32 [B32] GFX1200, atomic(ClampedSub, 4, PLAIN);
        0x50 => FlatAtomicCondSubU32  "flat_atomic_cond_sub_u32"  B32 [B32] GFX1200, atomic(ConditionalSub, 4, PLAIN);
        0x56 => FlatAtomicAddF32      "flat_atomic_add_f32"       B32 [B32] GFX1200, atomic(FAdd, 4, PLAIN);
        0x59 => FlatAtomicPkAddF16    "flat_atomic_pk_add_f16"    B32 [B32] GFX1200, atomic(PackedAddF16, 4, PLAIN);
        0x5a => FlatAtomicPkAddBf16   "flat_atomic_pk_add_bf16"   B32 [B32] GFX1200, atomic(PackedAddBf16, 4, PLAIN);
    }
    Scratch {
        0x53 => ScratchLoadBlock  "scratch_load_block"  B1024 []      GFX1200, load(128, PLAIN);
        0x54 => ScratchStoreBlock "scratch_store_block" None  [B1024] GFX1200, store(128, PLAIN);
    }
    Global {
        0x2b => GlobalInv                 "global_inv"                    None    []      GFX1200, no_address;
        0x2c => GlobalWb                  "global_wb"                     None    []      GFX1200, no_address;
        0x4f => GlobalWbinv               "global_wbinv"                  None    []      GFX1200, no_address;
        0x50 => GlobalAtomicCondSubU32    "global_atomic_cond_sub_u32"    B32     [B32]   GFX1200, atomic(ConditionalSub, 4, PLAIN);
        0x53 => GlobalLoadBlock           "global_load_block"             B1024   []      GFX1200, load(128, PLAIN);
        0x54 => GlobalStoreBlock          "global_store_block"            None    [B1024] GFX1200, store(128, PLAIN);
        0x56 => GlobalAtomicAddF32        "global_atomic_add_f32"         B32     [B32]   GFX1200, atomic(FAdd, 4, PLAIN);
        0x57 => GlobalLoadTrB128          "global_load_tr_b128"           Tile128 []      GFX1200, load(16, PLAIN);
        0x58 => GlobalLoadTrB64           "global_load_tr_b64"            Tile64  []      GFX1200, load(8, PLAIN);
        0x59 => GlobalAtomicPkAddF16      "global_atomic_pk_add_f16"      B32     [B32]   GFX1200, atomic(PackedAddF16, 4, PLAIN);
        0x5a => GlobalAtomicPkAddBf16     "global_atomic_pk_add_bf16"     B32     [B32]   GFX1200, atomic(PackedAddBf16, 4, PLAIN);
        0x73 => GlobalAtomicOrderedAddB64 "global_atomic_ordered_add_b64" B64     [B64]   GFX1200, atomic(OrderedAdd, 8, PLAIN);
    }
}
