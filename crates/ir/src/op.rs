//! Every operation, with the properties that passes may rely on.
//!
//! *Guest* operations say what the hardware does and are gone after lowering. *Host* operations are made by
//! lowering. The rest are both.

/// The result depends on the arguments alone (and on the lane, if `VARIES`), so equal instructions are merged.
pub const PURE: u16 = 1;
pub const COMMUTES: u16 = 1 << 1;
/// Has an immediate.
pub const IMM: u16 = 1 << 2;
/// The result is a `Bool`.
pub const TEST: u16 = 1 << 3;
/// The result is a float. This only chooses its SPIR-V type.
pub const FLOAT: u16 = 1 << 4;
/// Changes something outside the function, so it is kept even if its result is unused.
pub const EFFECT: u16 = 1 << 5;
/// Argument 0 says whether this lane takes part. Where it does not, the result is undefined.
pub const PREDICATED: u16 = 1 << 6;
/// Lanes may get different results from equal arguments.
pub const VARIES: u16 = 1 << 7;
/// All lanes get the same result from any arguments.
pub const UNIFORM: u16 = 1 << 8;
/// Needs the other lanes of the quad to be at the same instruction.
pub const QUAD: u16 = 1 << 9;
/// Needs the other lanes of the wave to be at the same instruction.
pub const WAVE: u16 = 1 << 10;

macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident $text:literal $flags:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Op { $($(#[$doc])* $name,)* }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$name,)*];

            pub fn name(self) -> &'static str {
                [$($text,)*][self as usize]
            }

            /// Whether the operation has any of `flags`.
            #[inline]
            pub fn is(self, flags: u16) -> bool {
                const FLAGS: &[u16] = &[$($flags,)*];
                FLAGS[self as usize] & flags != 0
            }
        }
    };
}

ops! {
    // Values and their parts.
    Const       "const"       PURE;
    /// Any bits. The backend writes zero.
    Undef       "undef"       PURE;
    /// One argument for each predecessor, in the same order.
    Phi         "phi"         0;
    /// `(condition, if true, if false)`
    Select      "select"      PURE;
    /// `(low, high)` to `B64`.
    Pack        "pack"        PURE;
    Low         "low"         PURE;
    High        "high"        PURE;
    /// Two to four `B32` to a vector.
    Vector      "vector"      PURE;
    /// The vector's component that the immediate names.
    Extract     "extract"     PURE | IMM;

    // Logic on `Bool`, `B32` and `B64`.
    And         "and"         PURE | COMMUTES;
    Or          "or"          PURE | COMMUTES;
    Xor         "xor"         PURE | COMMUTES;
    Not         "not"         PURE;

    // Integers on `B32` and `B64`. All wrap.
    Add         "add"         PURE | COMMUTES;
    Sub         "sub"         PURE;
    Mul         "mul"         PURE | COMMUTES;
    /// `(value, count)`. The count is `B32`, and is taken modulo the width. So for `Shr` and `Sar`.
    Shl         "shl"         PURE;
    Shr         "shr"         PURE;
    Sar         "sar"         PURE;
    Eq          "eq"          PURE | TEST | COMMUTES;
    Ne          "ne"          PURE | TEST | COMMUTES;
    ULt         "ult"         PURE | TEST;
    ULe         "ule"         PURE | TEST;
    SLt         "slt"         PURE | TEST;
    SLe         "sle"         PURE | TEST;

    // Integers on `B32` only.
    UMulHigh    "umul_high"   PURE | COMMUTES;
    SMulHigh    "smul_high"   PURE | COMMUTES;
    /// The divisor must not be zero in any lane. So for `URem`.
    UDiv        "udiv"        PURE;
    URem        "urem"        PURE;
    UMin        "umin"        PURE | COMMUTES;
    UMax        "umax"        PURE | COMMUTES;
    SMin        "smin"        PURE | COMMUTES;
    SMax        "smax"        PURE | COMMUTES;
    SAbs        "sabs"        PURE;
    /// `(value, offset, count)`, where offset + count must not pass 32 in any lane. So for `SField`.
    UField      "ufield"      PURE;
    SField      "sfield"      PURE;
    BitCount    "bit_count"   PURE;
    BitReverse  "bit_reverse" PURE;
    /// The number of the lowest set bit, or all ones.
    FindLsb     "find_lsb"    PURE;
    /// The number of the highest set bit, or all ones.
    FindUMsb    "find_umsb"   PURE;
    /// The number of the highest bit unlike the sign, or all ones.
    FindSMsb    "find_smsb"   PURE;

    // Floats, as wide as their type: see the `float` module. Only these rows take `B16`.
    /// The half of a `B32` that the immediate names, as `B16`.
    Half        "half"        PURE | IMM;
    /// `(low, high)` to `B32`.
    Halves      "halves"      PURE;
    FNeg        "fneg"        PURE | FLOAT;
    FAbs        "fabs"        PURE | FLOAT;
    FAdd        "fadd"        PURE | FLOAT | COMMUTES;
    FSub        "fsub"        PURE | FLOAT;
    FMul        "fmul"        PURE | FLOAT | COMMUTES;
    /// `x * y + z`, rounded once.
    Fma         "fma"         PURE | FLOAT;
    /// As precise as the host makes it.
    FDiv        "fdiv"        PURE | FLOAT;
    /// A NaN gives way to the other operand, and -0 is below +0. So for `FMax`.
    FMin        "fmin"        PURE | FLOAT | COMMUTES;
    FMax        "fmax"        PURE | FLOAT | COMMUTES;
    /// `fmin(fmax(x, low), high)`, with constant bounds in order.
    FClamp      "fclamp"      PURE | FLOAT;
    FFloor      "ffloor"      PURE | FLOAT;
    FCeil       "fceil"       PURE | FLOAT;
    FTrunc      "ftrunc"      PURE | FLOAT;
    /// Ties go to even.
    FRound      "fround"      PURE | FLOAT;
    /// `x - floor(x)`, which may round up to 1.
    FFract      "ffract"      PURE | FLOAT;
    /// Guest.
    FRcp        "frcp"        PURE | FLOAT;
    FRsq        "frsq"        PURE | FLOAT;
    FSqrt       "fsqrt"       PURE | FLOAT;
    /// f32 only, as are the next five.
    FExp2       "fexp2"       PURE | FLOAT;
    FLog2       "flog2"       PURE | FLOAT;
    /// Guest: of turns. So for `FCos`.
    FSin        "fsin"        PURE | FLOAT;
    FCos        "fcos"        PURE | FLOAT;
    /// Host: of radians from -pi to pi. So for `FCosRadians`.
    FSinRadians "fsin_radians" PURE | FLOAT;
    FCosRadians "fcos_radians" PURE | FLOAT;
    /// Between f32 and another width.
    FConvert    "fconvert"    PURE | FLOAT;
    /// Guest: an f32, rounded toward zero to a value that f16 holds.
    FTruncToHalf "ftrunc_to_half" PURE | FLOAT;
    /// Host: `(low, high)`, two f32 whose values f16 holds, as the halves of a `B32`.
    FPackHalves "fpack_halves" PURE;
    /// Host: the f16 in the half of a `B32` that the immediate names, as f32.
    FUnpackHalf "funpack_half" PURE | FLOAT | IMM;
    /// A `B32` to f32 or f64. So for `FFromS`.
    FFromU      "ffrom_u"     PURE | FLOAT;
    FFromS      "ffrom_s"     PURE | FLOAT;
    /// Guest: `(x, y, z)`, as `v_cubeid_f32`. So for the next three.
    CubeId      "cube_id"     PURE | FLOAT;
    CubeSc      "cube_sc"     PURE | FLOAT;
    CubeTc      "cube_tc"     PURE | FLOAT;
    CubeMa      "cube_ma"     PURE | FLOAT;
    /// False if either is NaN. So for the next three.
    FEq         "feq"         PURE | TEST | COMMUTES;
    FNe         "fne"         PURE | TEST | COMMUTES;
    FLt         "flt"         PURE | TEST;
    FLe         "fle"         PURE | TEST;
    /// Guest: f32 or f64 to `B32`. Truncates and saturates, and NaN gives 0. So for `FToS`.
    FToU        "fto_u"       PURE;
    FToS        "fto_s"       PURE;
    /// Host: the same, for a number that fits in every lane. So for `FToSInRange`.
    FToUInRange "fto_u_in_range" PURE;
    FToSInRange "fto_s_in_range" PURE;

    // The guest's wave. A mask is as wide as the wave.
    /// Whether the hardware launched this lane.
    Present     "present"     PURE | VARIES;
    /// Whether this pixel runs only to fill its quad.
    Helper      "helper"      PURE | VARIES;
    LaneId      "lane_id"     PURE | VARIES;
    /// This lane's bit of a mask.
    LaneBit     "lane_bit"    PURE | VARIES;
    /// How many bits of the `B32` argument, taken as the mask's half that the immediate names, lie below this lane.
    CountBelow  "count_below" PURE | VARIES | IMM;
    /// Each lane's `Bool` as a mask.
    Ballot      "ballot"      PURE | UNIFORM | WAVE;
    Any         "any"         PURE | UNIFORM | WAVE;
    /// `(value, on)`: the value of the first lane that is on, or of lane 0.
    ReadFirst   "read_first"  PURE | UNIFORM | WAVE;
    /// `(value, lane)`, with a uniform lane below the wave size.
    ReadLane    "read_lane"   PURE | UNIFORM | WAVE;
    /// `(old, scalar, lane)`: the scalar in that lane, and the old value in the others.
    WriteLane   "write_lane"  PURE | VARIES;
    /// `(value, lane)`, with any lane below the wave size.
    Shuffle     "shuffle"     PURE | WAVE;
    QuadAny     "quad_any"    PURE | QUAD;
    /// Lane n of each quad gets the value of the lane in bits 2n + 1 and 2n of the immediate.
    QuadPerm    "quad_perm"   PURE | QUAD | IMM;
    /// Waits for the workgroup's waves that have not ended, and orders their memory accesses.
    Barrier     "barrier"     EFFECT | WAVE;
    /// Orders the memory accesses of this wave's lanes. The immediate holds [`ordered`] bits.
    WaveSync    "wave_sync"   EFFECT | WAVE | IMM;

    // The guest's initial state.
    /// The user-data dword that the immediate names.
    UserData    "user_data"   PURE | IMM;
    /// Where the code lies in guest memory: the immediate is twice the blob's number, plus 1 for the high dword.
    CodeAddress "code_address" PURE | IMM;
    /// The workgroup's number along the axis that the immediate names.
    GroupId     "group_id"    PURE | IMM;
    /// How many workgroups lie along the axis that the immediate names.
    GroupCount  "group_count" PURE | IMM;
    /// This lane's position in its workgroup along the axis that the immediate names.
    LocalId     "local_id"    PURE | VARIES | IMM;
    /// This lane's number in its workgroup.
    LocalIndex  "local_index" PURE | VARIES;
    /// This wave's number in its workgroup.
    WaveIndex   "wave_index"  PURE;
    /// A counter that never runs backwards; the immediate is 1 for the one that all waves share.
    Clock       "clock"       IMM;

    // The guest's memory. The immediate of an access is a `memory::Access`; `memory::arg` names its arguments.
    /// Gives zeros where it is out of range.
    Load        "load"        PREDICATED | VARIES | IMM;
    /// One to four dwords, the same for the whole wave. Its predicate is true.
    ScalarLoad  "scalar_load" PREDICATED | IMM;
    Store       "store"       PREDICATED | EFFECT | IMM;
    Atomic      "atomic"      PREDICATED | EFFECT | VARIES | IMM;
    /// The immediate is a `memory::Fence`. So for `MemoryBarrier`.
    Fence       "fence"       PREDICATED | EFFECT | IMM;
    /// Where this wave's scratch memory starts. It is always zero, and marks the V# that it is added to.
    ScratchOffset "scratch_offset" PURE;
    /// The low or the high dword of the address that a merged stage finds in s[0:1].
    UserDataAddress "user_data_address" PURE | IMM;
    /// The dword of the parameter block that the immediate names. The plan makes these.
    Parameter   "parameter"   PURE | IMM;

    // The guest's images. [`crate::image`] describes the arguments and the immediate.
    /// Stands for the T# of `Resolved::images` that the immediate names. So for `SamplerSlot`.
    ImageSlot   "image_slot"   PURE | IMM;
    SamplerSlot "sampler_slot" PURE | IMM;
    /// A load, or a sample or gather that has its level of detail or its gradients.
    ImageRead   "image_read"   PREDICATED | IMM;
    /// A sample, gather or query that takes its level of detail from the quad. Its predicate is true.
    ImageQuad   "image_quad"   QUAD | VARIES | IMM;
    /// A store or an atomic.
    ImageWrite  "image_write"  PREDICATED | EFFECT | VARIES | IMM;

    // The guest's graphics stages.
    /// The immediate is twice the index of a `Barycentric` pair, plus 1 for J.
    Barycentric "barycentric"  PURE | VARIES | FLOAT | IMM;
    /// `(on, I, J)`: P0 + I * P10 + J * P20 of the `graphics::Channel` in the immediate, as f32, in the lanes that are on.
    Interpolate "interpolate"  PURE | VARIES | FLOAT | IMM;
    /// The dword that one vertex has in the `graphics::Channel` of the immediate.
    VertexValue "vertex_value" PURE | VARIES | IMM;

    /// `(on, value, indices...)`: stores to the `Global::Port` or the launch's `Global::Array` that the immediate names.
    Output      "output"       PREDICATED | EFFECT | IMM;
    /// `(vertices, primitives)`: makes room for a mesh shader's outputs. Only in the entry block, and the same in the
    /// whole workgroup. So for `ReturnIf`.
    SetOutputs  "set_outputs"  EFFECT;
    /// Ends the workgroup if the argument holds.
    ReturnIf    "return_if"    EFFECT;

    // The host's invocations.
    /// A `Global::BuiltIn`, which the immediate names.
    BuiltIn     "built_in"    PURE | VARIES | IMM;
    /// To `Vec4`.
    SubgroupBallot    "subgroup_ballot"     QUAD;
    SubgroupAny       "subgroup_any"        QUAD;
    /// The value of the first invocation that runs this instruction.
    SubgroupFirst     "subgroup_first"      QUAD;
    /// `(value, invocation)`, where all that run this instruction name the same invocation.
    SubgroupBroadcast "subgroup_broadcast"  QUAD;
    SubgroupShuffle   "subgroup_shuffle"    QUAD;
    /// `(value, bits)`: the value of the invocation whose number differs from this one's in those bits.
    SubgroupXor       "subgroup_xor"        QUAD;
    /// Combines the values of a whole subgroup. The immediate is [`Extent::of`] an integer operation.
    SubgroupScan      "subgroup_scan"       QUAD | VARIES | IMM;
    /// How many bits of a `Vec4` ballot lie below this invocation.
    SubgroupBelow     "subgroup_below"      PURE | VARIES;
    /// The immediate holds [`ordered`] bits. So for `SubgroupBarrier`.
    GroupBarrier      "group_barrier"       EFFECT | IMM;
    SubgroupBarrier   "subgroup_barrier"    EFFECT | IMM;
    /// The `Global::Local` that the immediate names. So for `StoreLocal`.
    LoadLocal         "load_local"          VARIES | IMM;
    StoreLocal        "store_local"         EFFECT | IMM;

    // The host's memory. The immediate names a `Global::Array`.
    /// `(index)`
    ArrayLoad   "array_load"   IMM;
    /// As `ArrayLoad`, from an array that nothing writes.
    ArrayConstant "array_constant" PURE | IMM;
    /// `(index, value)`
    ArrayStore  "array_store"  EFFECT | IMM;
    /// `(index, operands...)`. The immediate also holds a `memory::Update`.
    ArrayAtomic "array_atomic" EFFECT | VARIES | IMM;
    /// How many elements a storage buffer has.
    ArrayLength "array_length" PURE | IMM;
    MemoryBarrier "memory_barrier" EFFECT | IMM;

    // The host's images, which match the guest's three.
    Texture      "texture"       IMM;
    TextureQuad  "texture_quad"  QUAD | VARIES | IMM;
    TextureWrite "texture_write" EFFECT | VARIES | IMM;

    // The host's graphics stages. The immediate of the first three names a `Global::Port`.
    /// `(indices...)`
    LoadPort    "load_port"    PURE | VARIES | IMM;
    /// Interpolates an input at the centroid, at the sample that a `B32` names, or at a `Vec2` from the centre.
    LoadPortAt  "load_port_at" PURE | VARIES | IMM;
    /// `(value, indices...)`
    StorePort   "store_port"   EFFECT | IMM;
    /// Ends the invocation without its outputs if the argument holds. Only in the block that returns.
    Discard     "discard"      EFFECT;
    EmitVertex  "emit_vertex"  EFFECT;
    EndPrimitive "end_primitive" EFFECT;
    /// The immediate holds `graphics::derivative` bits.
    Derivative  "derivative"   PURE | QUAD | FLOAT | IMM;
    /// The value of the quad's invocation that the immediate names.
    QuadBroadcast "quad_broadcast" QUAD | IMM;
    /// The value of the quad's invocation whose number differs from this one's in the bits of the immediate.
    QuadSwap    "quad_swap"    QUAD | IMM;
}

/// Which invocations a `SubgroupScan` combines: all, or those up to this one, with or without it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Inclusive,
    Exclusive,
}

impl Extent {
    pub const ALL: [Self; 3] = [Self::Whole, Self::Inclusive, Self::Exclusive];

    pub fn of(self, op: Op) -> u32 {
        (op as u32) << 2 | self as u32
    }

    /// The inverse of [`of`](Self::of).
    pub fn split(imm: u32) -> (Self, Op) {
        (Self::ALL[imm as usize & 3], Op::ALL[imm as usize >> 2])
    }
}

/// Which memory a barrier orders.
pub mod ordered {
    pub const SHARED: u32 = 1;
    pub const BUFFERS: u32 = 2;
    pub const IMAGES: u32 = 4;
    pub const ALL: u32 = SHARED | BUFFERS | IMAGES;
}
