//! A shader with all that decides its modules, in a byte form in which any change gives another case.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use rdna_recomp::{Compiler, Feature, GuestMemory, Host, Input, Options, Resolved, Space, Stage, Target, WaveForm};
use rdna_recomp_replay::Capture;

use crate::{dword_bytes, dwords, take, take_number};

/// Presets, each with the subgroup size to put in place of its own.
const HOSTS: [(&str, Option<u32>); 10] = [
    ("desktop", None),
    ("desktop", Some(64)),
    ("desktop", Some(16)),
    ("desktop", Some(8)),
    ("amd", None),
    ("nvidia", None),
    ("intel", None),
    ("minimal", None),
    ("apple", None),
    ("adreno", None),
];

/// The bits of [`Case::options`].
const GENERIC_KEY: u8 = 1;
const FAST_FLOATS: u8 = 2;
const DESCRIPTORS_ON_GPU: u8 = 4;
const DEBUG_INFO: u8 = 8;
const SUBGROUP_FORM: u8 = 16;

#[derive(Debug, Clone)]
pub struct Case {
    pub host: u8,
    pub options: u8,
    pub input: Input,
    /// What reads of guest memory give, one after another.
    pub memory: Vec<u8>,
}

/// Guest memory that answers each read with its next bytes, wherever the read is aimed.
pub(crate) struct Tape<'a>(pub Cell<&'a [u8]>);

impl GuestMemory for Tape<'_> {
    fn read(&self, _address: u64, out: &mut [u8]) -> bool {
        let Some((now, later)) = self.0.get().split_at_checked(out.len()) else { return false };
        out.copy_from_slice(now);
        self.0.set(later);
        true
    }
}

/// The folders of `tests/captures`, sorted.
pub(crate) fn capture_folders() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let folders = inside(rdna_recomp_tests::root().join("captures")).flat_map(inside);
    let mut folders: Vec<_> = folders.filter(|folder| folder.join("capture.json").is_file()).collect();
    folders.sort();
    folders
}

impl Case {
    /// Raw code for the desktop host.
    pub fn of_code(code: &[u8]) -> Case {
        Case { host: 0, options: 0, input: Input::new(code), memory: Vec::new() }
    }

    /// Every shader of every capture.
    pub fn captured() -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
            let mut cases = Vec::new();
            for capture in capture_folders().iter().map(|folder| Capture::load(folder).expect("a sound capture")) {
                let inputs = capture.shaders.iter().map(|shader| capture.input(shader).expect("a sound capture"));
                cases.extend(inputs.map(|input| Case::recorded(input, &capture)));
            }
            cases
        });
        &CASES
    }

    fn recorded(input: Input, capture: &Capture) -> Case {
        let tape = RefCell::new(Vec::new());
        let memory =
            |address, out: &mut [u8]| capture.read(address, out).then(|| tape.borrow_mut().extend(&*out)).is_some();
        if let Ok(shader) = Compiler::default().analyse(&input, &memory) {
            shader.resolve(&input.stage_data(), &memory, &mut Resolved::default());
        }
        Case { host: 0, options: 0, input, memory: tape.into_inner() }
    }

    pub fn compiler(&self) -> Compiler {
        let (preset, subgroup_size) = HOSTS[usize::from(self.host) % HOSTS.len()];
        let mut host = Host::preset(preset).expect("a preset");
        // Debian 12's `spirv-val` is older than this execution mode.
        host.features.set(Feature::MaximalReconvergence, false);
        let mut options = Options::default();
        options.fast_floats = self.options & FAST_FLOATS != 0;
        options.descriptors_on_gpu = self.options & DESCRIPTORS_ON_GPU != 0;
        options.debug_info = self.options & DEBUG_INFO != 0;
        options.force_form = (self.options & SUBGROUP_FORM != 0).then_some(WaveForm::Subgroup);
        Compiler::new(subgroup_size.into_iter().fold(host, Host::with_subgroup_size), options)
    }

    pub(crate) fn wants_generic_key(&self) -> bool {
        self.options & GENERIC_KEY != 0
    }

    pub fn memory(&self) -> impl GuestMemory {
        Tape(Cell::new(&self.memory))
    }

    /// The flags that give `recomp` this host and these options.
    pub fn flags(&self) -> String {
        let (preset, subgroup_size) = HOSTS[usize::from(self.host) % HOSTS.len()];
        let options = [
            (GENERIC_KEY, " --key generic"),
            (FAST_FLOATS, " --fast-floats"),
            (DESCRIPTORS_ON_GPU, " --descriptors-on-gpu"),
            (DEBUG_INFO, " --debug-info"),
            (SUBGROUP_FORM, " --force-form subgroup"),
        ];
        let options: String =
            options.iter().filter(|(bit, _)| self.options & bit != 0).map(|(_, flag)| *flag).collect();
        let size = subgroup_size.map(|size| format!(" --subgroup-size {size}")).unwrap_or_default();
        format!("--host {preset} --without {}{size}{options}", Feature::MaximalReconvergence.name())
    }

    /// Five settings, the code's address, four lists each after its size, and then the code to the end.
    pub fn to_bytes(&self) -> Vec<u8> {
        fn number<T: PartialEq>(all: &[T], choice: Option<T>) -> u8 {
            choice.and_then(|choice| all.iter().position(|it| *it == choice)).unwrap_or(all.len()) as u8
        }
        let input = &self.input;
        let (target, stage) = (number(&Target::ALL, input.target), number(&Stage::ALL, input.stage));
        let mut bytes = vec![self.host, self.options, target, stage, number(&[32, 64], input.wave_size)];
        bytes.extend(input.code_address.to_le_bytes());
        let registers = dword_bytes(input.registers.iter().flat_map(|(register, value)| [register.address(), value]));
        let (user_data, back) = (dword_bytes(input.user_data.clone()), input.back.as_deref().unwrap_or_default());
        for list in [&registers, &user_data, &self.memory, back] {
            let size = u16::try_from(list.len()).unwrap_or(u16::MAX);
            bytes.extend(size.to_le_bytes());
            bytes.extend(&list[..size.into()]);
        }
        [&bytes, &*input.code].concat()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Case {
        fn choice<T: Copy>(all: &[T], number: u8) -> Option<T> {
            all.get(usize::from(number) % (all.len() + 1)).copied()
        }
        let [host, options, target, stage, wave_size] = [(); 5].map(|()| take_number(&mut bytes, 1) as u8);
        let code_address = take_number(&mut bytes, 8);
        let [registers, user_data, memory, back] = [(); 4].map(|()| {
            let size = take_number(&mut bytes, 2);
            take(&mut bytes, size as usize)
        });
        let mut input = Input::new(bytes);
        (input.target, input.stage) = (choice(&Target::ALL, target), choice(&Stage::ALL, stage));
        (input.wave_size, input.code_address) = (choice(&[32, 64], wave_size), code_address);
        input.user_data = dwords(user_data).collect();
        input.back = (!back.is_empty()).then(|| back.into());
        for &[address, value] in dwords(registers).collect::<Vec<_>>().as_chunks().0 {
            if let Some((space, offset)) = Space::of_address(address) {
                input.registers.set_offset(space, offset, value);
            }
        }
        Case { host, options, input, memory: memory.into() }
    }
}
