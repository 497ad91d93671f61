//! The probes of the test suite.

use rdna_recomp::{Feature, Features};
use rdna_recomp_decoder::{Dim, Opcode};

use super::{Probe, SHAPES};

const SAMPLED: [Dim; 5] = [Dim::D1, Dim::D3, Dim::Cube, Dim::D1Array, Dim::D2Array];

/// Each probe with its name.
pub fn catalogue() -> Vec<(String, Probe)> {
    let mut all = Catalogue::default();
    let forms = Opcode::all().filter_map(Probe::of_form);
    all.0.extend(forms.map(|probe| (format!("forms/{}", short(probe.opcode)), probe)));
    all.dimensions();
    all.modifiers();
    all.formats();
    all.samplers();
    all.views();
    all.chosen_on_the_gpu();
    let implicit = all.0.iter().filter(|(_, probe)| probe.is_implicit()).cloned();
    let in_pixels: Vec<_> =
        implicit.map(|(name, probe)| (format!("pixels/{name}"), Probe { in_pixels: true, ..probe })).collect();
    // The coverage tool runs these in a compute shader.
    all.0.retain(|(name, probe)| !(name.starts_with("forms/") && probe.is_implicit()));
    all.0.extend(in_pixels);
    all.0
}

fn short(opcode: Opcode) -> &'static str {
    opcode.mnemonic().trim_start_matches("image_")
}

#[derive(Default)]
struct Catalogue(Vec<(String, Probe)>);

impl Probe {
    fn is_implicit(&self) -> bool {
        self.op.has_sampler() && !(self.op.lod || self.op.lod_zero || self.op.gradients)
    }

    fn dim(&mut self, dim: Dim) -> &mut Self {
        self.dim = dim;
        self
    }

    fn dmask(&mut self, dmask: u8) -> &mut Self {
        self.dmask = dmask;
        self
    }

    fn modifiers(&mut self, names: &'static str) -> &mut Self {
        self.modifiers.extend(names.split(' '));
        self
    }

    fn image(&mut self, words: &str) -> &mut Self {
        self.images[0] += &format!(" {words}");
        self
    }

    fn sampler(&mut self, words: &str) -> &mut Self {
        self.sampler += &format!(" {words}");
        self
    }
}

impl Catalogue {
    fn add(&mut self, group: &str, form: &str, variant: &str) -> &mut Probe {
        let probe = Opcode::all().find(|&opcode| short(opcode) == form).and_then(Probe::of_form);
        let name = format!("{group}/{form}/{}", variant.replace(' ', ","));
        self.0.push((name, probe.expect("the form is an image instruction")));
        &mut self.0.last_mut().expect("it was just added").1
    }

    fn dimensions(&mut self) {
        let mut add = |forms: &str, dims: &[Dim]| {
            for (form, &dim) in forms.split(' ').flat_map(|form| dims.iter().map(move |dim| (form, dim))) {
                let group = if matches!(dim, Dim::D2Msaa | Dim::D2MsaaArray) { "msaa" } else { "dimensions" };
                self.add(group, form, SHAPES[dim as usize]).dim(dim);
            }
        };
        add("sample sample_lz_o sample_d load_mip store_mip atomic_add get_resinfo", &SAMPLED);
        add("sample_c_b", &[Dim::D1, Dim::Cube, Dim::D1Array, Dim::D2Array]);
        add("sample_d_o", &[Dim::D1Array, Dim::D3]);
        add("gather4_lz gather4_c_lz gather4_l", &[Dim::Cube, Dim::D2Array]);
        add("load store get_resinfo", &[Dim::D2Msaa, Dim::D2MsaaArray]);
        add("atomic_add", &[Dim::D2Msaa]);
        add("msaa_load", &[Dim::D2MsaaArray]);
    }

    fn modifiers(&mut self) {
        for (form, dim, dmask, names) in [
            ("sample_b_cl_o", Dim::D2Array, 15, "a16"),
            ("sample_d_cl_g16", Dim::D3, 15, "a16 nsa"),
            ("sample_c_d_cl_o", Dim::D2Array, 1, "nsa"),
            ("sample_l", Dim::D2, 0b1101, "d16 tfe"),
            ("sample_lz", Dim::D2, 0b0110, "unorm"),
            ("gather4_lz_o", Dim::D2, 8, "d16 unorm"),
            ("load_mip", Dim::D3, 0b1010, "a16 tfe"),
            ("load", Dim::D2, 15, "r128 d16"),
            ("store", Dim::D2Array, 0b1011, "a16 d16"),
            ("bvh_intersect_ray", Dim::D1, 0, "a16 nsa"),
            ("bvh64_intersect_ray", Dim::D1, 0, "a16"),
        ] {
            self.add("modifiers", form, names).dim(dim).dmask(dmask).modifiers(names);
        }
        for (form, dmask) in [("atomic_add", 3), ("atomic_smax", 3), ("atomic_cmpswap", 15), ("atomic_inc", 3)] {
            self.add("modifiers", form, "64-bit").dmask(dmask).image("format=62");
        }
        for form in ["load_mip", "store_mip", "atomic_add"] {
            self.add("hosts", form, "no-robustness").without = Features::of(&[Feature::RobustImageAccess2]);
        }
        for form in ["sample_d_cl", "sample_b_cl"] {
            self.add("hosts", form, "no-min-lod").without = Features::of(&[Feature::ResourceMinLod]);
        }
    }

    fn formats(&mut self) {
        let mut add = |form: &str, formats: &[u32]| {
            for words in formats.iter().map(|format| format!("format={format}")) {
                self.add("formats", form, &words).dmask(if form.starts_with("gather") { 1 } else { 15 }).image(&words);
            }
        };
        add("load", &[1, 8, 19, 29, 30, 36, 44, 50, 54, 58, 61, 69, 75, 130, 132, 133, 134, 135, 136]);
        add("load", &[169, 172, 173, 175, 178, 181]);
        add("store", &[1, 6, 11, 15, 24, 30, 45, 48, 50, 54, 56, 59, 60, 61, 70, 71, 76, 130]);
        add("sample_l", &[60, 76]);
        add("gather4_lz", &[5, 56]);
        add("load_pck_sgn", &[13, 56, 71]);
        add("store_pck", &[13, 77]);
        add("load_pck2", &[14, 71]);
        add("store_pck4", &[7, 56]);
        add("load_by2", &[20]);
        add("gather4h_pck", &[56]);
        for form in ["load", "store"] {
            self.add("formats", form, "sint-d16").image("format=70").modifiers("d16");
            self.add("formats", form, "selectors").image("format=56 select=zyx1");
        }
        self.add("formats", "sample_c_lz", "d16-unorm").image("format=7");
    }

    fn samplers(&mut self) {
        for (form, words) in [
            ("sample_l", "linear mip=linear"),
            ("sample_l_o", "linear mip=linear"),
            ("sample_l_o", "mag-linear mip=linear bias=-1"),
            ("sample_b_o", "mip=linear min-lod=0.75 max-lod=2.25"),
            ("sample_l", "mip=none mag-linear"),
            ("sample_l_o", "mip=none"),
            ("sample_lz", "linear wrap=mirror"),
            ("sample_lz_o", "linear wrap=edge"),
            ("sample_lz", "wrap=mirror-once"),
            ("sample_lz", "linear wrap=border border=white"),
            ("sample_lz", "linear reduce=min"),
            ("sample_lz", "linear unnormalized wrap=edge"),
            ("sample_c_lz", "linear compare=ge"),
            ("gather4_l", "linear bias=1 wrap=border border=black"),
            ("get_lod", "mip=linear bias=0.25 max-lod=1.75"),
        ] {
            self.add("samplers", form, words).sampler(words);
        }
        self.add("samplers", "sample_l", "seamless").dim(Dim::Cube).sampler("linear");
        self.add("samplers", "sample_lz", "force-degamma").image("format=56").sampler("force-degamma");
        self.add("samplers", "sample_lz", "skip-degamma").image("format=130").sampler("skip-degamma");
    }

    /// Descriptors of a part of an image, of no image, and of another shape than the instruction's.
    fn views(&mut self) {
        for form in ["sample_lz", "store", "get_resinfo"] {
            self.add("views", form, "part").dim(Dim::D2Array).image("first-level=1 first-layer=1");
        }
        for form in ["sample_l", "load", "store", "atomic_add", "get_resinfo"] {
            self.add("views", form, "null").image("format=0");
        }
        for (form, dim, words) in [
            ("sample_l", Dim::D2Array, "2d size=16x8x1"),
            ("sample_l", Dim::D2, "2d_array size=32x16x2"),
            ("sample_l", Dim::D2Array, "cube size=16x16x6"),
            ("load", Dim::D1, "2d size=64x4"),
            ("load", Dim::D2Array, "3d"),
            ("store", Dim::D3, "2d_array"),
        ] {
            self.add("views", form, words).dim(dim).image(words);
        }
    }

    fn chosen_on_the_gpu(&mut self) {
        let mixed = ["format=56 select=zyxw", "format=75 size=16x16", "format=0", "format=61"];
        for (form, images) in [
            ("sample_l", mixed),
            ("sample", mixed),
            ("sample_b_o", mixed),
            ("gather4_lz", mixed),
            ("load_mip", mixed),
            ("store_mip", mixed),
            ("store_pck", mixed),
            ("get_resinfo", mixed),
            ("sample_c_lz", ["format=22", "format=7", "format=22 size=16x16", "format=0"]),
            ("atomic_add", ["format=20", "format=21", "format=20 size=16x16", "format=0"]),
        ] {
            self.add("table", form, "per-quad").images = images.map(String::from).into();
        }
    }
}
