//! Says what each dword of the parameter block holds.

use serde::Serialize;

use super::images::{IMAGE_PARAMETERS, SAMPLER_PARAMETERS, TABLE_PARAMETERS};
use super::{Plan, Step};

/// One dword of a shader's parameter block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parameter {
    /// Where it comes from: `user_data`, `register`, `computed` (from user data, addresses and tables), `table`,
    /// `target_scale`, `image`, `sampler`, or one of a buffer's `displacement`, `stride`, `index_limit`, `offset_limit`
    /// and `control`.
    pub source: &'static str,
    /// The number of the user data, the address of the register, or the index in the list of `Resolved`.
    pub index: u32,
}

impl Plan {
    pub fn parameter_layout(&self) -> Vec<Parameter> {
        let mut all = vec![Parameter { source: "computed", index: 0 }; self.parameter_end() as usize];
        let mut name = |first: u32, count: u32, source, index| {
            all[first as usize..][..count as usize].fill(Parameter { source, index });
        };
        for (at, value) in (0..).zip(&self.values) {
            match self
                .program
                .steps
                .binary_search_by_key(&value.0, |step| step.0.0)
                .map(|found| self.program.steps[found].1)
            {
                Ok(Step::UserData(index)) => name(at, 1, "user_data", index),
                Ok(Step::Register(address)) => name(at, 1, "register", address),
                _ => {}
            }
        }
        for (index, slot) in (0..).zip(&self.buffers) {
            let sources = ["displacement", "stride", "index_limit", "offset_limit", "control"];
            slot.parameters.into_iter().zip(sources).for_each(|(at, source)| name(at, 1, source, index));
        }
        (0..)
            .zip(&self.sampling.tables)
            .for_each(|(index, table)| name(table.parameters, TABLE_PARAMETERS, "table", index));
        name(self.sampling.first_parameter, 1, "target_scale", 0);
        (0..self.images.len() as u32)
            .for_each(|index| name(self.image_parameters(index), IMAGE_PARAMETERS, "image", index));
        for index in 0..self.samplers.len() as u32 {
            name(self.sampler_parameters(index), SAMPLER_PARAMETERS, "sampler", index);
        }
        all
    }
}
