//! The registers that a stage cannot be translated without.

use super::{Register, Registers, reg};
use crate::Stage;

impl Registers {
    /// The registers that must be given or inferred for `stage`. Some are needed only because of the values of others.
    #[doc(hidden)]
    pub fn essential(&self, stage: Stage) -> impl Iterator<Item = Register> + use<> {
        let own: &[Register] = match stage {
            Stage::Cs => &[reg::COMPUTE_NUM_THREAD_X],
            Stage::Ps => {
                &[reg::SPI_PS_INPUT_ENA, reg::SPI_PS_INPUT_ADDR, reg::SPI_SHADER_COL_FORMAT, reg::DB_SHADER_CONTROL]
            }
            Stage::Vs | Stage::Gs => &[reg::PA_CL_VS_OUT_CNTL],
            Stage::Hs => &[reg::VGT_LS_HS_CONFIG, reg::VGT_TF_PARAM],
        };
        let common = [stage.float_mode_field(), stage.user_sgpr_field(), stage.wave32_field()];
        let scratch = self.flag(stage.scratch_enable_field()).then_some(stage.scratch_size_field());
        let attributes = if stage == Stage::Ps { self.field(reg::SPI_PS_IN_CONTROL::NUM_INTERP) } else { 0 };
        let attributes = (0..attributes.min(crate::graphics::PARAMETERS)).map(|n| reg::SPI_PS_INPUT_CNTL.at(n));
        common.into_iter().chain(scratch).map(|field| field.register).chain(own.iter().copied()).chain(attributes)
    }
}
