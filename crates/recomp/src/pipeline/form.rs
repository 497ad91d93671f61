//! A shader in its wave form, which later keys reuse.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use rdna_recomp_abi::{CompileOptions, Fault, WaveForm};
use rdna_recomp_host::Host;
use rdna_recomp_passes::resources::{Planned, forget_descriptors, settle_shapes};
use rdna_recomp_passes::waves::{self, Mapped};
use rdna_recomp_runtime::resources::Key;

use super::Analysis;

/// All that a form depends on, besides the shader and its host: part of the key, the forced form and the budget.
type Choice = (Key, Option<WaveForm>, u32);

/// Most of a shader's keys differ only in what lowering reads, so the latest form is enough.
#[derive(Default)]
pub(super) struct LatestForm(Mutex<Option<(Choice, Arc<Mapped<'static>>)>>);

impl Analysis {
    pub(super) fn in_form(&self, key: &Key, host: &Host, options: &CompileOptions) -> Result<Arc<Mapped<'_>>, Fault> {
        let choice = (key.before_lowering(), options.force_form, options.work_budget);
        let latest = || self.form.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mapped)) = latest().as_ref().filter(|(known, _)| *known == choice) {
            return Ok(mapped.clone());
        }
        let key = &choice.0;
        let Planned { function, plan, .. } = self.planned(key);
        let mut function = Cow::Borrowed(function);
        if key.is_mirrored() && !plan.sampling.tables.is_empty() {
            forget_descriptors(function.to_mut());
        }
        if plan.layouts.shapes_by_descriptor && !plan.images.is_empty() && !key.is_universal() {
            settle_shapes(function.to_mut(), key);
        }
        let mapped = match function {
            Cow::Borrowed(function) => waves::map(function, &self.cfg, key, host, options)?,
            Cow::Owned(function) => waves::map(&function, &self.cfg, key, host, options)?.into_owned(),
        };
        // A function that needed no change is not worth a second copy.
        if let Cow::Borrowed(_) = mapped.function {
            return Ok(Arc::new(mapped));
        }
        let mapped = Arc::new(mapped.into_owned());
        *latest() = Some((choice, mapped.clone()));
        Ok(mapped)
    }
}
