//! What a running emulator hands over: its host's profile, and register packets.

use std::sync::Arc;

use anyhow::Result;
use rdna_recomp::{Cache, Compiler, Host, Key, Options, RegisterFile, Resolved, ShaderTable, Space};

use crate::judge::refusal;
use crate::{Case, Verdict, judge, take_number};

const PACKET_BYTES: usize = 7;
const SPACES: [Space; 3] = [Space::Sh, Space::Context, Space::UserConfig];

fn captured(number: usize) -> &'static Case {
    &Case::captured()[number % Case::captured().len()]
}

pub fn host_seeds() -> Vec<Vec<u8>> {
    Host::PRESETS.iter().map(|name| serde_json::to_vec(&Host::preset(name)).expect("a preset is JSON")).collect()
}

/// Any profile is refused, or compiles a shader without a fault of ours. It may claim what no device has.
pub fn host(bytes: &[u8]) -> Result<Verdict> {
    let Ok(host) = serde_json::from_slice(bytes) else { return Ok(Verdict::Refused) };
    let case = captured(bytes.iter().map(|&byte| usize::from(byte)).sum());
    let mut compiler = Compiler::new(host, Options::default());
    let outcome = compiler.analyse(&case.input, &case.memory()).and_then(|it| compiler.compile(&it, &Key::default()));
    outcome.map_or_else(|error| refusal(&error), |_| Ok(Verdict::Accepted))
}

/// A capture's number, and a packet for each of its own registers.
pub fn packet_seeds() -> Vec<Vec<u8>> {
    let seed = |(number, case): (u16, &Case)| {
        let packets = case.input.registers.iter().flat_map(|(register, value)| {
            let (space, offset) = register.offset();
            let space = SPACES.iter().position(|&known| known == space).unwrap_or(0) as u8;
            [&[space][..], &(offset as u16).to_le_bytes(), &value.to_le_bytes()].concat()
        });
        number.to_le_bytes().into_iter().chain(packets).collect()
    };
    (0..).zip(Case::captured()).map(seed).collect()
}

/// After any packets, the table gives valid modules or a refusal.
pub fn register_file(mut bytes: &[u8]) -> Result<Verdict> {
    let case = captured(take_number(&mut bytes, 2) as usize);
    let (compiler, mut file) = (case.compiler(), RegisterFile::new());
    let Some(stage) = case.input.stage else { return Ok(Verdict::Refused) };
    let mut table = ShaderTable::new(Arc::new(Cache::in_memory(1 << 20)), compiler.clone());
    table.insert(case.input.clone());
    file.write_stage_data(stage, &case.input.stage_data());
    for mut packet in bytes.chunks(PACKET_BYTES) {
        let [space, offset, value] = [1, 2, 4].map(|size| take_number(&mut packet, size) as u32);
        file.write(SPACES[space as usize % SPACES.len()], offset, &[value]);
    }
    let prepared = table.prepare(stage, &file, &case.memory(), &mut Resolved::default());
    judge(&prepared.map(|prepared| Arc::unwrap_or_clone(prepared.compiled)), compiler.host())
}
