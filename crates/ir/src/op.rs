//! Every operation, declared once: its name, its text, its [`Phase`], its [`Signature`] and the flags that passes rely on.
//!
//! The verifier checks each instruction against its row. A `match` on float operations ends in [`not_float!`] and not
//! in a wildcard, so that rustc points to each place where a new one needs a decision.

use crate::signature::{Class, Phase, Signature};

/// The result depends on the arguments alone (and on the lane, if `VARIES`), so equal instructions are merged.
pub const PURE: u16 = 1;
pub const COMMUTES: u16 = 1 << 1;
/// Has an immediate.
pub const IMM: u16 = 1 << 2;
/// The result is a `Bool`. This comes from the signature, as the next two come from the row's group.
pub const TEST: u16 = 1 << 3;
const IN_INTEGER_GROUP: u16 = 1 << 14;
const IN_FLOAT_GROUP: u16 = 1 << 15;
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
    (leaf { $($leaf:tt)* } integer { $($integer:tt)* } float { $($float:tt)* } other { $($other:tt)* }) => {
        ops!(@rows [0] { $($leaf)* } [IN_INTEGER_GROUP] { $($integer)* } [IN_FLOAT_GROUP] { $($float)* } [0] { $($other)* });
        ops!(@not_float $($leaf)* $($integer)* $($other)*);
    };
    (@not_float $($(#[$doc:meta])* $name:ident $text:literal $phase:ident $args:tt -> $result:ident, $flags:expr;)*) => {
        /// The pattern of every operation outside the `float` group.
        #[macro_export]
        macro_rules! not_float { () => { $($crate::Op::$name)|* }; }
    };
    (@rows $([$group:expr] {$(
        $(#[$doc:meta])* $name:ident $text:literal $phase:ident
        ($($arg:ident),* $(,)? $(..$rest:ident)?) -> $result:ident, $flags:expr;
    )*})*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Op { $($($(#[$doc])* $name,)*)* }

        impl Op {
            pub const ALL: &[Op] = &[$($(Op::$name,)*)*];

            pub fn name(self) -> &'static str {
                [$($($text,)*)*][self as usize]
            }

            pub fn phase(self) -> Phase {
                [$($(Phase::$phase,)*)*][self as usize]
            }

            pub fn signature(self) -> Signature {
                const SIGNATURES: &[Signature] =
                    &[$($(Signature { args: &[$(Class::$arg),*], rest: &[$(Class::$rest)?], result: Class::$result },)*)*];
                SIGNATURES[self as usize]
            }

            /// Whether the operation has any of `flags`.
            #[inline]
            pub fn is(self, flags: u16) -> bool {
                const FLAGS: &[u16] =
                    &[$($($flags | $group | if matches!(Class::$result, Class::Bool) { TEST } else { 0 },)*)*];
                FLAGS[self as usize] & flags != 0
            }
        }
    };
}

impl Op {
    /// Whether this is in the `integer` group: parts, logic and integers, which every host has.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.is(IN_INTEGER_GROUP)
    }

    /// Whether this is in the `float` group.
    #[inline]
    pub fn is_float(self) -> bool {
        self.is(IN_FLOAT_GROUP)
    }
}

ops! {
  leaf {
    Const "const"                      Both  () -> Any,                        PURE;
    /// Any bits. The backend writes zero.
    Undef "undef"                      Both  () -> Any,                        PURE;
    /// One argument for each predecessor, in the same order.
    Phi "phi"                          Both  (..T) -> T,                       0;
  }
  integer {
    /// `(condition, if true, if false)`
    Select "select"                    Both  (Bool, T, T) -> T,                PURE;
    /// `(low, high)` to `B64`.
    Pack "pack"                        Both  (B32, B32) -> B64,                PURE;
    Low "low"                          Both  (B64) -> B32,                     PURE;
    High "high"                        Both  (B64) -> B32,                     PURE;
    /// Two to four `B32` to a vector.
    Vector "vector"                    Both  (..B32) -> Vector,                PURE;
    /// The vector's component that the immediate names.
    Extract "extract"                  Both  (Vector) -> B32,                  PURE | IMM;

    // Logic.
    And "and"                          Both  (Logic, Logic) -> Logic,          PURE | COMMUTES;
    Or "or"                            Both  (Logic, Logic) -> Logic,          PURE | COMMUTES;
    Xor "xor"                          Both  (Logic, Logic) -> Logic,          PURE | COMMUTES;
    Not "not"                          Both  (Logic) -> Logic,                 PURE;

    // Integers. All wrap.
    Add "add"                          Both  (Int, Int) -> Int,                PURE | COMMUTES;
    Sub "sub"                          Both  (Int, Int) -> Int,                PURE;
    Mul "mul"                          Both  (Int, Int) -> Int,                PURE | COMMUTES;
    /// `(value, count)`. The count is `B32`, and is taken modulo the width. So for `Shr` and `Sar`.
    Shl "shl"                          Both  (Int, B32) -> Int,                PURE;
    Shr "shr"                          Both  (Int, B32) -> Int,                PURE;
    Sar "sar"                          Both  (Int, B32) -> Int,                PURE;
    Eq "eq"                            Both  (Int, Int) -> Bool,               PURE | COMMUTES;
    Ne "ne"                            Both  (Int, Int) -> Bool,               PURE | COMMUTES;
    ULt "ult"                          Both  (Int, Int) -> Bool,               PURE;
    ULe "ule"                          Both  (Int, Int) -> Bool,               PURE;
    SLt "slt"                          Both  (Int, Int) -> Bool,               PURE;
    SLe "sle"                          Both  (Int, Int) -> Bool,               PURE;

    // Integers on `B32` only.
    UMulHigh "umul_high"               Both  (B32, B32) -> B32,                PURE | COMMUTES;
    SMulHigh "smul_high"               Both  (B32, B32) -> B32,                PURE | COMMUTES;
    /// The divisor must not be zero in any lane. So for `URem`.
    UDiv "udiv"                        Both  (B32, B32) -> B32,                PURE;
    URem "urem"                        Both  (B32, B32) -> B32,                PURE;
    UMin "umin"                        Both  (B32, B32) -> B32,                PURE | COMMUTES;
    UMax "umax"                        Both  (B32, B32) -> B32,                PURE | COMMUTES;
    SMin "smin"                        Both  (B32, B32) -> B32,                PURE | COMMUTES;
    SMax "smax"                        Both  (B32, B32) -> B32,                PURE | COMMUTES;
    SAbs "sabs"                        Both  (B32) -> B32,                     PURE;
    /// `(value, offset, count)`, where offset + count must not pass 32 in any lane. So for `SField`.
    UField "ufield"                    Both  (B32, B32, B32) -> B32,           PURE;
    SField "sfield"                    Both  (B32, B32, B32) -> B32,           PURE;
    BitCount "bit_count"               Both  (B32) -> B32,                     PURE;
    BitReverse "bit_reverse"           Both  (B32) -> B32,                     PURE;
    /// The number of the lowest set bit, or all ones.
    FindLsb "find_lsb"                 Both  (B32) -> B32,                     PURE;
    /// The number of the highest set bit, or all ones.
    FindUMsb "find_umsb"               Both  (B32) -> B32,                     PURE;
    /// The number of the highest bit unlike the sign, or all ones.
    FindSMsb "find_smsb"               Both  (B32) -> B32,                     PURE;
  }
  float {
    // Floats, as wide as their type: see the `float` module. Only these rows take `B16`.
    /// The half of a `B32` that the immediate names, as `B16`.
    Half "half"                        Both  (B32) -> B16,                     PURE | IMM;
    /// `(low, high)` to `B32`.
    Halves "halves"                    Both  (B16, B16) -> B32,                PURE;
    FNeg "fneg"                        Both  (Float) -> Float,                 PURE | FLOAT;
    FAbs "fabs"                        Both  (Float) -> Float,                 PURE | FLOAT;
    FAdd "fadd"                        Both  (Float, Float) -> Float,          PURE | FLOAT | COMMUTES;
    FSub "fsub"                        Both  (Float, Float) -> Float,          PURE | FLOAT;
    FMul "fmul"                        Both  (Float, Float) -> Float,          PURE | FLOAT | COMMUTES;
    /// `x * y + z`, rounded once.
    Fma "fma"                          Both  (Float, Float, Float) -> Float,   PURE | FLOAT;
    /// As precise as the host makes it.
    FDiv "fdiv"                        Both  (Float, Float) -> Float,          PURE | FLOAT;
    /// A NaN gives way to the other operand, and -0 is below +0. So for `FMax`.
    FMin "fmin"                        Both  (Float, Float) -> Float,          PURE | FLOAT | COMMUTES;
    FMax "fmax"                        Both  (Float, Float) -> Float,          PURE | FLOAT | COMMUTES;
    /// `fmin(fmax(x, low), high)`, with constant bounds in order.
    FClamp "fclamp"                    Both  (Float, Float, Float) -> Float,   PURE | FLOAT;
    FFloor "ffloor"                    Both  (Float) -> Float,                 PURE | FLOAT;
    FCeil "fceil"                      Both  (Float) -> Float,                 PURE | FLOAT;
    FTrunc "ftrunc"                    Both  (Float) -> Float,                 PURE | FLOAT;
    /// Ties go to even.
    FRound "fround"                    Both  (Float) -> Float,                 PURE | FLOAT;
    /// `x - floor(x)`, which may round up to 1.
    FFract "ffract"                    Both  (Float) -> Float,                 PURE | FLOAT;
    FRcp "frcp"                        Guest (Float) -> Float,                 PURE | FLOAT;
    FRsq "frsq"                        Both  (Float) -> Float,                 PURE | FLOAT;
    FSqrt "fsqrt"                      Both  (Float) -> Float,                 PURE | FLOAT;
    FExp2 "fexp2"                      Both  (B32) -> B32,                     PURE | FLOAT;
    FLog2 "flog2"                      Both  (B32) -> B32,                     PURE | FLOAT;
    /// Of turns. So for `FCos`.
    FSin "fsin"                        Guest (B32) -> B32,                     PURE | FLOAT;
    FCos "fcos"                        Guest (B32) -> B32,                     PURE | FLOAT;
    /// Of radians from -pi to pi. So for `FCosRadians`.
    FSinRadians "fsin_radians"         Host  (B32) -> B32,                     PURE | FLOAT;
    FCosRadians "fcos_radians"         Host  (B32) -> B32,                     PURE | FLOAT;
    /// Between f32 and another width.
    FConvert "fconvert"                Both  (Float) -> AnyFloat,              PURE | FLOAT;
    /// An f32, rounded toward zero to a value that f16 holds. For a colour, the immediate is 1 + its attachment.
    FTruncToHalf "ftrunc_to_half"      Guest (B32) -> B32,                     PURE | FLOAT | IMM;
    /// `(low, high)`, two f32 whose values f16 holds, as the halves of a `B32`.
    FPackHalves "fpack_halves"         Host  (B32, B32) -> B32,                PURE;
    /// The f16 in the half of a `B32` that the immediate names, as f32.
    FUnpackHalf "funpack_half"         Host  (B32) -> B32,                     PURE | FLOAT | IMM;
    /// A `B32` to f32 or f64. So for `FFromS`.
    FFromU "ffrom_u"                   Both  (B32) -> Float,                   PURE | FLOAT;
    FFromS "ffrom_s"                   Both  (B32) -> Float,                   PURE | FLOAT;
    /// `(x, y, z)`, as `v_cubeid_f32`. So for the next three.
    CubeId "cube_id"                   Guest (B32, B32, B32) -> B32,           PURE | FLOAT;
    CubeSc "cube_sc"                   Guest (B32, B32, B32) -> B32,           PURE | FLOAT;
    CubeTc "cube_tc"                   Guest (B32, B32, B32) -> B32,           PURE | FLOAT;
    CubeMa "cube_ma"                   Guest (B32, B32, B32) -> B32,           PURE | FLOAT;
    /// False if either is NaN. So for the next three.
    FEq "feq"                          Both  (Float, Float) -> Bool,           PURE | COMMUTES;
    FNe "fne"                          Both  (Float, Float) -> Bool,           PURE | COMMUTES;
    FLt "flt"                          Both  (Float, Float) -> Bool,           PURE;
    FLe "fle"                          Both  (Float, Float) -> Bool,           PURE;
    /// F32 or f64 to `B32`. Truncates and saturates, and NaN gives 0. So for `FToS`.
    FToU "fto_u"                       Guest (Float) -> B32,                   PURE;
    FToS "fto_s"                       Guest (Float) -> B32,                   PURE;
    /// The same, for a number that fits in every lane. So for `FToSInRange`.
    FToUInRange "fto_u_in_range"       Both  (Float) -> B32,                   PURE;
    FToSInRange "fto_s_in_range"       Both  (Float) -> B32,                   PURE;
  }
  other {
    // The guest's wave. A mask is as wide as the wave.
    /// Whether the hardware launched this lane.
    Present "present"                  Guest () -> Bool,                       PURE | VARIES;
    /// Whether this pixel runs only to fill its quad.
    Helper "helper"                    Guest () -> Bool,                       PURE | VARIES;
    /// Whether the module shades each sample, which lowering decides.
    PerSample "per_sample"             Guest () -> Bool,                       PURE;
    LaneId "lane_id"                   Guest () -> B32,                        PURE | VARIES;
    /// This lane's bit of a mask.
    LaneBit "lane_bit"                 Guest (Mask) -> Bool,                   PURE | VARIES;
    /// How many bits of the `B32` argument, taken as the mask's half that the immediate names, lie below this lane.
    CountBelow "count_below"           Guest (B32) -> B32,                     PURE | VARIES | IMM;
    /// Each lane's `Bool` as a mask.
    Ballot "ballot"                    Guest (Bool) -> Mask,                   PURE | UNIFORM | WAVE;
    Any "any"                          Guest (Bool) -> Bool,                   PURE | UNIFORM | WAVE;
    /// `(value, on)`: the value of the first lane that is on, or of lane 0.
    ReadFirst "read_first"             Guest (T, Bool) -> T,                   PURE | UNIFORM | WAVE;
    /// `(value, lane)`, with a uniform lane below the wave size.
    ReadLane "read_lane"               Guest (T, B32) -> T,                    PURE | UNIFORM | WAVE;
    /// `(old, scalar, lane)`: the scalar in that lane, and the old value in the others.
    WriteLane "write_lane"             Guest (B32, B32, B32) -> B32,           PURE | VARIES;
    /// `(value, lane)`, with any lane below the wave size.
    Shuffle "shuffle"                  Guest (T, B32) -> T,                    PURE | WAVE;
    QuadAny "quad_any"                 Guest (Bool) -> Bool,                   PURE | QUAD;
    /// Lane n of each quad gets the value of the lane in bits 2n + 1 and 2n of the immediate.
    QuadPerm "quad_perm"               Guest (T) -> T,                         PURE | QUAD | IMM;
    /// Waits for the workgroup's waves that have not ended, and orders their memory accesses.
    Barrier "barrier"                  Guest () -> Void,                       EFFECT | WAVE;
    /// Keeps an ordered count in the order of launch. The immediate is a `memory::Turn`.
    Turn "turn"                        Guest () -> Void,                       EFFECT | WAVE | IMM;
    /// Orders the memory accesses of this wave's lanes. The immediate holds [`ordered`] bits.
    WaveSync "wave_sync"               Guest () -> Void,                       EFFECT | WAVE | IMM;

    // The guest's initial state.
    /// The user-data dword that the immediate names.
    UserData "user_data"               Guest () -> B32,                        PURE | IMM;
    /// The draw's value of the register whose address is the immediate.
    Register "register"                Guest () -> B32,                        PURE | IMM;
    /// Where the code lies in guest memory: the immediate is twice the blob's number, plus 1 for the high dword.
    CodeAddress "code_address"         Guest () -> B32,                        PURE | IMM;
    /// The workgroup's number along the axis that the immediate names.
    GroupId "group_id"                 Guest () -> B32,                        PURE | IMM;
    /// How many workgroups lie along the axis that the immediate names.
    GroupCount "group_count"           Guest () -> B32,                        PURE | IMM;
    /// This lane's position in its workgroup along the axis that the immediate names.
    LocalId "local_id"                 Guest () -> B32,                        PURE | VARIES | IMM;
    /// This lane's number in its workgroup.
    LocalIndex "local_index"           Guest () -> B32,                        PURE | VARIES;
    /// This wave's number in its workgroup.
    WaveIndex "wave_index"             Guest () -> B32,                        PURE;
    /// A counter that never runs backwards; the immediate is 1 for the one that all waves share.
    Clock "clock"                      Both  () -> B64,                        IMM;

    // The guest's memory. The immediate of an access is a `memory::Access`; `memory::arg` names its arguments.
    /// Gives zeros where it is out of range.
    Load "load"                        Guest (Bool, B32, ..Dwords) -> Dwords,  PREDICATED | VARIES | IMM;
    /// One to four dwords, the same for the whole wave. Its predicate is true.
    ScalarLoad "scalar_load"           Guest (Bool, B32, ..Dwords) -> Dwords,  PREDICATED | IMM;
    Store "store"                      Guest (Bool, B32, ..Dwords) -> Void,    PREDICATED | EFFECT | IMM;
    Atomic "atomic"                    Guest (Bool, B32, ..Dwords) -> Dwords,  PREDICATED | EFFECT | VARIES | IMM;
    /// The immediate is a `memory::Fence`. So for `MemoryBarrier`.
    Fence "fence"                      Guest (Bool) -> Void,                   PREDICATED | EFFECT | IMM;
    /// `(on, offset)`: records that the instruction at this byte offset met the `ShaderFaultKind` of the immediate.
    Fault "fault"                      Guest (Bool, B32) -> Void,              PREDICATED | EFFECT | IMM;
    /// `(on, value, invocation)`: appends a record for the probe's site that the immediate names, and gives its place.
    Trace "trace"                      Guest (Bool, B32, B32) -> B32,          PREDICATED | EFFECT | VARIES | IMM;
    /// Where this wave's scratch memory starts. It is always zero, and suggests that a V# which it is added to is the scratch one.
    ScratchOffset "scratch_offset"     Guest () -> B32,                        PURE;
    /// The low or the high dword of the address that a merged stage finds in s[0:1].
    UserDataAddress "user_data_address" Guest () -> B32,                        PURE | IMM;
    /// The dword of the parameter block that the immediate names. The plan makes these.
    Parameter "parameter"              Guest () -> B32,                        PURE | IMM;

    // The guest's images. [`crate::image`] describes the arguments and the immediate.
    /// Stands for the T# of `Resolved::images` that the immediate names. So for `SamplerSlot`.
    ImageSlot "image_slot"             Guest () -> B32,                        PURE | IMM;
    SamplerSlot "sampler_slot"         Guest () -> B32,                        PURE | IMM;
    /// A load, or a sample or gather that has its level of detail or its gradients.
    ImageRead "image_read"             Guest (Bool, ..Dwords) -> Any,          PREDICATED | IMM;
    /// A sample, gather or query that takes its level of detail from the quad. Its predicate is true.
    ImageQuad "image_quad"             Guest (Bool, ..Dwords) -> Any,          QUAD | VARIES | IMM;
    /// A store or an atomic.
    ImageWrite "image_write"           Guest (Bool, ..Any) -> Any,             PREDICATED | EFFECT | VARIES | IMM;

    // The guest's graphics stages.
    /// The immediate is twice the index of a `Barycentric` pair, plus 1 for J.
    Barycentric "barycentric"          Guest () -> B32,                        PURE | VARIES | FLOAT | IMM;
    /// `(on, I, J)`: P0 + I * P10 + J * P20 of the `graphics::Channel` in the immediate, as f32, in the lanes that are on.
    Interpolate "interpolate"          Guest (Bool, B32, B32) -> B32,          PURE | VARIES | FLOAT | IMM;
    /// A length in the guest's pixels as the host's, or with an immediate of 1 the reverse. They differ under scaling.
    Rescale "rescale"                  Guest (B32) -> B32,                     PURE | FLOAT | IMM;
    /// The dword that one vertex has in the `graphics::Channel` of the immediate.
    VertexValue "vertex_value"         Guest () -> B32,                        PURE | VARIES | IMM;

    /// `(on, value, indices...)`: stores to the `Global::Port` or the launch's `Global::Array` that the immediate names.
    Output "output"                    Guest (Bool, Any, ..B32) -> Void,       PREDICATED | EFFECT | IMM;
    /// `(vertices, primitives)`: makes room for a mesh shader's outputs. Only in the entry block, and the same in the
    /// whole workgroup. So for `ReturnIf`.
    SetOutputs "set_outputs"           Both  (B32, B32) -> Void,               EFFECT;
    /// Ends the workgroup if the argument holds.
    ReturnIf "return_if"               Both  (Bool) -> Void,                   EFFECT;

    // The host's invocations.
    /// A `Global::BuiltIn`, which the immediate names.
    BuiltIn "built_in"                 Both  () -> Any,                        PURE | VARIES | IMM;
    /// To `Vec4`.
    SubgroupBallot "subgroup_ballot"   Host  (Bool) -> Vec4,                   QUAD;
    SubgroupAny "subgroup_any"         Host  (Bool) -> Bool,                   QUAD;
    /// The value of the first invocation that runs this instruction.
    SubgroupFirst "subgroup_first"     Host  (T) -> T,                         QUAD;
    /// `(value, invocation)`, where all that run this instruction name the same invocation.
    SubgroupBroadcast "subgroup_broadcast" Host  (T, B32) -> T,                    QUAD;
    SubgroupShuffle "subgroup_shuffle" Host  (T, B32) -> T,                    QUAD;
    /// `(value, bits)`: the value of the invocation whose number differs from this one's in those bits.
    SubgroupXor "subgroup_xor"         Host  (T, B32) -> T,                    QUAD;
    /// Combines the values of a whole subgroup. The immediate is [`Extent::of`] an integer operation.
    SubgroupScan "subgroup_scan"       Host  (T) -> T,                         QUAD | VARIES | IMM;
    /// How many bits of a `Vec4` ballot lie below this invocation.
    SubgroupBelow "subgroup_below"     Host  (Vec4) -> B32,                    PURE | VARIES;
    /// The immediate holds [`ordered`] bits. So for `SubgroupBarrier`.
    GroupBarrier "group_barrier"       Both  () -> Void,                       EFFECT | IMM;
    SubgroupBarrier "subgroup_barrier" Host  () -> Void,                       EFFECT | IMM;
    /// The `Global::Local` that the immediate names. So for `StoreLocal`.
    LoadLocal "load_local"             Both  () -> Any,                        VARIES | IMM;
    StoreLocal "store_local"           Both  (Any) -> Void,                    EFFECT | IMM;

    // The host's routines: see `Function::routines`.
    /// Runs the routine that the immediate names.
    Call "call"                        Host  (Bool, ..B32) -> Any,             EFFECT | VARIES | IMM;
    /// In a routine, the argument that the immediate names.
    Argument "argument"                Host  () -> Any,                        PURE | VARIES | IMM;
    /// What a routine gives. Only last in the block that returns.
    Result "result"                    Host  (Dwords) -> Void,                 EFFECT;

    // The host's memory. The immediate names a `Global::Array`.
    /// `(index)`
    ArrayLoad "array_load"             Both  (Dwords, ..Any) -> Any,           IMM;
    /// As `ArrayLoad`, from an array that nothing writes.
    ArrayConstant "array_constant"     Both  (Dwords, ..Any) -> Any,           PURE | IMM;
    /// `(index, value)`
    ArrayStore "array_store"           Both  (Dwords, Any, ..Any) -> Void,     EFFECT | IMM;
    /// `(index, operands...)`. The immediate also holds a `memory::Update`.
    ArrayAtomic "array_atomic"         Both  (Dwords, ..Any) -> Any,           EFFECT | VARIES | IMM;
    /// How many elements a storage buffer has.
    ArrayLength "array_length"         Host  () -> B32,                        PURE | IMM;
    MemoryBarrier "memory_barrier"     Host  () -> Void,                       EFFECT | IMM;

    // The host's images, which match the guest's three.
    Texture "texture"                  Host  (..Any) -> Any,                   IMM;
    TextureQuad "texture_quad"         Host  (..Any) -> Any,                   QUAD | VARIES | IMM;
    TextureWrite "texture_write"       Host  (..Any) -> Any,                   EFFECT | VARIES | IMM;

    // The host's graphics stages. The immediate of the first three names a `Global::Port`.
    /// `(indices...)`
    LoadPort "load_port"               Both  (..B32) -> Any,                   PURE | VARIES | IMM;
    /// Interpolates an input at the centroid, at the sample that a `B32` names, or at a `Vec2` from the centre.
    LoadPortAt "load_port_at"          Both  (..Dwords) -> Any,                PURE | VARIES | IMM;
    /// `(value, indices...)`
    StorePort "store_port"             Both  (Any, ..B32) -> Void,             EFFECT | IMM;
    /// Ends the invocation without its outputs if the argument holds. Only in the block that returns.
    Discard "discard"                  Both  (Bool) -> Void,                   EFFECT;
    EmitVertex "emit_vertex"           Both  () -> Void,                       EFFECT;
    EndPrimitive "end_primitive"       Both  () -> Void,                       EFFECT;
    /// The immediate holds `graphics::derivative` bits.
    Derivative "derivative"            Both  (B32) -> B32,                     PURE | QUAD | FLOAT | IMM;
    /// The value of the quad's invocation that the immediate names.
    QuadBroadcast "quad_broadcast"     Host  (T) -> T,                         QUAD | IMM;
    /// The value of the quad's invocation whose number differs from this one's in the bits of the immediate.
    QuadSwap "quad_swap"               Host  (T) -> T,                         QUAD | IMM;
  }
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
