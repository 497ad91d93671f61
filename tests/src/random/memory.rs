//! Random accesses of one wave to buffers and images, in which lanes meet or nearly do. It attacks the model that
//! says which accesses must stay in order.

use fastrand::Rng;

/// The dwords of each region. No address leaves them.
const DWORDS: u32 = 512;
/// The images are this wide and high.
const SIDE: u32 = 16;

/// The ways to reach memory. All but the images and `Second` lead to the region `data`.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// A V# of raw bytes.
    Raw,
    /// Another V#, of `data` in some programs and of `other` in the rest.
    Second,
    /// A V# with records, which in some programs overlap each other.
    Records,
    /// A V# that only the GPU knows.
    Chosen,
    ScalarBase,
    VectorBase,
    Image,
    /// Another T# of the same image.
    SecondImage,
}

const BUFFER_ROUTES: [Route; 6] =
    [Route::Raw, Route::Second, Route::Records, Route::Chosen, Route::ScalarBase, Route::VectorBase];

struct Generator<'a> {
    random: &'a mut Rng,
    threads: u32,
    routes: [Route; 2],
    /// Most accesses of a program have this stride, so that they are often apart.
    stride: u32,
}

/// v0 is the thread, v1 a hash of all that it has read, and v10 a loop's index.
pub(super) fn generate(random: &mut Rng, threads: u32) -> Vec<String> {
    let second = ["data", "other"][random.usize(..2)];
    let record = [4, 4, 8][random.usize(..3)];
    let mut lines = vec![
        format!(";! memory data = 0..{DWORDS}"),
        format!(";! memory other = 1000..{}", 1000 + DWORDS),
        format!(";! memory texels = 2000..{}", 2000 + SIDE * SIDE),
        ";! buffer s[12:15] = data".into(),
        format!(";! buffer s[16:19] = {second}"),
        ";! pointer s[10:11] = data".into(),
        format!(";! image s[40:47] = texels 2d size={SIDE}x{SIDE} format=20"),
        format!(";! image s[48:55] = texels 2d size={SIDE}x{SIDE} format=20"),
    ];
    // `OOB_SELECT` 1 checks the index alone. The group's number is 0, but no plan can know that.
    let mut text = format!(
        "v_lshl_add_u32 v6, v254, 1, 8; v_mad_u32_u24 v1, 77, v6, s8; s_mov_b.m M0, EXEC; \
         s_mov_b32 s64, s12; s_or_b32 s65, s13, {}; s_mov_b32 s66, 200; s_bitset0_b32 s15, 29; s_mov_b32 s67, s15; \
         s_bitset1_b32 s15, 29; s_add_u32 s68, s12, s2; s_mov_b32 s69, s13; s_mov_b64 s[70:71], s[14:15]; ",
        record << 16
    );
    let mut any_route = || BUFFER_ROUTES[random.usize(..BUFFER_ROUTES.len())];
    let [first, other] = [any_route(), any_route()];
    let routes = match random.u32(..8) {
        0 => [Route::Image; 2],
        1 => [Route::Image, Route::SecondImage],
        2 => [Route::Raw, Route::Second],
        3..6 => [first; 2],
        _ => [first, other],
    };
    let mut generator = Generator { stride: random.u32(1..3), random, threads, routes };
    for label in 0..generator.random.u32(1..3) {
        text += &generator.section(label);
        text += "s_mov_b.m EXEC, M0; ";
    }
    text += "buffer_store_dword v1, v6, s[4:7], 0 offen";
    lines.extend(text.split("; ").map(str::to_owned));
    lines
}

impl Generator<'_> {
    fn section(&mut self, label: u32) -> String {
        let threads = self.threads;
        let (count, step) = (self.random.u32(1..=threads), [1, threads / 2 + 1, threads, 64][self.random.usize(..4)]);
        match self.random.u32(..6) {
            0 | 1 => self.accesses("v0"),
            2 => format!("v_cmpx_gt_u32 {count}, v0; s_cbranch_execz L{label}; {}L{label}:; ", self.accesses("v0")),
            3 => format!(
                "s_mov_b32 s60, 2; H{label}:; {}s_sub_u32 s60, s60, 1; s_cbranch_scc0 H{label}; ",
                self.accesses("v0")
            ),
            4 => format!(
                "v_mov_b32 v10, v0; H{label}:; {}v_add_nc_u32 v10, {step}, v10; v_cmpx_gt_u32 {}, v10; \
                 s_cbranch_execnz H{label}; ",
                self.accesses("v10"),
                (threads + 2 * step).min(100),
            ),
            // A waterfall loop.
            _ => format!(
                "v_and_b32 v10, 3, v0; H{label}:; v_readfirstlane_b32 s60, v10; v_cmp_eq_u32 VCC, s60, v10; \
                 s_and_saveexec_b.m M1, VCC; {}s_xor_b.m EXEC, EXEC, M1; s_cbranch_execnz H{label}; ",
                self.accesses("v0")
            ),
        }
    }

    fn accesses(&mut self, index: &str) -> String {
        (0..self.random.u32(2..4)).map(|_| self.access(index)).collect()
    }

    /// Within one instruction, no two lanes write the same bytes.
    fn access(&mut self, index: &str) -> String {
        let random = &mut *self.random;
        let route = self.routes[random.usize(..2)];
        let mut text = match random.u32(..8) {
            0 => format!("v_xor_b32 v4, {}, {index}; ", [1, 8, 31, 63][random.usize(..4)]),
            1 => format!("v_sub_nc_u32 v4, 100, {index}; "),
            2 => format!("v_add_nc_u32 v4, {}, {index}; ", [1, 9, 32, 64][random.usize(..4)]),
            _ => format!("v_mov_b32 v4, {index}; "),
        };
        let is_image = matches!(route, Route::Image | Route::SecondImage);
        if !is_image && random.u32(..6) == 0 {
            return self.scalar_load(route);
        }
        let (operation, returns) = match random.u32(..10) {
            0..4 => ("load", true),
            4 => ("atomic_add", false),
            5 => (["atomic_add", "atomic_umax", "atomic_swap"][random.usize(..3)], true),
            _ => ("store", false),
        };
        let glc = if returns && (operation != "load" || random.u32(..6) == 0) { " glc" } else { "" };
        let name = if operation.starts_with("atomic") { operation.to_owned() } else { format!("{operation}_dword") };
        let offset = [0, 0, 0, 4, 8, 128][random.usize(..6)];
        let stride = 4 * if random.u32(..6) == 0 { random.u32(1..3) } else { self.stride };
        text += &format!("v_mov_b32 v5, v1; v_mul_u32_u24 v7, {stride}, v4; ");
        let global = |address: &str, base: &str| match (operation, returns) {
            ("load", _) => format!("global_{name} v5, {address}, {base} offset:{offset}"),
            (_, true) => format!("global_{name} v5, {address}, v5, {base} offset:{offset}"),
            _ => format!("global_{name} {address}, v5, {base} offset:{offset}"),
        };
        let buffer = |first: u32| format!("buffer_{name} v5, v7, s[{first}:{}], 0 offen offset:{offset}", first + 3);
        text += &match route {
            Route::Raw => buffer(12),
            Route::Second => buffer(16),
            Route::Chosen => buffer(68),
            Route::Records => format!("buffer_{name} v5, v4, s[64:67], 0 idxen offset:{}", offset & 4),
            Route::ScalarBase => global("v7", "s[10:11]"),
            Route::VectorBase => {
                let address = "v_add_co_u32 v8, VCC, s10, v7; v_mov_b32 v9, s11; ";
                address.to_owned() + &global("v[8:9]", "off")
            }
            Route::Image | Route::SecondImage => {
                let image = if route == Route::Image { "s[40:47]" } else { "s[48:55]" };
                let place = match random.bool() {
                    true => "v_and_b32 v8, 15, v4; v_lshrrev_b32 v9, 4, v4",
                    false => "v_mov_b32 v8, v4; v_mov_b32 v9, 1",
                };
                format!("{place}; image_{operation} v5, v[8:9], {image} dmask:1 dim:SQ_RSRC_IMG_2D unorm")
            }
        };
        text + glc + if returns { "; s_waitcnt 0; v_mad_u32_u24 v1, v1, 3, v5; " } else { "; " }
    }

    /// Without the wait and the invalidation, what it reads would be a race.
    fn scalar_load(&mut self, route: Route) -> String {
        let load = match route {
            Route::ScalarBase | Route::VectorBase => "s_load_dword s61, s[10:11]",
            Route::Second => "s_buffer_load_dword s61, s[16:19]",
            Route::Chosen => "s_buffer_load_dword s61, s[68:71]",
            _ => "s_buffer_load_dword s61, s[12:15]",
        };
        let offset = 4 * self.random.u32(..self.threads);
        let (before, after) = [("s_dcache_inv; ", ""), ("", " glc")][self.random.usize(..2)];
        format!("s_waitcnt_vscnt null, 0; {before}{load}, {offset}{after}; s_waitcnt 0; v_mad_u32_u24 v1, v1, 3, s61; ")
    }
}
