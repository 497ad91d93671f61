//! Probes of the image forms.

use rdna_recomp_decoder::{Operand, WaveSize};

use super::values::Values;
use super::{Dice, Plan, Probe, Setup, Trial, outputs};
use crate::compare::Number;
use crate::form::Form;

pub fn plan(form: &Form, _: &mut Dice) -> Plan {
    let mut setup = Setup::new(form, WaveSize::Wave32, 32);
    setup.input(Operand::Vgpr(4), Values::Random(4));
    setup.input(Operand::Vgpr(8), Values::Random(12));
    setup.constants = vec![(8, vec![0; 8]), (16, vec![0; 4])];
    let trials = vec![Trial::new(form.sample, outputs(Operand::Vgpr(4), 4, Number::Bits))];
    Plan::Uncheckable(Probe { setup, trials }, "its probe has no image")
}
