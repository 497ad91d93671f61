//! Why a shader's modules have their wave form and each of their requirements, by guest offset.
//!
//! The answers come from experiments, so they cannot drift from the compiler. Forcing the lane form fails at the
//! instruction that needs its wave. Taking a feature from the host makes the compile fail, or changes the SPIR-V of
//! some instruction: that is the one that needs the feature.

use std::collections::{BTreeMap, HashMap};

use rdna_recomp::{BindingKind, Compiled, Compiler, Feature, Host, Input, Key, Module, Options, WaveForm};
use rdna_recomp_decoder::{Fields, ImageAction, MemoryAction};
use rdna_recomp_replay::Capture;
use serde::Serialize;
use spirv::{Decoration, Op};

use super::Descriptor;
use crate::code::{Code, Site};

#[derive(Debug, Clone, Serialize)]
pub struct HostModule {
    pub stage: &'static str,
    pub words: usize,
    pub wave_form: &'static str,
    pub wave_form_reason: String,
    /// The first instruction that needs the other lanes of its wave.
    pub wave_form_site: Option<Site>,
    pub requirements: Vec<Requirement>,
    /// Each kind, with the offsets of its instructions.
    pub approximations: BTreeMap<&'static str, Vec<u32>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Requirement {
    /// Vulkan's name.
    pub feature: &'static str,
    /// Whether the shader is refused on a host without it.
    pub is_essential: bool,
    /// The first instruction that uses it. With none, the stage's state or the whole module does.
    pub site: Option<Site>,
}

pub(super) struct Subject<'a> {
    pub capture: &'a Capture,
    pub code: Code<'a>,
    pub host: &'a Host,
    pub options: &'a Options,
}

/// Each opcode with its operands.
fn instructions(module: &Module) -> impl Iterator<Item = (u32, &[u32])> {
    const HEADER_WORDS: usize = 5;
    let mut rest = &module.words[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let words = rest.split_off(..(rest.first()? >> 16) as usize)?;
        Some((words.first()? & 0xffff, &words[1..]))
    })
}

/// The instructions of a module's body, each with the offset of its guest instruction, which is its `OpLine`'s column.
fn body(module: &Module) -> impl Iterator<Item = (u32, u32, &[u32])> {
    let mut offset = None;
    instructions(module).filter_map(move |(opcode, operands)| {
        if opcode == Op::Line as u32 {
            offset = operands.last().copied();
            return None;
        }
        Some((offset?, opcode, operands))
    })
}

/// What each variable with a descriptor is bound to.
fn bound_variables(module: &Module) -> HashMap<u32, BindingKind> {
    let decorated = |wanted: Decoration| -> HashMap<u32, u32> {
        let find = |(opcode, operands): (u32, &[u32])| match *operands {
            [id, decoration, value] if opcode == Op::Decorate as u32 && decoration == wanted as u32 => {
                Some((id, value))
            }
            _ => None,
        };
        instructions(module).filter_map(find).collect()
    };
    let sets = decorated(Decoration::DescriptorSet);
    let kind = |(id, number)| {
        let mut bindings = module.reflection.bindings.iter();
        bindings.find(|it| Some(&it.set) == sets.get(&id) && it.binding == number).map(|binding| (id, binding.kind))
    };
    decorated(Decoration::Binding).into_iter().filter_map(kind).collect()
}

fn opcodes_by_offset(module: &Module) -> BTreeMap<u32, Vec<u32>> {
    let mut opcodes = BTreeMap::<_, Vec<_>>::new();
    body(module).for_each(|(offset, opcode, _)| opcodes.entry(offset).or_default().push(opcode));
    opcodes
}

impl Subject<'_> {
    /// Also fills in each descriptor's first use.
    pub fn describe(&self, input: &Input, key: &Key, all: &mut [Descriptor]) -> rdna_recomp::Result<Vec<HostModule>> {
        let compiled = self.compile(input, Some(key), |_, _| {})?;
        let mut features = BTreeMap::new();
        for feature in compiled.modules.iter().flat_map(|module| module.reflection.features.iter()) {
            let without = || self.compile(input, None, |host, _| host.features.set(feature, false));
            features.entry(feature).or_insert_with(without);
        }
        let plain = self.compile(input, Some(key), |_, options| options.debug_info = false)?;
        compiled.modules.iter().take(1).for_each(|guest| self.find_uses(guest, all));
        let describe = |(index, (module, plain)): (usize, (&Module, &Module))| {
            let reflection = &module.reflection;
            let (wave_form_reason, wave_form_site) = self.wave_form(input, key, reflection.wave_form);
            let mut approximations = BTreeMap::<_, Vec<_>>::new();
            for found in &reflection.approximations {
                approximations.entry(found.kind.name()).or_default().push(found.offset);
            }
            let requirement = |feature| self.requirement(feature, module, index, &features[&feature]);
            HostModule {
                stage: reflection.stage.name(),
                words: plain.words.len(),
                wave_form: reflection.wave_form.name(),
                wave_form_reason,
                wave_form_site,
                requirements: reflection.features.iter().map(requirement).collect(),
                approximations,
            }
        };
        Ok(compiled.modules.iter().zip(&plain.modules).enumerate().map(describe).collect())
    }

    /// With no key, for the one that the capture's descriptors need on the changed host.
    fn compile(
        &self,
        input: &Input,
        key: Option<&Key>,
        change: impl FnOnce(&mut Host, &mut Options),
    ) -> rdna_recomp::Result<Compiled> {
        let (mut host, mut options, mut resolved) = (self.host.clone(), self.options.clone(), Default::default());
        options.debug_info = true;
        change(&mut host, &mut options);
        let mut compiler = Compiler::new(host, options);
        let shader = compiler.analyse(input, self.capture)?;
        shader.resolve(&input.stage_data(), self.capture, &mut resolved);
        compiler.compile(&shader, key.unwrap_or(&resolved.key))
    }

    fn wave_form(&self, input: &Input, key: &Key, form: WaveForm) -> (String, Option<Site>) {
        if form == WaveForm::Lane {
            return ("no lane's result depends on the rest of its wave".into(), None);
        }
        let Err(error) = self.compile(input, Some(key), |_, options| options.force_form = Some(WaveForm::Lane)) else {
            return ("that form was forced".into(), None);
        };
        let lanes = self.code.wave.lanes();
        let how = match form {
            WaveForm::Subgroup => "a subgroup holds them".into(),
            _ => format!("one subgroup of this host cannot hold all {lanes}"),
        };
        (format!("lanes need each other, and {how}"), error.offset().map(|offset| self.code.site(offset)))
    }

    fn requirement(
        &self,
        feature: Feature,
        module: &Module,
        index: usize,
        without: &rdna_recomp::Result<Compiled>,
    ) -> Requirement {
        let own = opcodes_by_offset(module);
        let offset = match without {
            _ if matches!(feature, Feature::FragmentStores | Feature::VertexStores) => {
                own.keys().copied().find(|&offset| self.stores(offset))
            }
            Err(error) => error.offset(),
            Ok(other) => other.modules.get(index).map(opcodes_by_offset).and_then(|other| {
                let changed = own.iter().filter(|&(offset, opcodes)| other.get(offset) != Some(opcodes));
                // The stage's own code counts as the first instruction's, and changes with most features.
                changed.map(|(&offset, _)| offset).find(|&offset| offset != 0)
            }),
        };
        Requirement {
            feature: feature.name(),
            is_essential: without.is_err(),
            site: offset.map(|at| self.code.site(at)),
        }
    }

    fn stores(&self, offset: u32) -> bool {
        self.code.inst(offset).is_some_and(|inst| {
            let to_image =
                inst.info().image().is_some_and(|op| matches!(op.action, ImageAction::Store | ImageAction::Atomic(_)));
            let to_memory = inst.info().access().is_some_and(|access| access.action != MemoryAction::Load);
            to_image || to_memory && !matches!(inst.fields, Fields::Ds(fields) if !fields.gds)
        })
    }

    fn find_uses(&self, module: &Module, descriptors: &mut [Descriptor]) {
        let bindings = bound_variables(module);
        for (offset, opcode, operands) in body(module) {
            // Both have their pointer after the result's type and id.
            let Some(variable) =
                operands.get(2).filter(|_| [Op::Load as u32, Op::AccessChain as u32].contains(&opcode))
            else {
                continue;
            };
            let (kinds, index): (&[_], _) = match bindings.get(variable) {
                Some(&(BindingKind::Buffer { index } | BindingKind::Constants { index })) => {
                    (&["V#", "pointer"], index)
                }
                Some(&BindingKind::Image { index, .. }) => (&["T#"], index),
                Some(&BindingKind::Sampler { index, .. }) => (&["S#"], index),
                _ => continue,
            };
            for descriptor in descriptors.iter_mut().filter(|it| kinds.contains(&it.kind) && it.index == index) {
                if descriptor.first_use.as_ref().is_none_or(|first| offset < first.offset) {
                    descriptor.first_use = Some(self.code.site(offset));
                }
            }
        }
    }
}
