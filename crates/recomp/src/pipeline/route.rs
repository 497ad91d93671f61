//! The modules and the recipe of a shader that the host has no single stage for.

use rdna_recomp_abi::Fault;
use rdna_recomp_passes::lower::LoweringContext;
use rdna_recomp_passes::stages::Route;
use rdna_recomp_runtime::launch::{Pass, Recipe};

use super::Pipeline;
use crate::{Compiled, Module};

impl Pipeline {
    /// The guest's own module stays the first.
    pub(super) fn routed(
        &mut self,
        guest: Module,
        route: &Route,
        context: LoweringContext<'_>,
    ) -> Result<Compiled, Fault> {
        let mut taken = guest.reflection.bindings.clone();
        let (mut modules, mut passes, mut first) = (vec![guest], Vec::new(), 0);
        for pass in &route.passes {
            for function in &pass.functions {
                modules.push(self.write(function.clone(), &mut taken, context, None)?);
            }
            let end = modules.len() as u32;
            passes.push(Pass::new(pass.role, pass.kind, std::mem::replace(&mut first, end)..end, pass.topology));
        }
        Ok(Compiled { modules, recipe: Recipe::new(route.shape, route.rectangles, passes) })
    }
}
