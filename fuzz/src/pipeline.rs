//! Analysis, `resolve` and compiling: all together, and the last two on sound shaders.

use std::cell::Cell;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use rdna_recomp::{Compiler, Key, Resolved, Shader};

use crate::case::Tape;
use crate::judge::refusal;
use crate::{Case, Verdict, dword_bytes, dwords, judge, take, take_number, translate};

/// Larger shaders would only slow the search.
const MOST_SEED_BYTES: usize = 1200;
const USER_DATA_BYTES: usize = 32 * 4;

fn small() -> Vec<&'static Case> {
    Case::captured().iter().filter(|case| case.input.code.len() <= MOST_SEED_BYTES).collect()
}

pub fn case_seeds() -> Vec<Vec<u8>> {
    small()
        .into_iter()
        .zip((0..=u8::MAX).cycle())
        .map(|(case, host)| Case { host, ..case.clone() }.to_bytes())
        .collect()
}

pub fn whole(bytes: &[u8]) -> Result<Verdict> {
    let case = Case::from_bytes(bytes);
    judge(&translate(&case), case.compiler().host())
}

/// A captured shader that has been analysed for some host, and the memory that it resolves in.
struct Sound {
    compiler: Compiler,
    shader: rdna_recomp::Result<Shader>,
    memory: &'static [u8],
}

/// Takes two bytes that pick a shader and one that picks a host.
fn sound(bytes: &mut &[u8]) -> &'static Sound {
    const HOSTS: usize = 8;
    type Slots = Vec<(&'static Case, [OnceLock<Sound>; HOSTS])>;
    static SLOTS: OnceLock<Slots> = OnceLock::new();
    let slots = SLOTS.get_or_init(|| small().into_iter().map(|case| (case, Default::default())).collect());
    let (case, hosts) = &slots[take_number(bytes, 2) as usize % slots.len()];
    let host = take_number(bytes, 1) as usize % HOSTS;
    hosts[host].get_or_init(|| {
        let (mut compiler, tape) =
            (Case { host: host as u8, ..(*case).clone() }.compiler(), Tape(Cell::new(&case.memory)));
        let shader = compiler.analyse(&case.input, &tape);
        Sound { compiler, shader, memory: tape.0.get() }
    })
}

/// One seed for each shader: the bytes that pick it, and what `rest` gives.
fn seeds(rest: fn(&Shader, &[u8]) -> Vec<u8>) -> Vec<Vec<u8>> {
    let seed = |number: usize| {
        let choice = [number as u8, (number >> 8) as u8, number as u8];
        let Sound { shader, memory, .. } = sound(&mut &choice[..]);
        Some([&choice[..], &rest(shader.as_ref().ok()?, memory)].concat())
    };
    (0..small().len()).filter_map(seed).collect()
}

pub fn draw_seeds() -> Vec<Vec<u8>> {
    seeds(|shader, memory| {
        let mut user_data = dword_bytes(shader.input().user_data.clone());
        user_data.resize(USER_DATA_BYTES, 0);
        [&user_data, memory].concat()
    })
}

pub fn key_seeds() -> Vec<Vec<u8>> {
    seeds(|shader, memory| {
        let mut resolved = Resolved::default();
        shader.resolve(&shader.input().stage_data(), &Tape(Cell::new(memory)), &mut resolved);
        resolved.key.to_bytes()
    })
}

/// Any user data and descriptors give ranges that can be bound, and a key that compiles.
pub fn resolve(mut bytes: &[u8]) -> Result<Verdict> {
    let Sound { compiler, shader, .. } = sound(&mut bytes);
    let shader = match shader {
        Ok(shader) => shader,
        Err(error) => return refusal(error),
    };
    let user_data: Vec<u32> = dwords(take(&mut bytes, USER_DATA_BYTES)).collect();
    let (mut data, mut resolved) = (shader.input().stage_data(), Resolved::default());
    data.user_data = &user_data;
    shader.resolve(&data, &Tape(Cell::new(bytes)), &mut resolved);
    let limits = &compiler.host().limits;
    for range in &resolved.buffers {
        let is_aligned = range.address % u64::from(limits.storage_buffer_alignment) == 0;
        ensure!(is_aligned && range.bytes <= limits.storage_buffer_bytes.into(), "the host cannot bind {range:x?}");
    }
    ensure!(
        Key::from_bytes(&resolved.key.to_bytes()).as_ref() == Ok(&resolved.key),
        "the key does not survive storing"
    );
    judge(&compiler.clone().compile(shader, &resolved.key), compiler.host())
}

/// A stored key may be damaged, or be another shader's.
pub fn key(mut bytes: &[u8]) -> Result<Verdict> {
    match (sound(&mut bytes), Key::from_bytes(bytes)) {
        (Sound { compiler, shader: Ok(shader), .. }, Ok(key)) => {
            judge(&compiler.clone().compile(shader, &key), compiler.host())
        }
        _ => Ok(Verdict::Refused),
    }
}
