//! The opcodes that only GFX7 has.

rows! { gfx7_rows:
    Sop2 {
        0x2b => SCbranchGFork "s_cbranch_g_fork" None [B64, B64] GFX700;
    }
    Sopk {
        0x11 => SCbranchIFork "s_cbranch_i_fork" None [B64] GFX700, immediate(Label);
    }
    Sop1 {
        0x32 => SCbranchJoin "s_cbranch_join" None [B32] GFX700;
    }
    Sopc {
        0x10 => SSetvskip "s_setvskip" None [B32, B32] GFX700;
    }
    Vop2 {
        0x15 => VLshrB32 "v_lshr_b32" B32 [B32, B32] GFX700;
        0x17 => VAshrI32 "v_ashr_i32" I32 [I32, U32] GFX700;
        0x19 => VLshlB32 "v_lshl_b32" B32 [B32, B32] GFX700;
    }
    Vop1 {
        0x26 => VLogClampF32  "v_log_clamp_f32"  F32 [F32] GFX700;
        0x28 => VRcpClampF32  "v_rcp_clamp_f32"  F32 [F32] GFX700;
        0x29 => VRcpLegacyF32 "v_rcp_legacy_f32" F32 [F32] GFX700;
        0x2c => VRsqClampF32  "v_rsq_clamp_f32"  F32 [F32] GFX700;
        0x2d => VRsqLegacyF32 "v_rsq_legacy_f32" F32 [F32] GFX700;
        0x30 => VRcpClampF64  "v_rcp_clamp_f64"  F64 [F64] GFX700;
        0x32 => VRsqClampF64  "v_rsq_clamp_f64"  F64 [F64] GFX700;
    }
    Vop3 {
        0x161 => VLshlB64 "v_lshl_b64" B64 [B64, U32] GFX700;
        0x162 => VLshrB64 "v_lshr_b64" B64 [B64, U32] GFX700;
        0x163 => VAshrI64 "v_ashr_i64" I64 [I64, U32] GFX700;
    }
    Mimg {
        0x13 => ImageAtomicRsub "image_atomic_rsub" None [] GFX700, image(ImageAction::Atomic(ReverseSub), PLAIN);
    }
}
