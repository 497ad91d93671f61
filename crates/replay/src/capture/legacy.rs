//! Joins the programs that the hardware runs apart into the `gs` and `hs` that are translated.

use rdna_recomp::{Registers, Stage, legacy_user_data};

use super::{Region, ShaderCode};
use crate::{Error, Result};

/// GFX7's stages that go before another.
pub const FRONTS: [(&str, Stage); 2] = [("es", Stage::Gs), ("ls", Stage::Hs)];

/// Each program comes with the name of its stage. A copy shader's code becomes a region of `memory`.
pub fn fuse(
    mut programs: Vec<(String, ShaderCode)>,
    registers: &Registers,
    memory: &mut Vec<Region>,
) -> Result<Vec<ShaderCode>> {
    let mut take = |name: &str| Some(programs.remove(programs.iter().position(|program| program.0 == name)?).1);
    let fronts = FRONTS.map(|(name, _)| take(name));
    let copy = if registers.is_legacy(Stage::Gs) { take("vs") } else { None };
    let mut shaders: Vec<_> = programs.into_iter().map(|program| program.1).collect();
    for (front, (name, stage)) in fronts.into_iter().zip(FRONTS) {
        let Some(front) = front else { continue };
        let own = second(&mut shaders, stage, name)?;
        if own.entry != 0 || own.back.is_some() {
            return Err(Error::Invalid(format!("after `{name}`, `{stage}` can have no `entry` and no `back`")));
        }
        append(own, legacy_user_data::FRONT, &front.user_data)?;
        own.back = Some((own.address, std::mem::replace(&mut own.code, front.code)));
        (own.address, own.entry) = (front.address, front.entry);
    }
    if let Some(copy) = copy {
        let (own, entry) = (second(&mut shaders, Stage::Gs, "vs")?, copy.address + u64::from(copy.entry));
        append(own, legacy_user_data::COPY, &copy.user_data)?;
        append(own, legacy_user_data::COPY_ADDRESS, &[entry as u32, (entry >> 32) as u32])?;
        memory.push(Region::new("copy-shader", copy.address, copy.code));
    }
    Ok(shaders)
}

fn second<'a>(shaders: &'a mut [ShaderCode], stage: Stage, other: &str) -> Result<&'a mut ShaderCode> {
    let found = shaders.iter_mut().find(|shader| shader.stage == stage);
    found.ok_or_else(|| Error::Invalid(format!("this `{other}` needs a `{stage}` beside it")))
}

fn append(shader: &mut ShaderCode, first: usize, values: &[u32]) -> Result<()> {
    if shader.user_data.len() > first {
        return Err(Error::Invalid(format!("a program of `{}` has more user data than the hardware", shader.stage)));
    }
    shader.user_data.resize(first, 0);
    shader.user_data.extend(values);
    Ok(())
}
